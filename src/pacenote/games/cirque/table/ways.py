"""The shortest drivable way to a line (rule 1.4), by a visibility graph."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heapify, heappop, heappush
from math import dist, hypot
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from pacenote.games.cirque.table.edges import Edge, Spot, cut, encloses, nearest_on
from pacenote.games.cirque.table.gates import Gate
from pacenote.games.cirque.table.ground import Ground, outline_runs, polygons, rings

WIDEST = 3.0
"""No pack may describe a wider model."""
_MOST_CORNERS = 500
"""Outlines are smoothed down to this, since the graph's cost grows with its square."""
_PIECE = 120
_SLACK = 0.00737
"""A way may cut this far into a wall's margin. It is off the grain, so no nose is on the limit."""


class Way(NamedTuple):
    length: float
    spots: tuple[Spot, ...]
    """These are its corners, and last the place where it reaches the line."""


class _Goal(NamedTuple):
    pieces: tuple[Edge, ...]
    """These are the parts of the line that can be reached."""
    corners: tuple[tuple[float, float, float, float, float, float, Way], ...]
    """Each has the directions of its two sides, and the way on from it."""


def clear_of_walls(ground: Ground, by: float) -> BaseGeometry:
    """Walls are widened a piece at a time, since one long ragged outline is very slow to buffer."""
    pieces: list[BaseGeometry] = []
    for wall in polygons(ground.impassable):
        if shapely.get_num_coordinates(wall) <= _PIECE:
            pieces.append(wall)
        else:
            for ring in rings(wall):
                starts = range(0, len(ring) - 1, _PIECE)
                pieces += (LineString(ring[first : first + _PIECE + 1]) for first in starts)
    wide = shapely.buffer(pieces, by, quad_segs=2, join_style="mitre", mitre_limit=1.15)
    inner = ground.table.buffer(-by, join_style="mitre")
    return inner.difference(shapely.union_all([ground.impassable, *wide]))


@lru_cache(maxsize=16)
def drivable(ground: Ground) -> tuple[Polygon, ...]:
    """Return the separate stretches of ground on which the widest model's nose can be."""
    return tuple(polygons(clear_of_walls(ground, WIDEST / 2 + 0.05)))


def meeting(parts: Sequence[Polygon], gate: Gate) -> list[Polygon]:
    line = LineString(gate.flags())
    return [part for part in parts if part.intersects(line)]


class Ways:
    """It finds ways for a nose `clearance` from walls, which passes `inset` inside the flags."""

    def __init__(self, ground: Ground, clearance: float, inset: float) -> None:
        self._inset = inset
        exact, tolerance = clear_of_walls(ground, clearance), 0.02
        while shapely.get_num_coordinates(room := exact.simplify(tolerance)) > _MOST_CORNERS:
            if (tolerance := tolerance * 2) > 3:
                break
        self._room = shapely.orient_polygons(room)
        self._lenient = room.buffer(_SLACK, join_style="mitre")
        self._runs = outline_runs(self._lenient)
        self._corners = _corners(self._room)
        self._links = self._linked()
        self._goals: dict[Gate, _Goal] = {}

    def _linked(self) -> list[list[tuple[int, float]]]:
        """A shortest way only ever grazes a corner, so no other pair need be tried."""
        links: list[list[tuple[int, float]]] = [[] for _ in self._corners]
        if not links:
            return links
        corners = np.array(self._corners)
        x, y, ax, ay, bx, by = (column[:, None] for column in corners.T)
        dx, dy = x.T - x, y.T - y
        grazes = (ax * dy - ay * dx) * (bx * dy - by * dx) >= -1e-9
        pairs = np.argwhere(np.triu(grazes & grazes.T, 1))
        if len(pairs):
            # A copy is prepared, since no other thread may see it while it is.
            room = shapely.from_wkb(self._lenient.wkb)
            shapely.prepare(room)
            clear = shapely.covers(room, shapely.linestrings(corners[pairs, :2]))
            for a, b in pairs[clear].tolist():
                length = dist(self._corners[a][:2], self._corners[b][:2])
                links[a].append((b, length))
                links[b].append((a, length))
        return links

    def _goal(self, gate: Gate) -> _Goal:
        line = LineString(gate.flags(self._inset)).intersection(self._room)
        parts = [part.coords for part in shapely.get_parts(line) if part.length]
        pieces = tuple((*part[0], *part[-1]) for part in parts)
        queue: list[tuple[float, int, tuple[Spot, ...]]] = []
        for index, (x, y, *_) in enumerate(self._corners):
            for spot in (nearest_on(piece, x, y) for piece in pieces):
                if not cut(self._runs, x, y, *spot):
                    queue.append((dist((x, y), spot), index, (spot,)))
        heapify(queue)
        onward: dict[int, Way] = {}
        while queue:
            length, index, spots = heappop(queue)
            if index not in onward:
                way = onward[index] = Way(length, (self._corners[index][:2], *spots))
                for other, step in self._links[index]:
                    if other not in onward:
                        heappush(queue, (length + step, other, way.spots))
        return _Goal(pieces, tuple((*self._corners[i], way) for i, way in onward.items()))

    def to(self, gate: Gate, x: float, y: float) -> Way | None:
        if (goal := self._goals.get(gate)) is None:
            goal = self._goals[gate] = self._goal(gate)
        if not goal.pieces:
            return None
        out = 0.0
        if not encloses(self._runs, x, y):
            step = shapely.shortest_line(self._room, shapely.Point(x, y))
            out, (x, y) = step.length, step.coords[0]
        ends = [nearest_on(piece, x, y) for piece in goal.pieces]
        tries: list[tuple[float, tuple[Spot, ...]]] = [(dist((x, y), end), (end,)) for end in ends]
        tries.sort()
        if not cut(self._runs, x, y, *tries[0][1][0]):
            return Way(out + tries[0][0], tries[0][1])
        del tries[0]
        for at_x, at_y, ax, ay, bx, by, way in goal.corners:
            dx, dy = at_x - x, at_y - y
            a, b = ax * dy - ay * dx, bx * dy - by * dx
            if a * b >= 0 or -2 * _SLACK < a < 2 * _SLACK or -2 * _SLACK < b < 2 * _SLACK:
                tries.append((hypot(dx, dy) + way[0], way[1]))
        tries.sort()
        for length, spots in tries:
            if not cut(self._runs, x, y, *spots[0]):
                return Way(out + length, spots)
        return None


def _corners(room: BaseGeometry) -> list[tuple[float, float, float, float, float, float]]:
    """Return those that jut into the room, each with the directions of its two sides."""
    found = []
    for ring in rings(room):
        for (px, py), (x, y), (nx, ny) in zip([ring[-2], *ring], ring, ring[1:], strict=False):
            if (x - px) * (ny - y) - (y - py) * (nx - x) < 0:
                a, b = hypot(px - x, py - y), hypot(nx - x, ny - y)
                found.append((x, y, (px - x) / a, (py - y) / a, (nx - x) / b, (ny - y) / b))
    return found


@lru_cache(maxsize=64)
def ways_of(ground: Ground, clearance: float, inset: float) -> Ways:
    return Ways(ground, clearance, inset)


def straight_to(gate: Gate, x: float, y: float, inset: float) -> Way:
    left, right = gate.flags(inset)
    spot = nearest_on((*left, *right), x, y)
    return Way(dist((x, y), spot), (spot,))
