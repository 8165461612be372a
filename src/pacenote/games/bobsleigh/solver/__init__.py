"""The best orders are exact for one run, and planned over the runs that remain."""

from typing import TYPE_CHECKING

from pacenote.games.bobsleigh.bobsleigh import Bobsleigh

if TYPE_CHECKING:
    from pacenote.games.bobsleigh.solver.coaching import BobsleighCoach


def coach(rules: Bobsleigh) -> "BobsleighCoach":
    from pacenote.games.bobsleigh.solver.coaching import BobsleighCoach

    return BobsleighCoach(rules)
