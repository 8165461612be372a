"""A course's terrain, with each piece covering those before it (rule 1.5)."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from pacenote.games.cirque.course import Area, Circuit
from pacenote.games.cirque.table.edges import (
    EDGE,
    TERRAIN,
    Run,
    Spot,
    crossings,
    encloses,
    near,
    run_through,
    runs_round,
)

_FINEST = 0.001
"""Overlays snap to this, so that two outlines along one line leave no sliver between them."""
_HAIR = 0.000137
"""Patches grow by this, so that a nose on a boundary is plainly inside."""


def polygons(shape: BaseGeometry) -> list[Polygon]:
    return [p for p in shapely.get_parts(shape) if isinstance(p, Polygon) and not p.is_empty]


def rings(shape: BaseGeometry) -> Iterator[list[Spot]]:
    for ring in shapely.get_rings(polygons(shape) or [Polygon()]):
        yield [(x, y) for x, y in shapely.get_coordinates(ring).tolist()]


def outline_runs(shape: BaseGeometry) -> tuple[Run, ...]:
    return tuple(run for ring in rings(shape) for run in runs_round(ring, TERRAIN))


class Patches:
    """This is all the ground of one kind, as a nose crosses it."""

    def __init__(self, shape: BaseGeometry) -> None:
        self._patches = tuple(
            Run(*patch.bounds, tuple(e for run in outline_runs(patch) for e in run.edges), TERRAIN)
            for patch in polygons(shape.buffer(_HAIR, join_style="mitre"))
        )

    def hold(self, x: float, y: float) -> bool:
        return encloses(near(self._patches, x, y, x, y, 0), x, y)

    def along(self, x: float, y: float, dx: float, dy: float) -> list[tuple[float, float]]:
        """Return the stretches inside, as parts of the step. The first may begin below 0."""
        if not (patches := near(self._patches, x, y, x + dx, y + dy, 0)):
            return []
        met = sorted(crossings(patches, x, y, dx, dy))
        return [(a, b) for a, b in zip(met[::2], met[1::2], strict=True) if b > 0 and a < 1]


class Ground:
    def __init__(self, circuit: Circuit) -> None:
        self.circuit = circuit
        width, depth = circuit.width, circuit.depth
        self.table = shapely.box(0, 0, width, depth)
        self.impassable = self.painted(lambda area: area.kind == "impassable")
        self.walls = outline_runs(self.impassable)
        corners = [(0, 0), (width, 0), (width, depth), (0, depth), (0, 0)]
        self.edges = tuple(run_through(corners[side : side + 2], EDGE) for side in range(4))
        self.bounds = self.edges + self.walls

    @cached_property
    def rough(self) -> Patches:
        return Patches(self.painted(lambda area: area.kind == "rough"))

    @cached_property
    def treacherous(self) -> Patches:
        return Patches(self.painted(lambda area: area.kind == "treacherous"))

    @cached_property
    def tall(self) -> BaseGeometry:
        return self.painted(lambda area: area.tall)

    def painted(self, wanted: Callable[[Area], bool]) -> BaseGeometry:
        terrain = self.circuit.terrain
        shapes = [Polygon(area.outline) for area in terrain]
        shown = []
        for index, area in enumerate(terrain):
            if wanted(area):
                shape: BaseGeometry = shapes[index]
                for later, cover in zip(terrain[index + 1 :], shapes[index + 1 :], strict=True):
                    if not wanted(later) and cover.intersects(shape):
                        left = shape.difference(cover, grid_size=_FINEST)
                        shape = shapely.MultiPolygon(polygons(left))
                shown.append(shape)
        return shapely.MultiPolygon(polygons(shapely.union_all(shown, grid_size=_FINEST)))


@lru_cache(maxsize=16)
def ground_of(circuit: Circuit) -> Ground:
    return Ground(circuit)
