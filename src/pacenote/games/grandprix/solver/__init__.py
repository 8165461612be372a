"""Best play is exact for one car or two, and found by rollouts for more."""

from pacenote.core.coaching import Coach
from pacenote.games.grandprix.grandprix import GrandPrix


def coach(rules: GrandPrix) -> Coach:
    from pacenote.games.grandprix.solver.coaching import GrandPrixCoach

    return GrandPrixCoach(rules)
