"""What the search reads and writes. Lengths and prices are inches."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[Any]
Ints: TypeAlias = NDArray[np.integer[Any]]
Flags: TypeAlias = NDArray[np.bool_]

ROUGH, TREACHEROUS = 1, 2
FINISHED = -100.0
"""This is the value of crossing the finish."""
NEVER = 1e9
SPENDS_ALL, RAMS = -1.0, -2.0
"""A run's `stop` is one of these, if it is not the place to brake."""

Runs = Any
"""This is an array of RUN."""


def _record(floats: str, ints: str = "") -> np.dtype[np.void]:
    return np.dtype([(name, "f8") for name in floats.split()] + [(n, "i8") for n in ints.split()])


GATE = _record("x y dx dy half")
RUN = _record(
    "x y dx dy driven room risk risk_an_inch at earlier_at value left stop end_x end_y",
    "heading spent leg under meets turns degrees earlier_degrees end_leg",
)
"""This is the last straight part of a plot.

It starts at `x`, `y` on a `leg` of the course, after so many `turns`, with so much `driven` and so
much of the roll `spent`. It has `room` before it `meets` an edge. Its best `stop` leaves `left` to
drive, which with its risks comes to its `value`.
"""


class Chart(NamedTuple):
    """This is a course as one size of conveyance finds it."""

    ground: Ints
    far: Floats
    """It gives the shortest way to the finish, by leg and point."""
    fine: float
    """This is the spacing of those points."""
    extra: Floats
    """It gives what turning and braking will add to that, by leg, point and heading."""
    coarse: float
    gates: Any
    """It holds a GATE for each leg."""
    walls: Floats
    """These are the edges of the table and of impassable ground, as x, y, x, y."""
    rough_cost: float
    width: float
    length: float
    free_turn: int


class Prices(NamedTuple):
    """A check costs a sum, and so much for each inch of the move that it may cut short."""

    easy: float
    easy_an_inch: float
    turn: float
    turn_an_inch: float
    squeeze: float
    brake: float
    ram: float
    crowding: float
    """This is the price of ending hard behind a rival."""
    drift_x: float
    drift_y: float
    foresight: float
    """This is the share of the chart's `extra` that is heeded."""
