"""A model's footprint among the things that it may not touch (rule 1.1)."""

from collections.abc import Sequence
from functools import lru_cache
from math import floor, hypot, inf

import shapely
from shapely import Polygon

from pacenote.games.cirque.pose import INCH, Pose
from pacenote.games.cirque.table.edges import AHEAD, Run, Spot, encloses, near, run_through
from pacenote.games.cirque.table.ground import Ground
from pacenote.games.cirque.table.sweep import APART, seen_from, swing_room, touched


def nose(pose: Pose) -> Spot:
    return pose.x / INCH, pose.y / INCH


def corners(pose: Pose, width: float, length: float) -> list[Spot]:
    x, y = nose(pose)
    dx, dy = AHEAD[pose.heading % 360]
    rx, ry = -dy * width / 2, dx * width / 2
    bx, by = x - dx * length, y - dy * length
    return [(x - rx, y - ry), (x + rx, y + ry), (bx + rx, by + ry), (bx - rx, by - ry)]


@lru_cache(maxsize=4096)
def outline(pose: Pose, width: float, length: float, seat: int) -> Run:
    spots = corners(pose, width, length)
    return run_through([*spots, spots[0]], seat)


@lru_cache(maxsize=1024)
def footprint(pose: Pose, width: float, length: float) -> Polygon:
    return shapely.Polygon(corners(pose, width, length))


def on_the_grain(x: float, y: float, heading: int) -> list[Pose]:
    """Return the four poses round a spot, the nearest first."""
    x, y = x * INCH, y * INCH
    left, top = floor(x), floor(y)
    poses = [Pose(left + i, top + j, heading) for i in (0, 1) for j in (0, 1)]
    return sorted(poses, key=lambda pose: hypot(pose.x - x, pose.y - y))


class Body:
    """This is one model, with the others that are in its way. Aloft, only the table's edge is."""

    __slots__ = ("aloft", "ground", "half", "length", "models", "reach", "things")

    def __init__(
        self, ground: Ground, width: float, length: float, models: Sequence[Run], aloft: bool
    ) -> None:
        self.ground = ground
        self.half, self.length = width / 2, length
        self.reach = hypot(self.half, length) + 3 * APART
        self.aloft = aloft
        self.models = () if aloft else tuple(models)
        self.things = ground.edges if aloft else ground.bounds + self.models

    def fits(self, pose: Pose) -> bool:
        x, y = nose(pose)
        circuit = self.ground.circuit
        return (
            0 < x < circuit.width
            and 0 < y < circuit.depth
            and self.touches(pose) is None
            and (self.aloft or not (encloses(self.ground.walls, x, y) or self._on_model(x, y)))
        )

    def _on_model(self, x: float, y: float) -> bool:
        return any(encloses([model], x, y) for model in near(self.models, x, y, x, y, 0))

    def touches(self, pose: Pose, among: Sequence[Run] | None = None) -> int | None:
        """Return the owner of an edge under the footprint. It misses a model wholly inside one."""
        x, y = nose(pose)
        dx, dy = AHEAD[pose.heading % 360]
        half, length = self.half, self.length
        things = self.things if among is None else among
        if not (runs := near(things, x, y, x - dx * length, y - dy * length, half + 3 * APART)):
            return None
        return touched(seen_from(runs, x, y, pose.heading % 360, half + APART), half, length)

    def swung(self, pose: Pose, degrees: int) -> int:
        """Return as much of a turn as there is room for."""
        x, y = nose(pose)
        if not (runs := near(self.things, x, y, x, y, self.reach)):
            return degrees
        seen = seen_from(runs, x, y, pose.heading, self.reach)
        room = swing_room(seen, self.half, self.length, degrees > 0) if seen else inf
        if room == inf:
            return degrees
        sign = 1 if degrees > 0 else -1
        for made in range(floor(min(abs(degrees), room)), 0, -1):
            if self.touches(turned(pose, sign * made), runs) is None:
                return sign * made
        return 0


def turned(pose: Pose, degrees: int) -> Pose:
    return Pose(pose.x, pose.y, (pose.heading + degrees) % 360)


def along(start: Pose, length: float) -> Pose:
    dx, dy = AHEAD[start.heading]
    step = length * INCH
    return Pose(round(start.x + dx * step), round(start.y + dy * step), start.heading)
