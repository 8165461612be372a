"""One stage on one set of tyres under one sky, in three passes: bound, survey and solve."""

from collections.abc import Callable, Iterator, Sequence
from math import gcd
from typing import NamedTuple

import numpy as np

from pacenote.games.rallyman.rules.outlook import MOST_DICE
from pacenote.games.rallyman.solver.stage import Stretch
from pacenote.games.rallyman.solver.tape import (
    CONDITIONS,
    DAMAGES,
    KITS,
    Floats,
    Ints,
    Shorts,
    condition,
)
from pacenote.games.rallyman.solver.target import kernels, tapes
from pacenote.games.rallyman.solver.target.kernels import EXITS, HELD, NEVER, PAGES, STORED
from pacenote.games.rallyman.solver.target.tapes import Going, Turns

FIRSTS = [condition(spare, damage, 0, 0) for damage in range(DAMAGES) for spare in (1, 0)]
"""Each begins a run of six conditions, and a car only ever passes to a later run."""
_ASKED_SLOTS = 1 << 14


class Start(NamedTuple):
    """A car is asked about here, with each of these budgets."""

    row: int
    condition: int
    markers: int
    budgets: range


class Chances(NamedTuple):
    """This is all that a leg has worked out for the top budget of each layer."""

    limits: Shorts
    pages: Shorts
    widths: kernels.Widths
    spans: Shorts
    chances: Floats
    layers: Ints
    """They give the greatest budget, and the unit."""


class _Sweeper:
    """It holds the arrays for sweeping one tape, and the bounds of one run of conditions."""

    def __init__(self, turns: Turns) -> None:
        self.turns, nodes = turns, KITS * len(turns.steps)
        self.rows = int(turns.rows.min()), int(turns.rows.max())
        self.bounds, self.order = np.empty((nodes, 2), np.int32), np.empty((nodes, 5), np.int32)
        self.needs, self.lanes = np.zeros(len(turns.steps), np.uint8), np.zeros(nodes, np.int16)

    def bound(self, first: int, limits: Shorts) -> None:
        steps, amounts, _, rows, wanted = self.turns
        kernels.bound(steps, amounts, rows, wanted, first, limits, self.bounds)


