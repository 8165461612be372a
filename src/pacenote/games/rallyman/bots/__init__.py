"""Rallyman's own bots, and its coach."""

from typing import TYPE_CHECKING

from pacenote.games.rallyman.rallyman import Rallyman

if TYPE_CHECKING:
    from pacenote.games.rallyman.solver.coach import RallyCoach


def coach(rules: Rallyman) -> "RallyCoach":
    """The solver is imported late, as Numba is slow to import."""
    from pacenote.games.rallyman.solver.coach import RallyCoach

    return RallyCoach(rules)
