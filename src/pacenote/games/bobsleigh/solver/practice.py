"""Racing the course in practice finds what fixed numbers are worth in later runs.

A corner's fixed numbers free points for the push and the other corners, so their worth depends on
the rest of the bob. It is averaged over the bobs that practice brings to that run. Better figures
give better practice, so this is done a few times.
"""

from random import Random

import numpy as np

from pacenote.core.language import tr_later
from pacenote.games.bobsleigh.odds import lines_of
from pacenote.games.bobsleigh.orders import NUMBERS
from pacenote.games.bobsleigh.rules import descent, ordering, push
from pacenote.games.bobsleigh.rules.competition import Setup
from pacenote.games.bobsleigh.solver.chart import PRICES, Floats
from pacenote.games.bobsleigh.solver.planner import Lessons, Planner, sets_of
from pacenote.games.bobsleigh.state import Bob
from pacenote.kit.solving.progress import report

_SWEEPS = 3
_RUNS_A_SWEEP = 200
_FEWEST_BOBS, _MOST_BOBS = 12, 64
_PLANNING = tr_later("Planning the runs")


def lessons(setup: Setup, number: int) -> Lessons:
    """Return the lessons for the bob with this number, which sets its points."""
    runs, found, chance = setup.options.runs, Lessons.none(setup), Random(0)
    many = min(max(_RUNS_A_SWEEP // runs, _FEWEST_BOBS), _MOST_BOBS)
    seen: list[list[Bob]] = [[] for _ in range(runs)]
    for sweep in range(_SWEEPS * (runs > 1)):
        planner, bobs = Planner(setup, found), [ordering.new_bob(setup.track, number)] * many
        carries = []
        for run in range(runs):
            report(_PLANNING, (sweep + run / runs) / (_SWEEPS + 1))
            seen[run] = seen[run] * (sweep > 1) + bobs
            bobs, charges = _practise(planner, bobs, chance)
            carries.append(charges)
        found = Lessons(found.base.copy(), np.zeros_like(found.fixed))
        planner = Planner(setup, found)
        # From the last run back: the planner reads a run's figures only after they are written.
        for later in range(1, runs):
            bobs = seen[-later]
            found.fixed[later] = _margins(planner, bobs, later - 1, carries[-later])
            checked = bobs if sweep == _SWEEPS - 1 else bobs[:4]
            missed = [
                planner.plans(bob)[0].total - bob.total - planner.future(bob, later)
                for bob in checked
            ]
            found.base[later] += np.mean(missed)
    report(_PLANNING, 1)
    return found


def _practise(planner: Planner, bobs: list[Bob], chance: Random) -> tuple[list[Bob], Floats]:
    """Return the bobs after one more run, and what a carry into each corner would have cost."""
    track, options = planner.setup.track, planner.setup.options
    falls = [{line: float(p) for line, p in lines_of(corner.kind)} for corner in track.corners]
    raced, charges = [], []
    for bob in bobs:
        orders = planner.plans(bob, chance=chance)[0].orders
        rest = planner.to_come(descent.push_off(track, bob, orders))
        charges.append(rest - rest[:, :1])
        lines = [chance.choices(list(odds), list(odds.values()))[0] for odds in falls]
        after = descent.whole_run(track, options, bob, orders, lines)
        # A crash is in the cost of the orders. The bob practises on as if it had not.
        raced.append(Bob(bob.number, after.fixed, after.cut, after.descents))
    return raced, np.mean(charges, axis=0)


def _margins(planner: Planner, bobs: list[Bob], later: int, carries: Floats) -> Floats:
    """Return the mean cost of this run and later ones against no numbers, by corner and fixed set.

    Here a carry has a flat price, so that corners bear on each other only through the points.
    """
    points = ordering.points(planner.setup.options, bobs[0])
    driving = planner.driving(planner.crash_cost(bobs[0], later))[:, :, 0]
    driving = driving + np.einsum("cwk,ck->cw", planner.onward[:, :, 0], carries[1:])
    costs = driving[:, None] + planner.learning(later) + planner.lessons.fixed[later, :, :, None]
    counts = range(len(NUMBERS) + 1)
    menus = np.stack([np.where(n == PRICES, costs, np.inf).min(axis=2) for n in counts], axis=2)
    sets = np.array([sets_of(bob) for bob in bobs])
    pushes = np.full(points + 2 * push.MOST_EASE + 1, np.inf)
    for start in push.affordable(points, push.MOST_EASE):
        left = points - push.price(start)
        pushes[: left + 1] = np.minimum(pushes[: left + 1], planner.push_cost(start, later))
    margins = np.zeros(menus.shape[:2])
    for corner, menu in enumerate(menus):
        # The least that the push and the other corners cost, by the points that they leave.
        others = np.tile(pushes, (len(bobs), 1))
        for other in range(len(menus)):
            if other != corner:
                others = _spend(others, menus[other, sets[:, other]])
        margins[corner] = (others[:, None, : len(counts)] + menu).min(axis=2).mean(axis=0)
    return margins - margins[:, :1]


def _spend(leaving: Floats, menus: Floats) -> Floats:
    then = np.full_like(leaving, np.inf)
    for bought in range(menus.shape[1]):
        kept = then[:, : then.shape[1] - bought]
        np.minimum(kept, leaving[:, bought:] + menus[:, bought, None], out=kept)
    return then
