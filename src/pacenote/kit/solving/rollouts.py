"""Races played on from a position, from which any game's positions can be estimated."""

from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any

from pacenote.core.chance import Roll
from pacenote.core.coaching import Value, score
from pacenote.core.errors import BadInput
from pacenote.core.protocol import (
    AnyRules,
    Decide,
    Decision,
    Input,
    Measurement,
    Outcome,
    Pending,
    RandomBot,
    Result,
)

MOST_STEPS = 20_000

Policy = Callable[[Any, Random], Any]
"""It chooses a move from a view, as a bot does."""


def play_on(
    rules: AnyRules, state: Any, chance: Random, policy: Policy | None = None
) -> Iterator[tuple[Any, Pending]]:
    """Yield each state to the end of a race, with what is pending. Moves are random by default."""
    choose = policy or RandomBot(rules).choose
    given: Input
    for _ in range(MOST_STEPS):
        pending = rules.pending(state)
        yield state, pending
        if isinstance(pending, Decide):
            seat = pending.seats[0]
            given = Decision(seat, choose(rules.view(state, seat), chance))
        elif isinstance(pending, Roll):
            given = Outcome(tuple(die.face_at(chance.getrandbits(64)) for die in pending.dice))
        elif isinstance(pending, Result):
            return
        else:
            given = Measurement(rules.measure(state))
        state = rules.apply(state, given)[0]
    raise BadInput(f"a race did not end in {MOST_STEPS:,} steps", "Give the rules a turn limit")


def random_races(rules: AnyRules, most: int, steps: int) -> Iterator[list[tuple[Any, Pending]]]:
    """Yield the same random races every time: `most` of them, or until `steps` are used up."""
    chance = Random(0)
    for _ in range(most):
        race = list(play_on(rules, rules.opening(), chance))
        yield race
        if (steps := steps - len(race)) <= 0:
            return


def payoffs(result: Result) -> tuple[float, ...]:
    """Return each seat's share of the win or, in a timed game, minus its seconds."""
    rows = sorted(result.standings, key=lambda row: row.seat)
    if rows[0].scored_seconds is not None:
        return tuple(-float(row.scored_seconds or 0) for row in rows)
    if len(rows) == 1:
        return (float(not rows[0].reason),)
    return tuple(score(result, row.seat) for row in rows)


def is_timed(result: Pending) -> bool:
    """Return whether this is the result of a race against the clock."""
    return isinstance(result, Result) and result.standings[0].scored_seconds is not None


def roll_out(
    rules: AnyRules, state: Any, chance: Random, policy: Policy | None = None
) -> tuple[float, ...]:
    """Play a race to its end, and return its `payoffs`."""
    *_, (_, result) = play_on(rules, state, chance, policy)
    assert isinstance(result, Result)
    return payoffs(result)


def estimate(sample: Sequence[float], timed: bool, why: str) -> Value:
    """Return the value that a sample of one seat's payoffs shows, with its 95% margin."""
    # Two wins and two losses are added, so that a sample of wins alone claims no certainty.
    spread = stdev(sample if timed else [*sample, 0.0, 0.0, 1.0, 1.0])
    student = 1.96 + 3.3 / len(sample)  # It is close to Student's t from eight races up.
    mean = fmean(sample)
    return Value(-mean if timed else mean, why, student * spread / sqrt(len(sample)))
