"""The nearest free place (rule 1.1), and how far a model can be carried or blown."""

from math import dist, hypot, inf

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from pacenote.core.errors import IllegalMove
from pacenote.games.cirque.pose import INCH, Pose
from pacenote.games.cirque.table.body import Body, corners, nose, on_the_grain, turned
from pacenote.games.cirque.table.edges import AHEAD, crossings, encloses, near
from pacenote.games.cirque.table.ground import polygons

_SPARE = 0.02
"""This is room for rounding."""
_CLOSE_BY = (4, 12)
"""A place within these inches is looked for on the near side of any wall, before one beyond it."""
_STEP = 10


class NoRoom(IllegalMove):
    pass


def settled(body: Body, pose: Pose) -> Pose:
    """Return the nearest free place, on its own heading if any has room, or else on the nearest."""
    if body.fits(pose):
        return pose
    x, y = nose(pose)
    if not body.aloft and not encloses(body.ground.walls, x, y):
        for radius in _CLOSE_BY:
            if found := _free_within(body, pose, radius, in_sight=True):
                return found
    for degrees in sorted(range(-165, 181, 15), key=abs):
        if found := nearest_free(body, turned(pose, degrees)):
            return found
    raise NoRoom("the table has no room left for this model")


def nearest_free(
    body: Body, pose: Pose, within: BaseGeometry | None = None, apart: float = 0
) -> Pose | None:
    """Return the nearest free place with its nose `within` a shape, and `apart` from others."""
    x, y = nose(pose)
    circuit = body.ground.circuit
    furthest = hypot(max(x, circuit.width - x), max(y, circuit.depth - y))
    radius = 6.0
    while not (found := _free_within(body, pose, radius, within, apart)) and radius < furthest:
        radius *= 2.5
    return found


def _free_within(
    body: Body,
    pose: Pose,
    radius: float,
    within: BaseGeometry | None = None,
    apart: float = 0,
    in_sight: bool = False,
) -> Pose | None:
    x, y = nose(pose)
    ground = body.ground
    shape = _backwards(body, pose.heading, _SPARE)
    (left, top), (right, bottom) = shape.max(axis=0), shape.min(axis=0)
    # The shape is the footprint turned about, so its far sides give the room at the near edges.
    left, top = max(left, x - radius), max(top, y - radius)
    right = min(ground.circuit.width + right, x + radius)
    bottom = min(ground.circuit.depth + bottom, y + radius)
    if left >= right or top >= bottom:
        return None
    free: BaseGeometry = shapely.box(left, top, right, bottom)
    if within is not None:
        free = shapely.MultiPolygon(polygons(free.intersection(within)))
    if not body.aloft and not free.is_empty:
        around = (*free.bounds, body.reach + apart + 1)
        walls, models = near(ground.walls, *around), near(body.models, *around)
        taken = []
        if walls:
            ends = np.array([edge for run in walls for edge in run.edges]).reshape(-1, 2, 2)
            taken += [*_grown(ends, shape), *(_shadows(ends, x, y) if in_sight else ())]
        if models:
            spots = np.array([[edge[:2] for edge in run.edges] for run in models])
            taken += list(_grown(spots, _backwards(body, pose.heading, _SPARE + apart)))
        free = free.difference(ground.impassable).difference(shapely.union_all(taken))
    here = shapely.Point(x, y)
    ways = [shapely.shortest_line(part, here).coords[0] for part in polygons(free)]
    for spot in sorted(ways, key=lambda spot: (round(dist(spot, (x, y)), 6), spot)):
        if dist(spot, (x, y)) <= radius:
            for found in on_the_grain(spot[0], spot[1], pose.heading):
                if body.fits(found):
                    return found
    return None


def _backwards(body: Body, heading: int, by: float) -> np.ndarray:
    """Return the nose's place from each corner of a footprint that is larger `by` so much."""
    spots = corners(Pose(0, 0, heading), 2 * (body.half + by), body.length + 2 * by)
    shape: np.ndarray = -(np.array(spots) + np.array(AHEAD[heading]) * by)
    return shape


def _grown(things: np.ndarray, shape: np.ndarray) -> np.ndarray:
    """Return, for each convex thing, everywhere that the nose would put the footprint on it."""
    sums = (things[:, :, None, :] + shape).reshape(len(things), -1, 2)
    return np.asarray(shapely.convex_hull(shapely.linestrings(sums)))


def _shadows(ends: np.ndarray, x: float, y: float) -> np.ndarray:
    """Return what each edge hides from a spot."""
    rays = ends - (x, y)
    rays /= np.maximum(np.hypot(rays[..., :1], rays[..., 1:]), 1e-9)
    middle = rays.sum(axis=1, keepdims=True)
    middle /= np.maximum(np.hypot(middle[..., :1], middle[..., 1:]), 1e-9)
    far = np.concatenate([rays, middle], axis=1) * 1000 + (x, y)
    outlines = shapely.linestrings(np.concatenate([ends, far], axis=1))
    hulls = np.asarray(shapely.convex_hull(outlines))
    return np.asarray(hulls[shapely.area(hulls) > 1e-6])


def carried(body: Body, start: Pose, toward: int, distance: int, facing: int) -> Pose:
    """Carry a model over others, but not impassable ground (rule 5.6). With no room, it stays."""
    x, y = nose(start)
    dx, dy = AHEAD[toward % 360]
    walls = near(body.ground.walls, x, y, x, y, distance / INCH)
    wall = min((at for at in crossings(walls, x, y, dx, dy) if at >= 0), default=inf)
    most = int(min(distance, wall * INCH))

    def at(length: int) -> Pose:
        return Pose(round(start.x + dx * length), round(start.y + dy * length), facing % 360)

    for length in (*range(most, 0, -_STEP), 0):
        if body.fits(at(length)):
            while length < most and body.fits(at(length + 1)):
                length += 1
            return at(length)
    return start


def blown(body: Body, start: Pose, toward: int, inches: int) -> Pose:
    """Blow a model downwind on its own heading, until its footprint comes to the edge."""
    dx, dy = AHEAD[toward % 360]
    circuit = body.ground.circuit
    length = float(inches)
    for x, y in corners(start, 2 * body.half, body.length):
        for place, step, size in ((x, dx, circuit.width), (y, dy, circuit.depth)):
            if step:
                length = min(length, ((size - _SPARE if step > 0 else _SPARE) - place) / step)
    length = max(length, 0) * INCH
    end = Pose(round(start.x + dx * length), round(start.y + dy * length), start.heading)
    return settled(body, end)
