"""A rough chance of winning, from expected times alone. It keeps the moves in their order."""

from math import exp, sqrt

from pacenote.core.coaching import Winning
from pacenote.core.language import tr_later
from pacenote.games.rallyman.solver.evaluator import Evaluator
from pacenote.games.rallyman.state import State

_SPREAD = 1.1
"""A lead of this many times the root of the seconds that both have to come is worth e to 1."""
_FAR = 50


def winning(evaluator: Evaluator, state: State, seat: int) -> Winning:
    """Return each move's chance, as if every driver made best play from here."""
    past = [car.total + car.clock for car in state.cars]
    standing = [
        other for other, car in enumerate(state.cars) if other != seat and not car.retirement
    ]
    rivals = {other: evaluator.seconds(state, other) for other in standing}
    ranked = evaluator.ranked(state, seat)
    mine = ranked[0][1] - past[seat]
    spreads = {
        other: _SPREAD * sqrt(max(1, mine + total - past[other])) for other, total in rivals.items()
    }

    def chance(seconds: float) -> float:
        if seconds >= past[seat] + evaluator.setup.retirement_seconds:
            return 0.0
        leads = ((seconds - total) / spreads[other] for other, total in rivals.items())
        return 1 / (1 + sum(exp(min(lead, _FAR)) for lead in leads))

    return Winning(
        {move: chance(seconds) for move, seconds in ranked}, tr_later("from expected times")
    )
