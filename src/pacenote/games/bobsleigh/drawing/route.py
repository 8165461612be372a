"""The ice traverses down the mountain, between corners that turn right round.

Points are complex numbers, with y downwards. The route is laid out heading right, and then
mirrored, so that the start is clear of the standings at the top left of the screen.
"""

from cmath import rect
from dataclasses import dataclass
from math import radians

from pacenote.games.bobsleigh.course import Kind
from pacenote.kit.geometry import bounds, heading_at

STEP = 8.0
"""The route's points are this far apart."""
HALF_WIDTH = 27.0

Shape = tuple[tuple[float, float], ...]
"""An arc is degrees turned downhill and a radius, and a straight is 0 and a length."""

_SLOPE = 4.0
_ON_A_TRAVERSE: dict[Kind, Shape] = {
    "standard": ((-55, 75), (110, 75), (-55, 75)),
    "easy": ((28, 150), (-56, 170), (28, 150)),
    "low": ((72, 55), (-144, 66), (72, 55)),
    "high": ((-80, 52), (160, 72), (-80, 52)),
    "combination": ((-72, 46), (144, 46), (0, 67), (-144, 46), (72, 46)),
    "slingshot": ((-118, 42), (236, 54), (-118, 42)),
}
_TURNING_BACK: dict[Kind, Shape] = {
    "standard": ((55, 200), (62, 78), (55, 200)),
    "easy": ((172, 142),),
    "low": ((72, 75), (100, 190)),
    "high": ((172, 136),),
    "combination": ((148, 52), (-124, 46), (148, 52)),
    "slingshot": ((100, 185), (72, 66)),
}
_ROOM_FOR_A_CORNER = 400.0
_RUN_UP = 300.0
_MARGIN, _TOP, _BOTTOM = 140.0, 305.0, 185.0


@dataclass(frozen=True)
class Bend:
    """This is a corner's place on the route, as indices of its points."""

    kind: Kind
    entry: int
    exit: int
    side: int
    """It is 1 if its outside is to the right of the way down, and else -1."""

    @property
    def apex(self) -> int:
        return (self.entry + self.exit) // 2


@dataclass(frozen=True)
class Route:
    points: tuple[complex, ...]
    bends: tuple[Bend, ...]
    start: int
    finish: int
    size: complex

    def heading(self, index: int) -> complex:
        return heading_at(self.points, index)

    def beside(self, index: int, right: float) -> complex:
        return self.points[index] + self.heading(index) * 1j * right


class _Pen:
    def __init__(self) -> None:
        self.points = [0j]
        self.bearing = _SLOPE

    def follow(self, shape: Shape, downhill: int = 1) -> None:
        for turn, size in shape:
            length = radians(abs(turn)) * size if turn else size
            steps = max(1, round(length / STEP))
            for _ in range(steps):
                self.bearing += downhill * turn / steps / 2
                self.points.append(self.points[-1] + rect(length / steps, radians(self.bearing)))
                self.bearing += downhill * turn / steps / 2

    def straight(self, length: float) -> None:
        self.follow(((0, length),))

    def bend(self, kind: Kind, shape: Shape, downhill: int) -> Bend:
        entry = len(self.points) - 1
        self.follow(shape, downhill)
        main_turn = max(shape, key=lambda arc: abs(arc[0]))[0] * downhill
        return Bend(kind, entry, len(self.points) - 1, 1 if main_turn > 0 else -1)


def _span(shape: Shape) -> float:
    pen = _Pen()
    pen.follow(shape)
    return abs(pen.points[-1])


def lay_out(kinds: tuple[Kind, ...]) -> Route:
    rows = min(1 + len(kinds) // 3, 4)
    each, extra = divmod(len(kinds) - rows + 1, rows)
    counts = [each + (row < extra) for row in range(rows)]
    width = _ROOM_FOR_A_CORNER * 2 + 220 * max(counts[0] - 2, 0)
    pen, bends, coming = _Pen(), [], iter(kinds)
    pen.straight(_RUN_UP)
    start = len(pen.points) - 1
    for row, count in enumerate(counts):
        downhill = -1 if row % 2 else 1
        along = [next(coming) for _ in range(count)]
        slack = (width - sum(_span(_ON_A_TRAVERSE[kind]) for kind in along)) / (count + 1)
        for kind in along:
            pen.straight(slack)
            bends.append(pen.bend(kind, _ON_A_TRAVERSE[kind], downhill))
        pen.straight(slack)
        if row < rows - 1:
            kind = next(coming)
            bends.append(pen.bend(kind, _TURNING_BACK[kind], downhill))
    finish = len(pen.points) - 1
    pen.straight(_RUN_UP)
    least, most = bounds(pen.points)
    right, top = most.real + _MARGIN, _TOP - least.imag
    points = tuple(complex(right - p.real, p.imag + top) for p in pen.points)
    size = complex(round(right - least.real + _MARGIN), round(max(most.imag, 250) + top + _BOTTOM))
    return Route(points, tuple(bends), start, finish, size)
