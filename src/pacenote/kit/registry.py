"""Finding a whole game, of which the engine and the files know only the base."""

from collections.abc import Callable
from typing import TypeVar, cast

from pacenote.core.game import Course
from pacenote.core.match import Match
from pacenote.files.plugins import installed_game, installed_games, leave_out
from pacenote.kit.game import Game
from pacenote.kit.referee import Referee

T = TypeVar("T")


def find_game(name: str) -> Game:
    """Return the installed game of this name, or raise `BadInput`."""
    return cast(Game, installed_game(name))


def all_games() -> list[Game]:
    """Return every installed game that loads, in the order in which they are listed."""
    return sorted((cast(Game, game) for game in installed_games()), key=lambda game: game.order)


def from_each_game(load: Callable[[Game], T]) -> dict[Game, T]:
    """Return a late part of every game. A game whose part fails is reported, and left out."""
    parts = {}
    for game in all_games():
        try:
            parts[game] = load(game)
        except (Exception, SystemExit) as error:
            leave_out(game.name, error)
    return parts


def game_of(owner: Match | Course) -> Game:
    """Return the game that a race or a course is for."""
    return cast(Game, owner.game if isinstance(owner, Match) else owner.definition)


def referee_of(match: Match) -> Referee | None:
    """Return the game's `Referee`, if it runs this race."""
    referee = game_of(match).referee
    return referee if referee and referee.runs(match.state) else None


def at_a_real_table(match: Match) -> bool:
    """Say whether this race's pieces stand on a real table, where the program cannot see them."""
    referee = referee_of(match)
    return referee is not None and referee.real_table
