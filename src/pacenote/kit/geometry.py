"""Laying out a board. A place is a complex number, with y downward."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product

_CELL = 100


def bounds(points: Iterable[complex]) -> tuple[complex, complex]:
    """Return the top left and the bottom right of the smallest box round the points."""
    xs, ys = zip(*((point.real, point.imag) for point in points), strict=True)
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def heading_at(line: Sequence[complex], index: int) -> complex:
    """Return the way that a line runs at one of its points, with a length of 1."""
    step = line[min(index + 1, len(line) - 1)] - line[max(index - 1, 0)]
    return step / abs(step)


class Ground:
    """This keeps track of the round patches of a board that are taken, to scatter props between."""

    def __init__(self) -> None:
        self._taken: dict[tuple[int, ...], list[tuple[complex, float]]] = defaultdict(list)

    def take(self, centre: complex, radius: float) -> None:
        """Mark a patch as taken, whatever it overlaps."""
        for cell in _cells(centre, radius):
            self._taken[cell].append((centre, radius))

    def free(self, centre: complex, radius: float) -> bool:
        """Say whether a patch overlaps nothing that is taken."""
        return all(
            abs(centre - other) >= radius + reach
            for cell in _cells(centre, radius)
            for other, reach in self._taken.get(cell, ())
        )

    def claim(self, centre: complex, radius: float) -> bool:
        """Take a patch if it is free, and say whether it was."""
        if found := self.free(centre, radius):
            self.take(centre, radius)
        return found


def _cells(centre: complex, radius: float) -> Iterable[tuple[int, ...]]:
    spans = (
        range(int((middle - radius) // _CELL), int((middle + radius) // _CELL) + 1)
        for middle in (centre.real, centre.imag)
    )
    return product(*spans)
