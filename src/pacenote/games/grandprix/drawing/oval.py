"""A track is one lap, anticlockwise. A point is a complex number, with y downward.

An oval grows with its length until it would be mostly infield. Longer laps fold their back
straight into switchbacks, which are parallel and so never cross.
"""

from bisect import bisect_right
from cmath import rect
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil, pi

from pacenote.kit.geometry import bounds

SPACE = 96.0
HALF_WIDTH = 58.0
RUN_OFF = 130.0
GRID = 250.0
MARGIN = complex(330, 310)
_LEAD_IN = 30.0
_LEAST_RADIUS = 205.0
_LONGEST_OVAL = 50
_STRAIGHT = 3.2
"""An oval's straights are so many radii long."""


@dataclass(frozen=True)
class Section:
    """This is a straight, or with a `curve` (1 / radius, negative to the left) a bend."""

    begins: float
    length: float
    curve: float
    origin: complex
    heading: complex

    def pose(self, distance: float) -> tuple[complex, complex]:
        run = distance - self.begins
        if not self.curve:
            return self.origin + self.heading * run, self.heading
        turned = self.heading * rect(1, run * self.curve)
        return self.origin + (turned - self.heading) / (1j * self.curve), turned


def _plan(length: int) -> list[tuple[float, float]]:
    """Return each section's length and curve."""
    lap = length * SPACE + RUN_OFF + GRID
    if length <= _LONGEST_OVAL:
        radius = max(_LEAST_RADIUS, lap / (2 * pi + 2 * _STRAIGHT))
        return [(_STRAIGHT * radius, 0), (pi * radius, -1 / radius)] * 2
    radius = _LEAST_RADIUS

    def side(folds: int) -> float:
        return lap / (2 * folds + 2) - pi * radius

    def shape(folds: int) -> float:
        return abs((4 * folds + 2) * radius / (side(folds) + 2 * radius) - 1.6)

    folds = min((each for each in range(1, 20) if side(each) > 2.2 * radius), key=shape)
    corner, back = (pi * radius / 2, -1 / radius), (pi * radius, -1 / radius)
    lane = (side(folds) - 2 * radius, 0.0)
    fold = [back, lane, (pi * radius, 1 / radius), lane]
    edge = (side(folds), 0.0)
    return [(4 * folds * radius, 0), corner, edge, *fold * folds, back, edge, corner]


class Oval:
    def __init__(self, length: int) -> None:
        self.length = length
        plan = _plan(length)
        self._lay(plan, 0j)
        least, most = bounds(self.line(0, self.lap))
        self._lay(plan, MARGIN - least)
        self.size = most - least + 2 * MARGIN
        self.folded = length > _LONGEST_OVAL
        # A sprint stretches its spaces, and leaves the rest of the lap unmarked.
        self.pitch = min((self.lap - RUN_OFF - GRID) / length, 1.6 * SPACE)
        self.start = _LEAD_IN + RUN_OFF + GRID
        self.finish = self.start + length * self.pitch

    def _lay(self, plan: list[tuple[float, float]], origin: complex) -> None:
        self.sections: list[Section] = []
        self.lap, heading = 0.0, 1 + 0j
        for length, curve in plan:
            self.sections.append(Section(self.lap, length, curve, origin, heading))
            self.lap += length
            origin, heading = self.sections[-1].pose(self.lap)
        self._begins = [section.begins for section in self.sections]

    def section(self, distance: float) -> Section:
        return self.sections[bisect_right(self._begins, distance % self.lap) - 1]

    def heading(self, distance: float) -> complex:
        return self.section(distance).pose(distance % self.lap)[1]

    def at(self, distance: float, offset: float = 0) -> complex:
        """A positive offset is to the driver's right, toward the crowd."""
        point, heading = self.section(distance).pose(distance % self.lap)
        return point + heading * 1j * offset

    def span(self, space: int) -> tuple[float, float]:
        """Space 0 is the grid, and any space past the last is the run-off beyond the line."""
        if not space:
            return self.start - GRID, self.start
        if space > self.length:
            return self.finish, self.finish + RUN_OFF
        return self.start + (space - 1) * self.pitch, self.start + space * self.pitch

    def middle(self, space: int) -> float:
        return sum(self.span(space)) / 2

    def line(self, begin: float, end: float, offset: float = 0) -> list[complex]:
        return [self.at(distance, offset) for distance in self._stations(begin, end)]

    def _stations(self, begin: float, end: float) -> Iterator[float]:
        """Straights need only their ends."""
        while begin < end - 0.01:
            section = self.section(begin + 0.01)
            done = (begin + 0.01) % self.lap - 0.01 - section.begins
            run = min(section.length - done, end - begin)
            pieces = ceil(run / 18) if section.curve else 1
            yield from (begin + run * piece / pieces for piece in range(pieces))
            begin += run
        yield end

    def outline(self, space: int, inset: float = 0) -> list[complex]:
        begin, end = self.span(space)
        begin, end, half = begin + inset, end - inset, HALF_WIDTH - inset
        return self.line(begin, end, half) + self.line(begin, end, -half)[::-1]

    def marker_side(self, space: int) -> int:
        """Return the side with more room: the infield on a straight, and the outside of a bend."""
        return 1 if self.section(self.middle(space)).curve < 0 else -1
