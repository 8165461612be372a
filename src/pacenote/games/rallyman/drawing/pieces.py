"""The shapes that a road is built from, as in a box of slot-car track.

Points and directions are complex numbers, with y downwards, so a positive turn is to the right.
"""

from cmath import rect
from dataclasses import dataclass
from functools import cache
from math import ceil, cos, radians, sin
from typing import NamedTuple

from pacenote.games.rallyman.road import Corner, Space

SPACE = 60.0
APRON = 130.0
PROBE_STEP = 40.0

RADIUS = {1: 58.0, 2: 72.0, 3: 95.0, 4: 135.0, 5: 190.0}
ANGLES = {1: (165, 150, 135), 2: (118, 104, 92), 3: (88, 78, 68), 4: (64, 55, 47), 5: (42, 36, 30)}
BENDS = (0, 3, -3, 6, -6, 9, -9, 12, -12)
"""These are degrees that a straight may turn in one space."""

_SLIDE_SPACE = 46.0
_SWING_RADIUS = 90.0
_SWINGS = ((45, 0), (0, 45), (45, 45), (65, 65), (85, 85), (100, 100))


class Arc(NamedTuple):
    length: float
    turn: float = 0.0


Shape = tuple[Arc, ...]
"""A shape is one place's centre line. A corner's is a swing, a leg, a turn, a leg and a swing."""


@dataclass(frozen=True, slots=True)
class Piece:
    """A piece is one or more places, from the origin along +x."""

    shapes: tuple[Shape, ...]
    ugliness: float
    length: float
    end: complex
    heading: complex
    probes: tuple[tuple[float, complex], ...]
    """These are distances along the piece and their points, at most `PROBE_STEP` apart."""


def along(shape: Shape, distance: float) -> tuple[complex, complex]:
    """Return the point and the heading at a distance along a shape."""
    point, heading = 0j, 1 + 0j
    for length, turn in shape:
        run = min(distance, length)
        if run <= 0:
            continue
        if turn:
            turned = rect(1, turn * run / length)
            point += heading * (turned - 1) * -1j * length / turn
            heading *= turned
        else:
            point += heading * run
        distance -= run
    return point, heading


def _piece(shapes: tuple[Shape, ...], ugliness: float) -> Piece:
    arcs = tuple(arc for shape in shapes for arc in shape)
    length = sum(arc.length for arc in arcs)
    count = ceil(length / PROBE_STEP)
    distances = [length * n / count for n in range(count + 1)]
    probes = tuple((distance, along(arcs, distance)[0]) for distance in distances)
    return Piece(shapes, ugliness, length, *along(arcs, length), probes)


@cache
def apron() -> Piece:
    return _piece(((Arc(APRON),),), 0)


@cache
def straights(spaces: int, liked: int) -> tuple[Piece, ...]:
    """Return ways to lay a few straight spaces, where a bend of `liked` looks best."""
    return tuple(
        _piece(
            ((Arc(SPACE, radians(bend)),),) * spaces,
            spaces * (((bend - liked) / 16) ** 2 + (abs(bend) / 15) ** 4),
        )
        for bend in BENDS
    )


def corners(corner: Corner) -> tuple[Piece, ...]:
    """Return ways to lay a corner. Those that swing wide first let a run of like corners unwind."""
    return _corners(*_traits(corner))


def level_piece(space: Space) -> Piece:
    """Return a place that ends on its first heading, and never strays 60 degrees from it."""
    if not space.corner:
        return apron() if space.kind in ("start", "finish") else straights(1, 0)[0]
    angle = min(120, ANGLES[space.corner.inside_note][0])
    return _piece((_corner(*_traits(space.corner), angle, angle / 2, angle / 2),), 0)


def _traits(corner: Corner) -> tuple[int, int, int, bool]:
    side = 1 if corner.turns == "right" else -1
    return side, corner.inside_note, len(corner.slide), corner.shortcut is not None


@cache
def _corners(side: int, note: int, slides: int, shortcut: bool) -> tuple[Piece, ...]:
    ways = [(angle, 0, 0, 0.25 * rank) for rank, angle in enumerate(ANGLES[note])]
    ways += [
        (angle, before, after, 7 + (before + after) / 12)
        for angle in ANGLES[note][::2]
        for before, after in _SWINGS
        if before + after < angle + 70
    ]
    return tuple(
        _piece((_corner(side, note, slides, shortcut, angle, before, after),), ugliness)
        for angle, before, after, ugliness in ways
    )


def _corner(
    side: int, note: int, slides: int, shortcut: bool, angle: float, before: float, after: float
) -> Shape:
    radius, turn = max(RADIUS[note], 66 * shortcut), radians(angle)
    leg = max(10.0, (slides * _SLIDE_SPACE - (radius + 16) * turn) / 2)
    if shortcut:
        # The legs must open far enough for a track and an island to fit between them.
        wanted = (54 - radius * (1 - cos(turn / 2))) / sin(turn / 2)
        leg = max(leg, 40.0, min(70.0, wanted))
    first, last = (Arc(_SWING_RADIUS * radians(a), -side * radians(a)) for a in (before, after))
    return first, Arc(leg), Arc(radius * turn, side * turn), Arc(leg), last
