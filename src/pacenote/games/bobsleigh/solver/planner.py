"""The planner finds a bob's expected total, in hundredths, and the orders that make it least.

A run is exact, given what its lessons are taken to be worth in later runs.
"""

from collections.abc import Sequence
from random import Random
from threading import Event
from typing import NamedTuple

import numpy as np

from pacenote.games.bobsleigh.orders import NUMBERS, Orders, Push
from pacenote.games.bobsleigh.rules import descent, ordering, push, timing
from pacenote.games.bobsleigh.rules.competition import Setup
from pacenote.games.bobsleigh.solver import chart
from pacenote.games.bobsleigh.solver.chart import CARRIES, PRICES, SETS, WAYS, Floats, Ints
from pacenote.games.bobsleigh.state import Bob
from pacenote.kit.solving.progress import PREPARING, report

COMPILED = Event()

_MENUS = np.argsort(PRICES, axis=1, kind="stable")
_JITTER = 1e-7
_FORBIDDEN = 1e5


class Lessons(NamedTuple):
    """These say what later runs should take beyond the push, by the number of those runs."""

    base: Floats
    fixed: Floats
    """This is what each corner adds to that, by its set of fixed numbers."""

    @classmethod
    def none(cls, setup: Setup) -> "Lessons":
        runs = setup.options.runs
        return cls(np.zeros(runs), np.zeros((runs, len(setup.track.corners), SETS)))


class Plan(NamedTuple):
    total: float
    orders: Orders


