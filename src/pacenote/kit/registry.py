"""Finding a whole game, of which the engine and the files know only the base."""

from typing import cast

from pacenote.core.game import Course
from pacenote.core.match import Match
from pacenote.files.plugins import installed_game, installed_games
from pacenote.kit.game import Game


def find_game(name: str) -> Game:
    """Return the installed game of this name, or raise `BadInput`."""
    return cast(Game, installed_game(name))


def all_games() -> list[Game]:
    """Return every installed game that loads, in the order in which they are listed."""
    return sorted((cast(Game, game) for game in installed_games()), key=lambda game: game.order)


def game_of(owner: Match | Course) -> Game:
    """Return the game that a race or a course is for."""
    return cast(Game, owner.game if isinstance(owner, Match) else owner.definition)
