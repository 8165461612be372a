"""A chart has every way to take a corner, as arrays.

A set of numbers is six bits. A way is twice the set that is covered, plus 1 for the tight line.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pacenote.games.bobsleigh.course import Kind
from pacenote.games.bobsleigh.odds import lines_of
from pacenote.games.bobsleigh.orders import NUMBERS, Take
from pacenote.games.bobsleigh.rules import cornering

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

SETS, WAYS, CARRIES = 64, 128, 3
BARRED = 1000
"""This is the price of a way that covers nothing, or leaves out a fixed number."""


@cache
def bits(numbers: tuple[int, ...]) -> int:
    return sum({1 << number - 1 for number in numbers})


@cache
def numbers_in(chosen: int) -> tuple[int, ...]:
    return tuple(number for number in NUMBERS if chosen >> number - 1 & 1)


def way_of(take: Take, fixed: tuple[int, ...]) -> int:
    return 2 * bits((*take.numbers, *fixed)) + take.tight


def take_of(way: int, fixed: tuple[int, ...]) -> Take:
    return Take(numbers_in(way // 2 & ~bits(fixed)), bool(way % 2))


def _price(fixed: int, covered: int) -> int:
    return (covered ^ fixed).bit_count() if covered and not fixed & ~covered else BARRED


PRICES: Ints = np.array([[_price(fixed, way // 2) for way in range(WAYS)] for fixed in range(SETS)])
"""They go by the fixed set and the way."""


class Chart(NamedTuple):
    """It is for one kind of corner. The first three go by the way and the distance carried in."""

    adjustment: Floats
    crash: Floats
    onward: Floats
    """This is the chance of each carry out."""
    lines: Ints
    """Each best line is given as a set."""
    chances: Floats

    def after(self, worths: Floats) -> Floats:
        """Return the mean worth of the set that is fixed afterwards, by fixed set and way."""
        learned = np.arange(SETS)[:, None] & self.lines
        means: Floats = worths[np.arange(SETS)[:, None, None] | learned] @ self.chances
        return means.repeat(2, axis=1)


@cache
def chart(kind: Kind) -> Chart:
    lines = [(line, float(chance)) for line, chance in lines_of(kind)]
    adjustment, crash = np.zeros((2, WAYS, CARRIES))
    onward = np.zeros((WAYS, CARRIES, CARRIES))
    for covered in range(1, SETS):
        numbers, distances = numbers_in(covered), dict[int, float]()
        for line, chance in lines:
            distance = cornering.distance(numbers, line)
            distances[distance] = distances.get(distance, 0.0) + chance
        for tight, carried in np.ndindex(2, CARRIES):
            at = 2 * covered + tight, carried
            for distance, chance in distances.items():
                if read := cornering.adjustment(kind, bool(tight), distance + carried):
                    adjustment[at] += chance * read[0]
                    onward[(*at, read[1])] += chance
                else:
                    crash[at] += chance
    sets = np.array([bits(line) for line, _ in lines])
    return Chart(adjustment, crash, onward, sets, np.array([chance for _, chance in lines]))
