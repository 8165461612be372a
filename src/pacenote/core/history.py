"""The steps that a match has taken, and what can be read from them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeGuard

from msgspec import Struct

from pacenote.core.protocol import (
    AnyRules,
    Decide,
    Decision,
    Entry,
    Event,
    Hint,
    Input,
    Measure,
    Measurement,
    Pending,
    Renaming,
    Ruling,
)
from pacenote.core.seats import Seat
from pacenote.core.turns import Turns

STATES_KEPT, THEN_ONE_IN = 10_000, 64
"""Past so many steps most states are worked out again when wanted, as they would fill memory."""


class Step(Struct, frozen=True, gc=False):
    """A step is one input, with what the rules waited for and what came of it."""

    _before: Any
    pending: Pending
    given: Input | Hint
    events: Sequence[Event]
    takes_over: bool = False
    """It says whether a stand-in begins here, which is told."""

    @property
    def before(self) -> Any:
        return _worked_out(self._before) if type(self._before) is _After else self._before

    def compacted(self, rules: AnyRules, previous: "Step") -> "Step":
        """Return the same step, holding no state and nothing that an equal step holds too."""
        parts = _shared(self.pending), _shared(self.given), _shared(self.events)
        return Step(_After(rules, previous), *parts, self.takes_over)


class _After(Struct, eq=False, gc=False):
    """This stands for the state that a step leads to."""

    rules: AnyRules
    step: Step


@lru_cache(maxsize=4 * THEN_ONE_IN)
def _worked_out(after: _After) -> Any:
    before, given = after.step.before, after.step.given
    if isinstance(given, Hint) or renaming_in(given):
        return before
    return after.rules.apply(before, given)[0]


@lru_cache(maxsize=2**14)
def _shared(value: Any) -> Any:
    """Return one object for all equal values, of which a long record has many."""
    return value


def renaming_in(given: Input | Hint) -> Renaming | None:
    ruling = given.ruling if isinstance(given, Ruling) else None
    return ruling if isinstance(ruling, Renaming) else None


def is_sealed(pending: Pending) -> TypeGuard[Decide]:
    return isinstance(pending, Decide) and pending.sealed


def same_round(before: Pending, given: Input | Hint, after: Pending) -> bool:
    """Return whether an input leaves one round of sealed orders open.

    While a round lasts the seats that are waited for dwindle, unless one is let in.
    """
    if not (is_sealed(before) and is_sealed(after)):
        return False
    joined = isinstance(given, Entry | Ruling)
    return joined or after == before or set(after.seats) <= set(before.seats)


def sealed_from(steps: Sequence[Step], pending: Pending) -> int:
    number = len(steps)
    while number and same_round((step := steps[number - 1]).pending, step.given, pending):
        pending, number = step.pending, number - 1
    return number


def hinted(steps: Sequence[Step], seat: int, stop: int) -> bool:
    for number in reversed(range(stop)):
        given, pending = steps[number].given, steps[number].pending
        if not isinstance(pending, Decide) or seat not in pending.seats:
            break
        if isinstance(given, Hint | Decision) and given.seat == seat:
            return isinstance(given, Hint)
    return False


def takes_over(steps: Sequence[Step], state: Any, given: Input, turns: Turns[Any]) -> bool:
    """Return whether a stand-in begins with this input, rather than carrying on."""
    if not (isinstance(given, Decision) and (stand_in := given.stand_in)):
        return False
    if stand_in.why in ("slow", "failed"):
        return True
    for step in reversed(steps):
        if stand_in.why == "deadline" and turns.begins(state):
            return True
        if isinstance(step.given, Decision) and step.given.seat == given.seat:
            return step.given.stand_in != stand_in
        state = step.before
    return True


def take_back_point(steps: Sequence[Step], seats: Sequence[Seat], sealed: int) -> int | None:
    for number in reversed(range(len(steps))):
        given, pending = steps[number].given, steps[number].pending
        if isinstance(pending, Measure) and isinstance(given, Measurement) and not pending.by_hand:
            continue
        if not isinstance(given, Decision) or (is_sealed(pending) and number < sealed):
            return None
        if seats[given.seat].bot is None:
            return number
    return None
