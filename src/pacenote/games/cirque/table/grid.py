"""The starting grid (rule 1.3)."""

from collections.abc import Iterator, Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from pacenote.games.cirque.pose import INCH, Pose
from pacenote.games.cirque.rows import SPACING, breadth, rows_of
from pacenote.games.cirque.table.body import Body, nose, outline
from pacenote.games.cirque.table.edges import Run
from pacenote.games.cirque.table.gates import Gate
from pacenote.games.cirque.table.ground import Ground
from pacenote.games.cirque.table.places import nearest_free, settled
from pacenote.games.cirque.table.sweep import seen_from, touched
from pacenote.games.cirque.table.ways import drivable, meeting

_TOES = 0.1
"""The front row stands so far from the line."""
_FAR = 1000

Size = tuple[float, float]
"""This is a width and a length."""


def lined_up(ground: Ground, sizes: Sequence[Size], there: Sequence[Run]) -> list[Pose | None]:
    """Return a place behind the starting line for each, or None where there is no room."""
    paddock = _paddock(ground)
    slots = list(_slots(ground, sizes))
    poses: list[Pose | None] = [None] * len(sizes)
    models = list(there)
    # Those whose slots are free go first, so that one blocked slot does not upset all the rest.
    for index, (slot, (width, length)) in enumerate(zip(slots, sizes, strict=True)):
        seen = seen_from(there, *nose(slot), slot.heading, width / 2 + SPACING)
        if (
            Body(ground, width, length, there, aloft=False).fits(slot)
            and touched(seen, width / 2, length, SPACING - 0.03) is None
            and shapely.intersects_xy(paddock, *nose(slot))
        ):
            poses[index] = slot
            models.append(outline(slot, width, length, 0))
    for index, (slot, (width, length)) in enumerate(zip(slots, sizes, strict=True)):
        if poses[index] is None:
            body = Body(ground, width, length, models, aloft=False)
            pose = nearest_free(body, slot, paddock, SPACING) or nearest_free(body, slot, paddock)
            if pose is None:
                break
            poses[index] = pose
            models.append(outline(pose, width, length, 0))
    return poses


def _slots(ground: Ground, sizes: Sequence[Size]) -> Iterator[Pose]:
    line = ground.circuit.start
    start, back = Gate.of(line), _TOES
    for places in rows_of([width for width, _ in sizes], line.width):
        widths, lengths = zip(*(sizes[place] for place in places), strict=True)
        right = -breadth(widths) / 2
        for width in widths:
            x, y = start.spot(-back, right + width / 2)
            yield Pose(round(x * INCH), round(y * INCH), line.heading % 360)
            right += width + SPACING
        back += max(lengths) + SPACING


def _paddock(ground: Ground) -> BaseGeometry:
    """Return the ground behind the starting line from which any model can drive to it."""
    start = Gate.of(ground.circuit.start)
    sides = (-_TOES / 2, -_FAR), (-_TOES / 2, _FAR), (-_FAR, _FAR), (-_FAR, -_FAR)
    behind = shapely.Polygon([start.spot(*side) for side in sides])
    parts = meeting(drivable(ground), start)
    for line in ground.circuit.lap:
        parts = meeting(parts, Gate.of(line)) or parts
    return shapely.MultiPolygon(parts).intersection(behind)


def anywhere(
    ground: Ground, sizes: Sequence[Size], there: Sequence[Run], poses: Sequence[Pose | None]
) -> Iterator[Pose]:
    """Return the grid, with those for whom it had no room as near to the line as they fit."""
    placed = zip(poses, sizes, strict=True)
    models = [*there, *(outline(pose, *size, 0) for pose, size in placed if pose)]
    for pose, size in zip(poses, sizes, strict=True):
        if pose is None:
            pose = settled(Body(ground, *size, models, aloft=False), next(_slots(ground, [size])))
            models.append(outline(pose, *size, 0))
        yield pose
