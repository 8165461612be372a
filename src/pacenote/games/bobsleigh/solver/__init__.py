"""The best orders are exact for one run, and planned over the runs that remain."""

from typing import TYPE_CHECKING

from pacenote.games.bobsleigh.bobsleigh import Bobsleigh

if TYPE_CHECKING:
    from pacenote.games.bobsleigh.solver.coaching import BobsleighCoach

LISTING = "Orders are too many to list. These are the best, and the best for each rival push."


def coach(rules: Bobsleigh) -> "BobsleighCoach":
    from pacenote.games.bobsleigh.solver.coaching import BobsleighCoach

    return BobsleighCoach(rules)
