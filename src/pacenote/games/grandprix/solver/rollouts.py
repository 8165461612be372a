"""This puts a position into the compiled race's terms, and estimates values from its rollouts."""

from collections.abc import Iterable
from math import sqrt
from threading import Event
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pacenote.core.coaching import Value
from pacenote.core.language import tr_later
from pacenote.games.grandprix.effects import SPEEDS
from pacenote.games.grandprix.state import Checking, Failing, State
from pacenote.kit.solving.cache import Tables
from pacenote.kit.solving.progress import PREPARING, report

COMPILED = Event()

_WORK = 1_000_000
"""This is rollouts, times cars, times spaces."""
_FEWEST, _MOST = 256, 8192
_NO_TRACE = np.zeros((0, 3), np.int64)
_TABLES = ("effects", "alone", "brisk", "brisk_policy", "duel", "duel_policy")


class Sample(NamedTuple):
    values: tuple[Value, ...]
    """Each seat has one."""
    steps: int
    """These are rolls and decisions, counted as a record counts them."""


def how_many(length: int, seats: int) -> int:
    """It is the same throughout a race, so that every position meets the same dice."""
    return min(max(_WORK // (length * seats), _FEWEST), _MOST)


def _bits(seats: Iterable[int]) -> int:
    return sum(1 << seat for seat in seats)


def roll_out(
    tables: Tables, state: State, rollouts: int, trace: NDArray[np.int64] = _NO_TRACE
) -> Sample:
    """Race on from a position where a speed, a check or a failure is to be rolled."""
    if compiling := not COMPILED.is_set():
        report(PREPARING, 0)
    from pacenote.games.grandprix.solver import racing

    assert state.driver is not None
    cars = np.zeros((3, len(state.spaces)), np.int64)
    for rank, seat in enumerate(state.order):
        cars[:, seat] = state.spaces[seat], state.control[seat], rank
    turn = np.zeros(12, np.int64)
    turn[:4] = racing.ROLLING, state.round, _bits(state.to_move), state.driver
    if isinstance(phase := state.phase, Checking | Failing):
        move, check = phase.turn, phase.check
        turn[0] = racing.CHECKING if isinstance(phase, Checking) else racing.FAILING
        turn[4:8] = SPEEDS.index(move.speed), move.sticker, move.free, move.stopped
        reason = racing.REASONS.index(check.reason)
        turn[8:] = check.seat, reason, check.modifier, _bits(check.waiting)
    sums = np.zeros((2, len(state.spaces)))
    effects, alone, brisk, policy, duel, duel_policy = (tables[name] for name in _TABLES)
    steps = racing.race(
        cars, turn, rollouts, effects, alone, brisk, policy, duel, duel_policy, sums, trace
    )
    if compiling:
        COMPILED.set()
        report(PREPARING, 1)
    values = (
        Value(mean, tr_later("a sample of races"), 1.96 * sqrt(max(square - mean**2, 0) / rollouts))
        for mean, square in (sums.T / rollouts).tolist()
    )
    return Sample(tuple(values), steps)
