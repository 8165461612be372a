"""The search finds the exact best ways through the corners, for every number of points.

Orders are given before any roll, so a way must suit every distance that may be carried into it.
The search works back from the last corner. What it has solved for a known carry bounds the rest
of any earlier search, since being told the carry could only help.
"""

import numpy as np

from pacenote.games.bobsleigh.solver.chart import CARRIES, Floats, Ints
from pacenote.kit.solving.compiled import kernel

_TIE = 1e-10


@kernel
def cheapest(
    costs: Floats, onward: Floats, prices: Ints, menus: Ints, worth: Floats, ways: Ints
) -> None:
    """Fill `ways` by first corner, carry and points, and `worth` with their cost for each carry.

    `menus` has each corner's ways in order of price, which ends with a barred one. `worth` comes
    as zeros, and stays so where the points are too few.
    """
    corners, most = len(costs), worth.shape[2] - 1
    mass, spent = np.empty((corners + 1, CARRIES)), np.empty(corners + 1)
    tried, purse = np.empty(corners + 1, np.int64), np.empty(corners + 1, np.int64)
    path, needed = np.empty(corners, np.int64), np.empty(corners + 1, np.int64)
    needed[corners] = 0
    for first in range(corners - 1, -1, -1):
        needed[first] = needed[first + 1] + prices[first, menus[first, 0]]
    for first in range(corners - 1, -1, -1):
        for carried in range(CARRIES if first else 1):
            for points in range(needed[first], most + 1 - needed[0] + needed[first]):
                best, found = np.inf, ways[first, carried, points]
                if points > needed[first]:
                    best = worth[first, carried, points - 1, carried]
                    for corner in range(first, corners):
                        found[corner] = ways[first, carried, points - 1, corner]
                at, spent[first], tried[first], purse[first] = first, 0.0, 0, points
                for carry in range(CARRIES):
                    mass[first, carry] = carry == carried
                while at >= first:
                    way = menus[at, tried[at]]
                    left = purse[at] - prices[at, way]
                    if left < needed[at + 1]:
                        at -= 1
                        continue
                    tried[at] += 1
                    so_far, none, one, two = spent[at], 0.0, 0.0, 0.0
                    for carry in range(CARRIES):
                        share = mass[at, carry]
                        so_far += share * costs[at, way, carry]
                        none += share * onward[at, way, carry, 0]
                        one += share * onward[at, way, carry, 1]
                        two += share * onward[at, way, carry, 2]
                    then = at + 1
                    bound = so_far + none * worth[then, 0, left, 0]
                    bound += one * worth[then, 1, left, 1] + two * worth[then, 2, left, 2]
                    if bound >= best - _TIE:
                        continue
                    path[at] = way
                    for carry in range(CARRIES):
                        whole = so_far + none * worth[then, carry, left, 0]
                        whole += one * worth[then, carry, left, 1]
                        whole += two * worth[then, carry, left, 2]
                        if whole < best - _TIE:
                            best = whole
                            for corner in range(first, corners):
                                rest = ways[then, carry, left, corner]
                                found[corner] = path[corner] if corner < then else rest
                    if bound < best - _TIE:
                        at, spent[then], tried[then], purse[then] = then, so_far, 0, left
                        mass[then, 0], mass[then, 1], mass[then, 2] = none, one, two
                none = one = two = 0.0
                for corner in range(corners - 1, first - 1, -1):
                    way = found[corner]
                    for carry in range(CARRIES):
                        total = costs[corner, way, carry] + none * onward[corner, way, carry, 0]
                        total += one * onward[corner, way, carry, 1]
                        total += two * onward[corner, way, carry, 2]
                        worth[first, carried, points, carry] = total
                    none, one = worth[first, carried, points, 0], worth[first, carried, points, 1]
                    two = worth[first, carried, points, 2]
