"""Rallyman's bots, weakest first."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from pacenote.core.coaching import BestBot
from pacenote.core.protocol import Bot, RandomBot
from pacenote.games.rallyman.bots.club import Club
from pacenote.games.rallyman.bots.novice import Novice
from pacenote.games.rallyman.rallyman import Rallyman

if TYPE_CHECKING:
    from pacenote.games.rallyman.solver.coach import RallyCoach


def coach(rules: Rallyman) -> "RallyCoach":
    """The solver is imported late, as Numba is slow to import."""
    from pacenote.games.rallyman.solver.coach import RallyCoach

    return RallyCoach(rules)


BOTS: dict[str, Callable[[Rallyman], Bot]] = {
    "random": RandomBot,
    "novice": Novice,
    "club": Club,
    "best": lambda rules: BestBot(coach(rules)),
}
