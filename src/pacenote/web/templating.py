"""Templates: the shared ones, and each game's under its name."""

from functools import cache

from fastapi.responses import HTMLResponse
from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup

from pacenote.core.chance import percent
from pacenote.core.clock import clock
from pacenote.core.options import write_value
from pacenote.core.places import places, winners
from pacenote.core.wording import count, listed, sentence
from pacenote.games import all_games
from pacenote.tables.clock import zone_words
from pacenote.web.correspondence.clocks import SUGGESTED, ClockFace
from pacenote.web.sharing import qr_code


def _badge(seat: int) -> Markup:
    """A seat's number in its colour. Its name is always beside it, for a screen reader."""
    return Markup('<span class="number seat-{}" aria-hidden="true">{}</span>').format(
        seat, seat + 1
    )


@cache
def _environment() -> Environment:
    games = {game.name: PackageLoader(f"{game.package}.ui") for game in all_games()}
    environment = Environment(
        loader=ChoiceLoader([PackageLoader("pacenote.web"), PrefixLoader(games)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(clock=clock, percent=percent, sentence=sentence, toml=write_value)
    environment.filters.update(counted=count, listed=listed, qr_code=qr_code, zone_words=zone_words)
    environment.filters.update(places=places, winners=winners)
    environment.globals["games"] = all_games()
    environment.globals.update(badge=_badge, clock_face=ClockFace, suggested_terms=SUGGESTED)
    return environment


def render(template: str, /, **context: object) -> Markup:
    return Markup(_environment().get_template(template).render(context))


def page(template: str, status: int = 200, /, **context: object) -> HTMLResponse:
    return HTMLResponse(render(template, **context), status)
