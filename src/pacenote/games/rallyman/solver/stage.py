"""Backward induction over one stage: the seconds to come at the start of every turn."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, islice
from typing import NamedTuple

import numpy as np

from pacenote.games.rallyman.solver import graph
from pacenote.games.rallyman.solver.model import Model
from pacenote.games.rallyman.solver.tape import (
    CONDITIONS,
    DAMAGES,
    KITS,
    Buffers,
    Flags,
    Floats,
    Ints,
    Table,
    Tape,
    condition,
)

STRETCH = 24
"""A tape covers this many places, so that a long stage's time and memory grow evenly."""
SLOTS = 1 << 18

SPARE, DAMAGE, FLATS, SISU = np.indices((2, DAMAGES, KITS // 2, 2)).reshape(4, CONDITIONS)
"""Each is indexed by condition."""


class Problem(NamedTuple):
    model: Model
    gas: int
    flats: int
    """A car can have had this many by the start, mended or not; likewise `damage`."""
    damage: int
    finish: Floats
    retirement: float
    """These are the seconds still to come for a car that retires."""
    lanes: int
    """This is the most counts of markers to tell apart."""


def wear(model: Model) -> tuple[list[int], list[int]]:
    """Return the most flats and damage that the stage can have done, by each place."""
    flats, damage = [0] * len(model.road.places), [0] * len(model.road.places)
    for space in model.road.spaces[1:-1]:
        flats[space.place] += int(model.ground[space.id, graph.SHORTCUT])
        damage[space.place] += max(space.part.damage)
    damage[-1] = 1
    return list(accumulate(flats)), list(accumulate(damage))


def possible(problem: Problem) -> Flags:
    """Say, by row and condition, whether a turn can start so."""
    road, lands, ground, figures = problem.model
    places = [space.place for space in road.spaces]
    flats, damage = (np.array(most)[places, None] for most in wear(problem.model))
    worn = (problem.flats + flats > FLATS - SPARE) & (problem.damage + damage >= DAMAGE)
    worn &= figures[graph.MAY_SISU] >= SISU
    fastest = np.zeros(len(ground), np.int64)
    landed = (lands >= 0) & (lands & 3 < graph.TOO_FAST)
    np.maximum.at(fastest, ground[lands[landed] >> 2, graph.LIKE], landed.nonzero()[1])
    rows = (np.arange(6) <= fastest[:, None]) & (ground[:, [graph.LIKE]] == np.c_[: len(ground)])
    rows[road.finish] = False
    found: Flags = (rows[:, :, None] & worn[:, None, :]).reshape(-1, CONDITIONS)
    return found


class Stretch(NamedTuple):
    roots: Ints
    rows: Ints
    wanted: Ints


def openings(problem: Problem, needed: Flags) -> Stretch:
    """Return every start of a turn that is needed, from the finish back."""
    gas = np.maximum(0, problem.gas - FLATS)
    dice = (31 + graph.GAS * gas) << graph.HAND | (5 - DAMAGE) << graph.ROOM
    kinds = np.unique(dice)
    wanted = needed @ ((dice[:, None] == kinds) << np.c_[:CONDITIONS])
    rows, kind = (each[::-1] for each in wanted.nonzero())
    roots = rows // 6 << graph.SPACE | rows % 6 << graph.GEAR | kinds[kind] | graph.OPENING
    return Stretch(roots, rows.copy(), wanted[rows, kind])


def stretches_of(problem: Problem, needed: Flags) -> Iterator[Stretch]:
    """Yield the `openings` in parts, each short enough for one tape."""
    whole, road = openings(problem, needed), problem.model.road
    count = -(-road.length // STRETCH)
    places = np.array([space.place for space in road.spaces])[whole.rows // 6]
    for number in reversed(range(count)):
        within = places * count // (road.length + 1) == number
        yield Stretch(*(each[within] for each in whole))


def solve_stage(problem: Problem, progress: Callable[[float], None]) -> Table:
    """Other threads record the next tapes, and take the cars that have used the spare."""
    needed = possible(problem)
    # Each thread adds to its own part. Most of this room is never touched, and so costs nothing.
    split = problem.lanes * int(needed[:, SPARE == 0].sum())
    seconds = np.empty(problem.lanes * int(needed.sum()))
    spans = np.zeros((*needed.shape, 2), np.int32)
    table = Table(seconds, spans, problem.finish, problem.retirement)
    delays, ends, buffers = np.zeros(len(needed)), [0, split], (Buffers(), Buffers())

    def fill(tape: Tape, stretch: Stretch, spare: int, damage: int) -> None:
        first = condition(spare, damage, 0, 0)
        if (stretch.wanted >> first & 63).any():
            task = delays, stretch.wanted, stretch.rows, first, problem.lanes
            ends[spare] = buffers[spare].work(tape, table, *task, ends[spare])

    stretches, damages = list(stretches_of(problem, needed)), range(DAMAGES - 1, -1, -1)
    with ThreadPoolExecutor(2) as recorders, ThreadPoolExecutor(1) as helper:
        tapes = (recorders.submit(problem.model.record, each.roots, SLOTS) for each in stretches)
        coming = deque(islice(tapes, 2))
        for number, stretch in enumerate(stretches, 1):
            tape = coming.popleft().result()
            coming.extend(islice(tapes, 1))
            mended = [helper.submit(fill, tape, stretch, 0, damage) for damage in damages]
            for damage, needs in zip(damages, mended, strict=True):
                needs.result()
                fill(tape, stretch, 1, damage)
            progress(number / len(stretches))
    table.spans[:, SPARE == 1, 0] -= needed[:, SPARE == 1] * (split - ends[0])
    return table._replace(seconds=np.concatenate([seconds[: ends[0]], seconds[split : ends[1]]]))