class TargetLeg:
    """Call `bound`, `survey` and `solve` in that order. `kernels` explains the words."""

    def __init__(self, going: Going, place: int = 0) -> None:
        """No car is asked about before `place`."""
        self._going, self._rows = going, 6 * len(going.road.spaces)
        self._asked: list[Turns] = []
        behind = 6 * going.road.places[place].id
        every = enumerate(tapes.stretches(going))
        self._stretches = [number for number, each in every if each.rows.max() >= behind]
        self.limits = np.zeros((0, 2), np.int32)
        """These are the bounds of every cell, from `bound` or from a leg like this one."""
        self._starts: list[Start] = []
        self._layers: dict[tuple[int, int], list[int]] = {}
        self._pages = np.zeros((0, 0), np.int32)
        self._widths = np.zeros((0, CONDITIONS), np.int16)
        self._tally = np.array([1, 0, 0])
        self._top, self._depth = 0, 1
        self.unit = max(1, gcd(*self._charges))
        self._answers: dict[tuple[int, int, int], float] = {}
        self.slacks = np.full(EXITS, -NEVER)
        """After the survey, this is the most slack with which a car can take each exit."""

    def add_rows(self, moments: Sequence[int], state: int) -> range:
        """Return a new row for each of these moments of one turn, for a car in this condition."""
        rows = range(self._rows, self._rows + len(moments))
        stretch = Stretch(np.array(moments), np.array(rows), np.full(len(rows), 1 << state))
        self._asked.append(tapes.recorded(self._going, stretch, _ASKED_SLOTS))
        self._rows = rows.stop
        return rows

    def _turns(self, number: int) -> Turns:
        """Return a tape, counting from the finish back."""
        if number < len(self._stretches):
            return tapes.turns_of(self._going, self._stretches[number])
        return self._asked[number - len(self._stretches)]

    @property
    def _tapes(self) -> range:
        return range(len(self._stretches) + len(self._asked))

    def bound(self, exits: Shorts) -> None:
        """Find the bounds of every cell, from those of the exits."""
        self.limits = np.full((EXITS + self._rows * CONDITIONS, 2), NEVER, np.int32)
        self.limits[:EXITS] = exits
        for number in self._tapes:
            sweeper = _Sweeper(self._turns(number))
            for first in reversed(FIRSTS):
                sweeper.bound(first, self.limits)

    def bounds(self, row: int, state: int) -> tuple[int, int]:
        """Return the least slack that has any chance, and the least that is known to be sure."""
        least, sure = self.limits[EXITS + row * CONDITIONS + state].tolist()
        return least, sure

    def _open(self, start: Start) -> range:
        """Return those of a start's budgets that its bounds do not settle."""
        least, sure = (slack - start.markers for slack in self.bounds(start.row, start.condition))
        return range(max(start.budgets.start, least), min(start.budgets.stop, sure))

    @property
    def longest(self) -> int:
        """Return seconds that no drive's chrono pile exceeds, as every turn moves the car."""
        road, options, *_ = self._going
        turn = max(*options.card_seconds, options.loss_seconds)
        return turn * len(road.spaces) + options.spare_seconds

    @property
    def kept_bytes(self) -> int:
        """Return the memory that it holds until it is solved."""
        return self.limits.nbytes + self._pages.nbytes + self._widths.nbytes

    @property
    def solving_bytes(self) -> int:
        """Return the further memory that solving takes, for all that is surveyed so far."""
        pages, stored, held = self._tally.tolist()
        return int(8 * (pages * CONDITIONS * self._depth + stored + held))

    def survey(self, starts: Sequence[Start], check: Callable[[int], None]) -> None:
        """Find all that can be reached from the starts, and has a chance without being sure.

        `check` is told, as it grows, the memory that this leg will need beyond `kept_bytes`.
        """
        self._starts = [each._replace(budgets=b) for each in starts if (b := self._open(each))]
        if not self._starts:
            return
        top = max(start.budgets[-1] for start in self._starts)
        lowest = min(start.budgets[0] for start in self._starts)
        self._depth = min(self.unit, top - lowest + 1)
        self._lay_out(top, lowest, max(start.markers for start in self._starts), check)
        for row, state, markers, budgets in self._starts:
            layers = np.arange(self._layer(budgets[-1]), self._layer(budgets[0]) + 1)
            self._enter(layers, row, state, markers)
        self._follow(check)

    def survey_cells(
        self, cells: Ints, budgets: Ints, markers: Ints, check: Callable[[int], None]
    ) -> None:
        """Do as `survey` does for many starts, with one budget each and whole units between."""
        least, sure = self.limits[cells].T
        wanted = (least <= budgets + markers) & (budgets < sure) & (least < sure)
        if wanted.any():
            cells, budgets, markers = cells[wanted], budgets[wanted], markers[wanted]
            self._lay_out(int(budgets.max()), int(budgets.min()), int(markers.max()), check)
            rows, states = np.divmod(cells - EXITS, CONDITIONS)
            self._enter((self._top - budgets) // self.unit, rows, states, markers)
            self._follow(check)

    def _follow(self, check: Callable[[int], None]) -> None:
        for number in reversed(self._tapes):
            sweeper = _Sweeper(self._turns(number))
            for first in FIRSTS:
                layers = self._layers[number, first] = []
                for layer in self._wanted_layers(sweeper, first):
                    if not layers:
                        sweeper.bound(first, self.limits)
                    layers.append(layer)
                    self._make_room(self._rows * len(self._charges))
                    self._sweep(sweeper, first, layer, self._tally)
                    check(self.solving_bytes)
        self._widths = self._widths[: self._tally[PAGES]].copy()

    @property
    def _charges(self) -> tuple[int, ...]:
        options = self._going.options
        return *options.card_seconds, options.loss_seconds, options.spare_seconds

    def _lay_out(self, top: int, lowest: int, markers: int, check: Callable[[int], None]) -> None:
        """Number the layers from the greatest budget down."""
        self._top = top
        markers += MOST_DICE * len(self._going.road.spaces)
        bottom = max(lowest - self.longest, int(self.limits[:, 0].min()) - markers)
        shape = (top - bottom) // self.unit + 1, self._rows
        check(4 * shape[0] * shape[1])
        self._pages = np.zeros(shape, np.int32)

    def _enter(
        self, layers: Ints, rows: Ints | int, states: Ints | int, markers: Ints | int
    ) -> None:
        spots, pages = layers * self._rows + rows, self._pages.ravel()
        new = np.unique(spots[pages[spots] == 0])
        self._make_room(len(new))
        pages[new] = self._tally[PAGES] + np.arange(len(new))
        self._tally[PAGES] += len(new)
        np.maximum.at(self._widths.ravel(), pages[spots] * CONDITIONS + states, markers + 1)

    def _layer(self, budget: int) -> int:
        return (self._top - budget) // self.unit

    def _make_room(self, pages: int) -> None:
        if (needed := int(self._tally[PAGES]) + pages) > len(self._widths):
            self._widths = np.pad(self._widths, ((0, needed * 3 // 2 - len(self._widths)), (0, 0)))

    def _wanted_layers(self, sweeper: _Sweeper, first: int) -> Iterator[int]:
        """Each layer is looked for only once the one before has been swept."""
        layer, (low, high) = -1, sweeper.rows
        while True:
            layer = kernels.next_layer(self._pages, self._widths, low, high, first, layer + 1)
            if layer < 0:
                return
            yield layer

    def _sweep(self, sweeper: _Sweeper, first: int, layer: int, tally: Ints) -> Shorts:
        count = kernels.sweep(
            *sweeper.turns, first, sweeper.bounds, layer, self._top - layer * self.unit,
            self.unit, self._depth, self._pages, self._widths, self.slacks, tally,
            sweeper.needs, sweeper.lanes, sweeper.order,
        )  # fmt: skip
        return sweeper.order[:count]

    def solve(self, exits: Floats, least: int, progress: Callable[[float], None]) -> Chances:
        """Work out the starts. `exits` gives chances by exit and slack, from `least` on."""
        spans = np.zeros((self._depth, self._tally[PAGES], CONDITIONS, 2), np.int32)
        chances, held = np.empty(self._tally[STORED]), np.empty(self._tally[HELD] + 2)
        end, done, layers = 0, 0, sum(map(len, self._layers.values()))
        for number in self._tapes if layers else ():
            sweeper = _Sweeper(turns := self._turns(number))
            results = np.empty((len(sweeper.lanes) + 2, 3), np.int32)
            for first in reversed(FIRSTS):
                if self._layers[number, first]:
                    sweeper.bound(first, self.limits)
                for layer in reversed(self._layers[number, first]):
                    order = self._sweep(sweeper, first, layer, self._tally.copy())
                    for below in range(self._depth):
                        end = kernels.work_out(
                            turns.steps, turns.amounts, turns.rows, first, order,
                            layer, self._top - layer * self.unit, self.unit, below,
                            self._pages, spans[below], chances, end, exits, least, held, results,
                        )  # fmt: skip
                    progress((done := done + 1) / layers)
        self._keep_answers(spans, chances)
        scale = np.array([self._top, self.unit])
        return Chances(
            self.limits, self._pages, self._widths, spans[0], chances[:end].copy(), scale
        )

    def _keep_answers(self, spans: Shorts, chances: Floats) -> None:
        for row, state, markers, budgets in self._starts:
            for budget in budgets:
                layer, below = divmod(self._top - budget, self.unit)
                begin, stop = spans[below, self._pages[layer, row], state].tolist()
                lane = markers - max(0, self.bounds(row, state)[0] - budget)
                self._answers[row, state, budget + markers] = chances[min(begin + lane, stop - 1)]

    def chance(self, row: int, state: int, slack: int) -> float:
        """Return the chance from one of the starts, with one of its budgets plus its markers."""
        least, sure = self.bounds(row, state)
        return float(self._answers[row, state, slack] if least <= slack < sure else slack >= sure)
