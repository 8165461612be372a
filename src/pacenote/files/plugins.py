"""The games that are installed, each named by an entry point in the group `pacenote.games`."""

import logging
from collections.abc import Iterator
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from pacenote.core.errors import BadInput, nearest, quoted
from pacenote.core.game import BaseGame
from pacenote.core.schema import fold

logger = logging.getLogger(__name__)

GROUP = "pacenote.games"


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
def _load(name: str) -> BaseGame | str:
    """Return the game, or else why it cannot be had, which is reported this once."""
    entry = _entries()[name]
    try:
        game = entry.load()
        if not isinstance(game, BaseGame) or game.name != name:
            raise TypeError(f"it is not a Game whose name is {name!r}")
    except (Exception, SystemExit) as error:
        why = f"the game {name} failed to load from {entry.value} ({type(error).__name__}: {error})"
        logger.warning("Left out: %s.", why)
        return why
    return game


def game_names() -> list[str]:
    """Return the names of the installed games, without loading any."""
    return list(_entries())


def installed_game(name: str) -> BaseGame:
    """Load the game of this name, or raise `NoSuchGame`."""
    if fold(name) not in _entries():
        raise NoSuchGame(f"there is no game {quoted(name)}", nearest(name, game_names()))
    if isinstance(game := _load(fold(name)), str):
        raise NoSuchGame(game, "Mend or reinstall its package")
    return game


def installed_games() -> Iterator[BaseGame]:
    """Yield each game that loads, and load it only when it is reached."""
    return (game for game in map(_load, _entries()) if not isinstance(game, str))