class Planner:
    def __init__(self, setup: Setup, lessons: Lessons) -> None:
        self.setup, self.lessons = setup, lessons
        self._charts = [chart.chart(corner.kind) for corner in setup.track.corners]
        self._corners = np.arange(corners := len(self._charts))
        pace = setup.options.pace
        self.segments = 1 if pace == "flat" else corners + 1
        """This is how many of a run's times a hundredth off the push comes off."""
        self.standard = push.STANDARD * (corners + 1)
        # With momentum an adjustment is in every later corner's time too.
        self._weights = corners - self._corners if pace == "momentum" else np.ones(corners)
        adjustments = np.array([each.adjustment for each in self._charts])
        self._adjustments: Floats = adjustments * self._weights[:, None, None]
        self._crashes = np.array([each.crash for each in self._charts])
        self.onward = np.array([each.onward for each in self._charts])
        self._learning: dict[int, Floats] = {}

    def learning(self, later: int) -> Floats:
        """Return what a way's new fixed numbers change later, by corner, fixed set and way."""
        if later not in self._learning:
            pairs = zip(self._charts, self.lessons.fixed[later], strict=True)
            self._learning[later] = np.array([it.after(now) - now[:, None] for it, now in pairs])
        return self._learning[later]

    def future(self, bob: Bob, later: int) -> float:
        """Return the time of so many more runs."""
        fixed = self.lessons.fixed[later, self._corners, sets_of(bob)].sum()
        pushes = later * (self.standard - self.segments * bob.cut)
        return pushes + float(self.lessons.base[later] + fixed)

    def crash_cost(self, bob: Bob, later: int) -> float:
        """A bob that is out is timed at the standard pace in the runs that it misses."""
        forgone = later * self.standard - self.future(bob, later)
        return timing.CRASH_PENALTY + forgone * (self.setup.options.crash == "out")

    def driving(self, crash_cost: float) -> Floats:
        """Return this run's costs by corner, way and carry."""
        return self._adjustments + crash_cost * self._crashes

    def _costs(self, bob: Bob, later: int, caution: float = 1) -> Floats:
        learning = self.learning(later)[self._corners, sets_of(bob)]
        costs: Floats = self.driving(caution * self.crash_cost(bob, later)) + learning[:, :, None]
        return costs

    def to_come(self, bob: Bob) -> Floats:
        """Return what a sliding bob's orders cost from each corner on, by the carry into it."""
        later = self.setup.options.runs - len(bob.descents)
        costs, rest = self._costs(bob, later), np.zeros((len(self._charts) + 1, CARRIES))
        takes = bob.descents[-1].orders.corners
        for corner in reversed(range(len(takes))):
            way = chart.way_of(takes[corner], bob.fixed[corner])
            rest[corner] = costs[corner, way] + self.onward[corner, way] @ rest[corner + 1]
        return rest

    def sliding(self, bob: Bob) -> float:
        """Return the expected total of a bob that has pushed off and not yet finished the run."""
        run, options = bob.descents[-1], self.setup.options
        done, last = len(run.corners), run.corners[-1] if run.corners else None
        pace = timing.pace(options, run.push, last.time if last else run.push)
        adjustments = self.to_come(bob)[done, last.carry if last else 0]
        rest = pace * (len(self._charts) - done) + adjustments
        later = options.runs - len(bob.descents)
        return bob.total + run.split + float(rest) + self.future(bob, later)

    def total(self, bob: Bob, orders: Orders | None) -> float:
        """Return the expected total with these orders for its next run, or with none sent."""
        return self.sliding(descent.push_off(self.setup.track, bob, orders))

    def plans(
        self,
        bob: Bob,
        most: int = 1,
        chance: Random | None = None,
        caution: float = 1,
        bias: Floats | None = None,
    ) -> list[Plan]:
        """Return the best orders for a few different pushes, best first.

        `chance` settles ties, and `caution` multiplies the dread of a crash. `bias` is added to
        the costs as the corners are searched, and is no part of any total.
        """
        options, sets = self.setup.options, sets_of(bob)
        later, points = options.runs - len(bob.descents) - 1, ordering.points(options, bob)
        costs, spare = self._costs(bob, later, caution), ordering.spare_points(options, bob)
        if bias is not None:
            costs = costs + bias
        if chance:
            jitter = np.frombuffer(chance.randbytes(len(sets) * WAYS), np.uint8) / 256
            costs = costs + _JITTER * jitter.reshape(-1, WAYS, 1)
        floor = float(np.minimum(costs.min(axis=(1, 2)), 0).sum())
        ease = 1
        while True:
            budget = min(points + 2 * ease, len(NUMBERS) * len(sets))
            worth, ways = self._search(costs, sets, budget)
            priced = []
            for start in push.affordable(spare, ease):
                if start.kind == "permanent" and not later:
                    continue
                left = min(points - push.price(start), budget)
                priced.append((self.push_cost(start, later) + worth[left], start, ways[left]))
            priced.sort(key=lambda each: each[0])
            # No more easing than this can pay, even if every corner then went perfectly.
            useful = min(int((priced[0][0] - floor) / self.segments), push.MOST_EASE)
            if useful <= ease:
                break
            ease = useful
        # The search takes a crash to cost the same after any push, which is exact in a last run.
        close = [each for each in priced if each[0] < priced[0][0] + 1]
        found = [_orders(bob, start, ways) for _, start, ways in max(close, priced[:most], key=len)]
        plans = (Plan(self.total(bob, orders), orders) for orders in found)
        return sorted(plans, key=lambda plan: plan.total)[:most]

    def spending(self, bob: Bob, corner: int, points: int, near: Orders) -> Orders:
        """Return the best orders that spend so many points at a corner. `near` are the best."""
        if len(near.corners[corner].numbers) == points:
            return near
        bias = nearest(bob, near)
        bias[corner, PRICES[sets_of(bob)[corner]] != points] = _FORBIDDEN
        return self.plans(bob, bias=bias)[0].orders

    def push_cost(self, start: Push, later: int) -> int:
        runs = 1 + later * (start.kind == "permanent")
        return (push.push_time(0, start) - push.STANDARD) * self.segments * runs

    def _search(self, costs: Floats, sets: list[int], budget: int) -> tuple[Floats, Ints]:
        if compiling := not COMPILED.is_set():
            report(PREPARING, 0)
        from pacenote.games.bobsleigh.solver.search import cheapest

        shape = len(sets) + 1, CARRIES, budget + 1
        worth, ways = np.zeros((*shape, CARRIES)), np.zeros((*shape, len(sets)), np.int64)
        cheapest(costs, self.onward, PRICES[sets], _MENUS[sets], worth, ways)
        if compiling:
            COMPILED.set()
            report(PREPARING, 1)
        return worth[0, 0, :, 0], ways[0, 0]


def sets_of(bob: Bob) -> list[int]:
    return [chart.bits(fixed) for fixed in bob.fixed]


def nearest(bob: Bob, orders: Orders) -> Floats:
    """Return the bias that settles ties by the fewest changes to these orders."""
    ways = map(chart.way_of, orders.corners, bob.fixed)
    changes = [[(way ^ other).bit_count() for other in range(WAYS)] for way in ways]
    bias: Floats = _JITTER * np.array(changes, float)[:, :, None]
    return bias


def _orders(bob: Bob, start: Push, ways: Sequence[int]) -> Orders:
    named = zip(map(int, ways), bob.fixed, strict=True)
    return Orders(start, tuple(chart.take_of(way, fixed) for way, fixed in named))
