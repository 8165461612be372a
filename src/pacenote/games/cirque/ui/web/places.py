"""Between the table's hundredths of an inch and the board's own units."""

from cmath import phase, rect
from collections.abc import Sequence
from math import degrees, radians

from pacenote.games.cirque.drawing import SCALE, spot
from pacenote.games.cirque.pose import INCH, Pose
from pacenote.kit.web.table import Point


def nose(pose: Pose) -> complex:
    return complex(pose.x, pose.y)


def table_place(inches: Sequence[float]) -> complex:
    """Convert a place as a course gives it."""
    return complex(*inches) * INCH


def along(heading: float, length: float = 1) -> complex:
    return rect(length, radians(heading - 90))


def bearing(way: complex) -> int:
    return round(degrees(phase(way)) + 90) % 360


def on_board(place: complex) -> Point:
    at = spot(place.real / INCH, place.imag / INCH)
    return round(at.real, 1), round(at.imag, 1)


def on_table(point: Point) -> complex:
    return (complex(*point) - spot(0, 0)) * INCH / SCALE


def stance(pose: Pose) -> tuple[float, float, float]:
    return (*on_board(nose(pose)), pose.heading)


def anchor(place: complex) -> str:
    """Write a place as path data, a `translate` and a grip's `data-at` all take it."""
    return "{:g} {:g}".format(*on_board(place))


def transform(pose: Pose) -> str:
    return f"translate({anchor(nose(pose))}) rotate({pose.heading})"
