"""Between the table's hundredths of an inch and the board's own units."""

from cmath import phase
from collections.abc import Sequence
from math import degrees

from pacenote.games.cirque.course import Circuit
from pacenote.games.cirque.drawing.pen import SCALE, clamped, spot, toward
from pacenote.games.cirque.pose import INCH, Pose
from pacenote.kit import svg
from pacenote.kit.web.table import Point


def nose(pose: Pose) -> complex:
    return complex(pose.x, pose.y)


def table_place(inches: Sequence[float]) -> complex:
    """Convert a place as a course gives it."""
    return complex(*inches) * INCH


def kept_on_table(circuit: Circuit, place: complex) -> complex:
    return clamped(place, 0j, table_place((circuit.width, circuit.depth)))


def along(heading: float, length: float = 1) -> complex:
    return toward(heading) * length


def bearing(way: complex) -> int:
    return round(degrees(phase(way)) + 90) % 360


def on_board(place: complex) -> Point:
    return svg.point(spot(place.real / INCH, place.imag / INCH))


def on_table(point: Point) -> complex:
    return (complex(*point) - spot(0, 0)) * INCH / SCALE


def stance(pose: Pose) -> tuple[float, float, float]:
    return (*on_board(nose(pose)), pose.heading)


def anchor(place: complex) -> str:
    """Write a place as path data, a `translate` and a grip's `data-at` all take it."""
    return "{:g} {:g}".format(*on_board(place))


def transform(pose: Pose) -> str:
    return f"translate({anchor(nose(pose))}) rotate({pose.heading})"
