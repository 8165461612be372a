"""Shapely's shapes as path data, and places to decorate within them."""

from collections.abc import Iterator
from math import sqrt
from random import Random
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from pacenote.kit import svg

MOST_SCATTERED = 500


class Axis(NamedTuple):
    """This is the smallest rectangle round a shape."""

    centre: complex
    along: complex
    length: float
    breadth: float

    def at(self, along: float, across: float) -> complex:
        return self.centre + self.along * complex(along, across)

    def strip(self, start: float, end: float, near: float, far: float) -> Polygon:
        corners = (start, near), (end, near), (end, far), (start, far)
        return polygon([self.at(*corner) for corner in corners])

    def rail(self, across: float) -> LineString:
        return polyline(self.at(-self.length / 2, across), self.at(self.length / 2, across))

    def rungs(self, step: float) -> BaseGeometry:
        count = max(round(self.length / step), 1)
        places = (self.length * (n / count - 0.5) for n in range(1, count))
        return shapely.union_all(
            [polyline(self.at(x, -self.breadth), self.at(x, self.breadth)) for x in places]
        )


def polygon(points: list[complex]) -> Polygon:
    return Polygon([(point.real, point.imag) for point in points])


def polyline(*points: complex) -> LineString:
    return LineString([(point.real, point.imag) for point in points])


def rectangle(near: complex, far: complex) -> Polygon:
    return shapely.box(near.real, near.imag, far.real, far.imag)


def corners(shape: BaseGeometry) -> list[complex]:
    return [complex(x, y) for x, y in shapely.get_coordinates(shape)]


def pieces(shape: BaseGeometry) -> Iterator[Polygon]:
    for part in shapely.get_parts(shapely.get_parts(shape)):
        if isinstance(part, Polygon) and part.area > 1:
            yield part


def area_data(shape: BaseGeometry) -> str:
    oriented = [shapely.orient_polygons(piece) for piece in pieces(shape)]
    rings = shapely.get_rings(oriented or Polygon())
    return "".join(svg.polygon(corners(ring)[:-1]) for ring in rings)


def line_data(shape: BaseGeometry) -> str:
    return "".join(svg.line(corners(part)) for part in shapely.get_parts(shape))


def inset(shape: BaseGeometry, depth: float) -> BaseGeometry:
    return shape.buffer(-depth, quad_segs=3).simplify(0.5)


def axis(shape: BaseGeometry) -> Axis:
    a, b, c, *_ = corners(shapely.oriented_envelope(shape))
    short, long = sorted((b - a, c - b), key=abs)
    return Axis((a + c) / 2, long / abs(long), abs(long), abs(short))


def scatter(shape: BaseGeometry, step: float, rng: Random) -> list[complex]:
    """Return points about `step` apart, or further where a great area would take too many."""
    if shape.is_empty:
        return []
    step = max(step, sqrt(shape.area / MOST_SCATTERED))
    left, top, right, bottom = shape.bounds
    points = [
        complex(
            left + step * (column + row % 2 / 2 + rng.uniform(-0.3, 0.3)),
            top + step * (row * 0.87 + rng.uniform(0, 0.6)),
        )
        for row in range(int((bottom - top) / step / 0.87) + 1)
        for column in range(int((right - left) / step) + 1)
    ]
    inside = shapely.contains_xy(shape, [p.real for p in points], [p.imag for p in points])
    return [point for point, within in zip(points, inside, strict=True) if within]


def along_edge(shape: BaseGeometry, step: float) -> list[complex]:
    points = []
    for piece in pieces(shape):
        count = min(max(round(piece.exterior.length / step), 1), MOST_SCATTERED)
        for n in range(count):
            points += corners(piece.exterior.interpolate(n / count, normalized=True))
    return points
