"""Where in a match the turn that is under way began."""

from typing import Any

from pacenote.core.history import is_sealed
from pacenote.core.match import Match, Step
from pacenote.core.protocol import Decide, Decision, Pending
from pacenote.core.turns import Turns


def turn_began(match: Match) -> int:
    """Return the number of steps before the turn, or the round of orders, that is under way.

    Hints, rulings, and the moves of those who decide side by side all leave it where it is.
    """
    if is_sealed(match.pending):
        return match.sealed_from()
    turns, steps = match.game.turns, match.steps
    state, pending = match.state, match.pending
    for number in range(len(steps), 0, -1):
        step = steps[number - 1]
        if _opens_turn(turns, step, state, pending):
            return number
        state, pending = step.before, step.pending
    return 0


def _opens_turn(turns: Turns[Any], step: Step, state: Any, after: Pending) -> bool:
    before, given = step.pending, step.given
    if not (isinstance(before, Decide) and isinstance(after, Decide)):
        return turns.begins(state)
    if not set(after.seats) <= set(before.seats):
        return True
    if isinstance(given, Decision) and given.seat in after.seats:
        return turns.begins(state) and not turns.keeps_turn(given.move)
    return False
