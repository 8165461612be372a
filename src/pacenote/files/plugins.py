"""The games that are installed, each named by an entry point in the group `pacenote.games`."""

import logging
import traceback
from collections.abc import Iterator
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from pacenote.core.errors import BadInput, nearest, quoted
from pacenote.core.game import BaseGame
from pacenote.core.language import tr
from pacenote.core.names import printable
from pacenote.core.schema import fold

logger = logging.getLogger(__name__)

GROUP = "pacenote.games"

_left_out: dict[str, str] = {}
"""It says why each game that has failed to load cannot be had."""


class NoSuchGame(BadInput):
    """No installed package has the game, or the one that has it fails to load."""


@cache
def _entries() -> dict[str, EntryPoint]:
    """Pacenote's own come first, so that no package takes the name of one, or of its course."""
    found: dict[str, EntryPoint] = {}
    for entry in sorted(entry_points(group=GROUP), key=lambda e: (_is_foreign(e), e.name)):
        if found.setdefault(entry.name, entry) is not entry:
            logger.warning("%s is left out, as another game has its name.", entry.value)
    return found


def _is_foreign(entry: EntryPoint) -> bool:
    return not entry.module.startswith(f"{GROUP}.")


@cache
def _load(name: str) -> BaseGame | None:
    entry = _entries()[name]
    try:
        game = entry.load()
        if not isinstance(game, BaseGame) or game.name != name:
            raise BadInput(f"{entry.value} is not a Game whose name is {name!r}")
        if name != fold(name) or not (game.courses and game.seats and game.package):
            raise BadInput("it needs a name such as 'my_game', a course, seats and a package")
    except (Exception, SystemExit) as error:
        leave_out(name, error)
        return None
    return game


def leave_out(name: str, error: BaseException) -> None:
    """Report why a game failed to load, and go on as if it were not installed."""
    why = str(error).removesuffix(".")
    if not isinstance(error, BadInput):
        where = traceback.extract_tb(error.__traceback__)[-1]
        why = f"{type(error).__name__}: {why}, at {where.filename}, line {where.lineno}"
    _left_out[name] = f"the game {name} failed to load ({printable(why)})"
    logger.warning("Left out: %s.", _left_out[name])


def game_names() -> list[str]:
    """Return the names of the installed games, without loading any."""
    return list(_entries())


def installed_game(name: str) -> BaseGame:
    """Load the game of this name, or raise `NoSuchGame`."""
    if (known := fold(name)) not in _entries():
        raise NoSuchGame(
            tr("there is no game {game}", game=quoted(name)), nearest(name, game_names())
        )
    if (game := _load(known)) is None or known in _left_out:
        raise NoSuchGame(_left_out[known], "Mend or reinstall its package")
    return game


def installed_games() -> Iterator[BaseGame]:
    """Yield each game that loads, and load it only when it is reached."""
    return (game for game in map(_load, _entries()) if game and game.name not in _left_out)
