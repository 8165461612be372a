"""Templates: the kit's pieces, and each game's own under its name."""

from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup

from pacenote.core.chance import percent
from pacenote.core.game import BaseGame
from pacenote.core.match import Match
from pacenote.core.options import write_value
from pacenote.core.wording import bot_kind, count, day, listed, ordinal, sentence
from pacenote.files.plugins import game_names, installed_game, installed_games
from pacenote.kit.places import places, winners
from pacenote.kit.svg import pipped_die
from pacenote.kit.terms import SUGGESTED, zone_words
from pacenote.kit.times import clock
from pacenote.kit.web import translating
from pacenote.kit.web.site import site_address


def _badge(seat: int) -> Markup:
    """Draw a seat's number in its colour. Its name is always beside it, for a screen reader."""
    badge = Markup('<span class="number seat-{}" aria-hidden="true">{}</span>')
    return badge.format(seat, seat + 1)


def _named(seats: Iterable[int], match: Match) -> list[str]:
    return [match.names[seat] for seat in seats]


def _die(face: int, kind: str = "") -> Markup:
    return Markup(pipped_die(face, kind))


@lru_cache(256)
def _qr_code(address: str) -> Markup:
    """Draw black on white in either theme, since not every phone reads the reverse."""
    import segno

    code = segno.make(address, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, dark="#000", light="#fff", lineclass=None))


def has_file(game: BaseGame, path: str) -> bool:
    """Return whether a game's `ui/` has this file or folder. None of them is required."""
    found = files(game.package).joinpath("ui", path)
    return found.is_file() or found.is_dir()


class _GamesTemplates(dict[str, PackageLoader]):
    def __missing__(self, name: str) -> PackageLoader:
        if name not in game_names() or not has_file(installed_game(name), "templates"):
            raise KeyError(name)
        return self.setdefault(name, PackageLoader(installed_game(name).package, "ui/templates"))


@cache
def environment() -> Environment:
    made = Environment(
        loader=ChoiceLoader([PackageLoader("pacenote.kit.web"), PrefixLoader(_GamesTemplates())]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters.update(clock=clock, percent=percent, sentence=sentence, toml=write_value)
    made.filters.update(
        counted=count, ordinal=ordinal, listed=listed, places=places, winners=winners
    )
    made.filters.update(
        qr_code=_qr_code, zone_words=zone_words, bot_kind=bot_kind, named=_named, day=day
    )
    made.globals.update(installed_games=installed_games, suggested_terms=SUGGESTED)
    made.globals.update(has_file=has_file, badge=_badge, die=_die, site_address=site_address)
    made.filters.update(translating.FILTERS)
    made.globals.update(translating.GLOBALS)
    made.globals.update(pieces=made.get_template("pieces.html").module)
    return made


def render(template: str, /, **context: object) -> Markup:
    """Fill in a template of the kit's, or of a game's as in `<game>/panel.html`."""
    return Markup(environment().get_template(template).render(context))
