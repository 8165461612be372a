"""The laid road as a strip with a width, in the board's coordinates."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from math import ceil, pi, sin

from pacenote.games.rallyman.drawing.layout import Layout, lay_out
from pacenote.games.rallyman.drawing.pieces import Shape, along
from pacenote.games.rallyman.road import Road, Space
from pacenote.kit.geometry import bounds

LEFT, RIGHT = -1, 1
WIDE, NARROW, TRACK = 26.0, 15.0, 13.0
"""These are half the width of a road, of a narrow road and of a shortcut."""

_SLIDE_EDGE = 39.0
_TAPER, _FLARE = 14.0, 34.0
_TRACK_DEPTH = 66.0
_MARGIN = 185.0
_SMALLEST = 900 + 560j


@dataclass(frozen=True)
class Stretch:
    """A stretch is one place. A point on it is a distance along it and an offset to the right."""

    space: Space
    shape: Shape
    origin: complex
    heading: complex
    halves: tuple[float, float, float]
    """These are half the road's width where the place begins, along it, and where it ends."""
    grain: float
    """This is how far apart the points of a curve are drawn."""

    @cached_property
    def length(self) -> float:
        return sum(arc.length for arc in self.shape)

    @cached_property
    def middle(self) -> float:
        """At a corner, this is the apex."""
        if not self.space.corner:
            return self.length / 2
        return (self.shape[0].length + self.length - self.shape[-1].length) / 2

    @property
    def inward(self) -> int:
        return RIGHT if self.space.part.corner == "right" else LEFT

    def point(self, distance: float, offset: float = 0) -> complex:
        point, heading = along(self.shape, distance)
        return self.origin + self.heading * (point + heading * 1j * offset)

    def ahead(self, distance: float) -> complex:
        return self.heading * along(self.shape, distance)[1]

    def edge(self, distance: float, side: int) -> float:
        """Return the offset of one edge of the road."""
        first, half, last = self.halves
        end = first if distance < self.length / 2 else last
        inset = max(0, min(distance, self.length - distance))
        edge = end + (half - end) * sin(min(1, inset / _TAPER) * pi / 2)
        if self.space.corner and self.space.corner.slide and side != self.inward:
            edge += (_SLIDE_EDGE - half) * sin(min(1, inset / _FLARE) * pi / 2) ** 2
        return side * edge

    def across(self, distance: float, share: float) -> complex:
        """Return the point at a share of the width: -1 is the left edge and 1 the right."""
        left, right = self.edge(distance, LEFT), self.edge(distance, RIGHT)
        return self.point(distance, left + (right - left) * (share + 1) / 2)

    def beside(self, distance: float, side: int, gap: float = 0) -> complex:
        return self.point(distance, self.edge(distance, side) + side * gap)

    def steps(self, first: float = 0, last: float | None = None) -> list[float]:
        """Return distances close enough together for a line through them to look smooth."""
        last = self.length if last is None else last
        step = self.grain * (1 if self.space.corner else 2.5 if len(set(self.halves)) == 1 else 0.6)
        count = max(1, ceil((last - first) / step))
        return [first + (last - first) * n / count for n in range(count + 1)]

    def rungs(self, first: float, last: float) -> list[tuple[complex, complex]]:
        """Return the left and right edges of the road at each step."""
        rungs = []
        for distance in self.steps(first, last):
            point, heading = along(self.shape, distance)
            centre, right = self.origin + self.heading * point, self.heading * heading * 1j
            offsets = self.edge(distance, LEFT), self.edge(distance, RIGHT)
            rungs.append((centre + right * offsets[0], centre + right * offsets[1]))
        return rungs

    @cached_property
    def ladder(self) -> list[tuple[complex, complex]]:
        return self.rungs(0, self.length)

    def line(self, share: float, span: tuple[float, float] | None = None) -> list[complex]:
        """Return a line along the place, or a span of it, at a share of the width."""
        rungs = self.rungs(*span) if span else self.ladder
        return [left + (right - left) * (share + 1) / 2 for left, right in rungs]

    def side(self, side: int, gap: float) -> list[complex]:
        """Return a line along the place, a gap beyond one edge."""
        rungs = (rung[::side] for rung in self.ladder)
        return [near + (near - far) * gap / abs(near - far) for far, near in rungs]

    def off_road(self, point: complex, gap: float) -> bool:
        """Say whether a point on the inside of a corner is more than a gap from the tarmac."""
        return min([abs(point - centre) for centre in self._centres]) > max(self.halves) + gap

    @cached_property
    def _centres(self) -> list[complex]:
        return [self.point(distance) for distance in self.steps(*self.turning)]

    @cached_property
    def slides(self) -> list[tuple[float, float]]:
        """Return where each slide space begins and ends. They are equally long in their lane."""
        count = len(self.space.corner.slide) if self.space.corner else 0
        if not count:
            return []
        arcs = [(n, arc) for n, arc in enumerate(self.shape) if arc.length]
        lane = [arc.length + abs(arc.turn) * 20 * (1 if n == 2 else -1) for n, arc in arcs]
        cuts = []
        for n in range(count + 1):
            left, distance = sum(lane) * n / count, 0.0
            for (_, arc), length in zip(arcs, lane, strict=True):
                distance += arc.length * min(1, max(0, left / length))
                left -= length
            cuts.append(distance)
        return list(pairwise(cuts))

    @property
    def turning(self) -> tuple[float, float]:
        """Return where a corner's own turn, with its legs, begins and ends."""
        return self.shape[0].length, self.length - self.shape[-1].length

    @cached_property
    def track(self) -> list[complex]:
        """Return the shortcut's centre line, if there is one. A car stands at its middle point."""
        if not self.space.corner or self.space.corner.shortcut is None:
            return []
        first, last = self.turning
        a, b = (self.point(d, self.inward * (self.halves[1] - 15)) for d in (first + 6, last - 6))
        pull = 2 * self.point(self.middle, self.inward * _TRACK_DEPTH) - (a + b) / 2
        shares = [n / 24 for n in range(25)]
        return [a * (1 - t) ** 2 + 2 * pull * t * (1 - t) + b * t**2 for t in shares]


