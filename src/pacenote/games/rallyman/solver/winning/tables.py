"""The last stage's chances of making a time, solved so that a move is a search of one turn."""

from functools import cache, lru_cache, partial

import numpy as np

from pacenote.core.language import tr_later
from pacenote.games.rallyman.course import Part, Rally, Stage
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.road import Road, roads
from pacenote.games.rallyman.solver.stage import STRETCH
from pacenote.games.rallyman.solver.tape import CONDITIONS, Floats, Ints, Shorts
from pacenote.games.rallyman.solver.target.kernels import BARRED, EXITS, NEVER, RETIRED
from pacenote.games.rallyman.solver.target.leg import Chances, TargetLeg
from pacenote.games.rallyman.solver.target.tapes import Going
from pacenote.games.rallyman.solver.winning import kernels
from pacenote.games.rallyman.solver.winning.kernels import CELL, CHARGED, MARKERS
from pacenote.kit.solving import progress
from pacenote.kit.solving.cache import SOLUTIONS, Tables, key_of

HORIZON = 100
"""Only so many spaces before the finish are solved, which bounds the work on a long stage."""
MOST_BYTES = 110 * 2**20
"""Work grows with memory, so this keeps a solve to a few seconds, on every machine alike."""
MOST_MARKERS = 30
_SOLVING = tr_later("Working out the chance of winning")


class _TooLarge(Exception):
    pass


def horizon(road: Road) -> int:
    return max(0, road.length - HORIZON)


def window(options: Options) -> int:
    """Return the slack over a perfect drive that an `outlook` is solved for: a loss and more."""
    return max(options.loss_seconds, *options.card_seconds, 3) * 4 // 3


def outlook(going: Going, key: str, state: int) -> Chances | None:
    """Return chances from every row, for a car as worn as `state`, or None if too large.

    It has one budget in each layer, so `estimated` reads it. `key` stands for the going.
    """
    worn = state & ~1
    whole = key_of("winning", key, worn, going.options.rejoin_seconds)
    tables = SOLUTIONS.get(whole, partial(_outlook, going, worn))
    return None if "refused" in tables else Chances(**tables)


def _outlook(going: Going, worn: int) -> Tables:
    road, slack = going.road, window(going.options)
    progress.report(_SOLVING, 0)
    leg = _bounded(going, horizon(road))
    rows = np.arange(6 * road.places[horizon(road)].id, 6 * len(road.spaces))
    cells: Ints = np.add.outer(EXITS + rows * CONDITIONS, [worn, worn + 1]).ravel()
    cells = cells[leg.limits[cells, 0] < NEVER]
    most = leg.limits[cells, :1].astype(np.int64) + slack
    layers = (slack + MOST_MARKERS) // leg.unit + 2
    solved = None
    if 24 * len(cells) * layers < MOST_BYTES:
        budgets = (most // leg.unit - np.arange(layers)) * leg.unit
        markers = np.minimum(MOST_MARKERS + leg.unit - 1, most - budgets)
        solved = _solved(leg, cells.repeat(layers), budgets.ravel(), markers.ravel())
    progress.report(_SOLVING, 1)
    return solved._asdict() if solved else {"refused": np.zeros(1)}


def for_ends(going: Going, place: int, ends: Ints, budget: int) -> Chances | None:
    """Return chances for `exactly` these ends of a turn from a place, or None if too large."""
    leg, cells, markers = _bounded(going, place), ends[:, CELL], ends[:, MARKERS]
    budgets = budget - ends[:, CHARGED]
    unsure = budgets + markers < leg.limits[cells, 1]
    return _solved(leg, cells[unsure], budgets[unsure], markers[unsure])


def _bounded(going: Going, place: int) -> TargetLeg:
    leg = TargetLeg(going, place)
    leg.limits = _limits(going, place // STRETCH * STRETCH)
    return leg


@lru_cache(maxsize=16)
def _limits(going: Going, place: int) -> Shorts:
    leg, exits = TargetLeg(going, place), np.zeros((EXITS, 2), np.int32)
    exits[RETIRED], exits[BARRED] = going.options.rejoin_seconds or NEVER, NEVER
    leg.bound(exits)
    return leg.limits


def _solved(leg: TargetLeg, cells: Ints, budgets: Ints, markers: Ints) -> Chances | None:
    def check(solving: int) -> None:
        if solving > MOST_BYTES:
            raise _TooLarge

    try:
        leg.survey_cells(cells, budgets, markers, check)
    except _TooLarge:
        return None
    # Only slack that makes the target is followed to an exit.
    return leg.solve(np.ones((EXITS, max(0, leg.slacks.max()) + 1)), 0, lambda done: None)


def estimated(table: Chances, going: Going, ends: Ints, budgets: Ints, weights: Floats) -> Floats:
    """Return each end's chance by an `outlook`, for these budgets at these weights."""
    found, fading = np.zeros(len(ends)), window(going.options) / 4
    kernels.read(*table, MOST_MARKERS, fading, ends, budgets, weights, found)
    return found


def exactly(table: Chances, ends: Ints, budget: int) -> Floats:
    found = np.zeros(len(ends))
    kernels.read(*table, NEVER, 0.0, ends, np.array([budget]), np.ones(1), found)
    return found


@cache
def compile_kernels() -> None:
    """Compile them, or load them, ahead of a bot's move with its few seconds."""
    progress.report(progress.PREPARING, 0)
    (road,) = roads(Rally("", (Stage("", (Part(straight=9),)),)))
    going, ends = Going(road, Options(), None, 2), np.zeros((0, 4), np.int64)
    exactly(Chances(**_outlook(going, 0)), ends, 0)
    steps, nodes = np.zeros((0, 4), np.int32), np.zeros((kernels.NODES, 3), np.int32)
    amounts, order = np.zeros(0), np.zeros(0, np.int32)
    kernels.reach(steps, amounts, ends, nodes, order)
    kernels.list_ends(steps, amounts, nodes, order, 0, 0, ends)
    kernels.weigh(steps, amounts, nodes, order, 0.0, np.zeros((0, kernels.FIGURES)))


def compiled() -> bool:
    return bool(compile_kernels.cache_info().currsize)
