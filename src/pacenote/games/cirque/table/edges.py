"""Shapes as runs of edges in bounding boxes, so that a move looks only at what is near.

Nothing here changes once it is built. Shapely's prepared geometries build their indexes on first
use, so they cannot be shared by bots' threads; these can.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import atan2, cos, degrees, radians, sin
from typing import NamedTuple

Spot = tuple[float, float]
Edge = tuple[float, float, float, float]

EDGE, TERRAIN = -1, -2
"""These are the owners of edges that are not a seat's."""

AHEAD: tuple[Spot, ...] = tuple(
    (round(sin(radians(heading)), 15), round(-cos(radians(heading)), 15)) for heading in range(360)
)
"""This is one inch on each heading. Its right hand is (-y, x)."""

_RUN = 6


class Run(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    edges: tuple[Edge, ...]
    owner: int


def bearing(start: Spot, end: Spot) -> float:
    return degrees(atan2(end[0] - start[0], start[1] - end[1])) % 360


def run_through(spots: Sequence[Spot], owner: int) -> Run:
    xs, ys = zip(*spots, strict=True)
    edges = tuple((*a, *b) for a, b in pairwise(spots))
    return Run(min(xs), min(ys), max(xs), max(ys), edges, owner)


def runs_round(ring: Sequence[Spot], owner: int) -> Iterator[Run]:
    for first in range(0, len(ring) - 1, _RUN):
        yield run_through(ring[first : first + _RUN + 1], owner)


def near(runs: Iterable[Run], x: float, y: float, to_x: float, to_y: float, by: float) -> list[Run]:
    """Return those that come within `by` of the box round two spots."""
    left, right = (x - by, to_x + by) if x < to_x else (to_x - by, x + by)
    top, bottom = (y - by, to_y + by) if y < to_y else (to_y - by, y + by)
    return [r for r in runs if r[0] <= right and r[2] >= left and r[1] <= bottom and r[3] >= top]


def encloses(runs: Iterable[Run], x: float, y: float) -> bool:
    """Say whether a spot is inside the rings that these runs make up."""
    inside = False
    for run in runs:
        if run[1] <= y <= run[3] and run[2] >= x:
            for x1, y1, x2, y2 in run[4]:
                if (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1):
                    inside = not inside
    return inside


def crossings(runs: Iterable[Run], x: float, y: float, dx: float, dy: float) -> list[float]:
    """Return where edges cross the endless line through a spot, in steps of (dx, dy) from it."""
    found = []
    level = y * dx - x * dy
    for run in runs:
        for x1, y1, x2, y2 in run[4]:
            v1, v2 = y1 * dx - x1 * dy - level, y2 * dx - x2 * dy - level
            if (v1 > 0) != (v2 > 0):
                part = v1 / (v1 - v2)
                along = (x1 + (x2 - x1) * part - x) * dx + (y1 + (y2 - y1) * part - y) * dy
                found.append(along / (dx * dx + dy * dy))
    return found


def cut(runs: Iterable[Run], x: float, y: float, to_x: float, to_y: float) -> bool:
    """Say whether any edge lies between two spots."""
    met = crossings(near(runs, x, y, to_x, to_y, 0), x, y, to_x - x, to_y - y)
    return any(0 <= part <= 1 for part in met)


def nearest_on(edge: Edge, x: float, y: float) -> Spot:
    x1, y1, x2, y2 = edge
    dx, dy = x2 - x1, y2 - y1
    part = ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy or 1)
    part = 0 if part < 0 else 1 if part > 1 else part
    return x1 + dx * part, y1 + dy * part