@dataclass(frozen=True, slots=True, eq=False)
class Ribbon:
    road: Road
    stretches: tuple[Stretch, ...]
    """There is one for each of `Road.places`."""
    width: float
    height: float


@lru_cache(maxsize=32)
def ribbon_of(road: Road) -> Ribbon:
    return unrolled(road, lay_out(road))


def unrolled(road: Road, layout: Layout) -> Ribbon:
    """Return the road in the middle of a board that is big enough for it."""
    # A slide needs a lane of its own, and a corner holds one car however wide it is.
    halves = [NARROW if each.part.narrow and not each.part.slide else WIDE for each in road.places]
    halves[0] = halves[-1] = WIDE
    grain = 8.0 if len(road.spaces) < 1500 else 16.0
    stretches = []
    origin, heading = 0j, layout.heading
    for n, (space, shape) in enumerate(zip(road.places, layout.shapes, strict=True)):
        half, before, after = halves[n], halves[max(0, n - 1)], halves[min(n + 1, road.length + 1)]
        widths = (before + half) / 2, half, (half + after) / 2
        stretch = Stretch(space, shape, origin, heading, widths, grain)
        stretches.append(stretch)
        origin, heading = stretch.point(stretch.length), stretch.ahead(stretch.length)

    points = [each.point(each.length * n / 4) for each in stretches for n in range(5)]
    least, most = bounds(points)
    extent = most - least + 2 * _MARGIN * (1 + 1j)
    height = round(max(extent.imag, _SMALLEST.imag))
    width = round(max(extent.real, _SMALLEST.real, height * 1.15))
    shift = (complex(width, height) - most - least) / 2
    moved = tuple(replace(each, origin=each.origin + shift) for each in stretches)
    return Ribbon(road, moved, width, height)
