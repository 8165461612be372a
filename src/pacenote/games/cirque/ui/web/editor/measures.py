"""Places on the table as complex inches, and as the board and the file have them."""

from cmath import phase
from collections.abc import Iterable, Sequence
from math import degrees

from pacenote.core.errors import BadInput, Keys
from pacenote.games.cirque.course import Circuit, Line, Referee, Spoiler
from pacenote.games.cirque.drawing.pen import SCALE, clamped, spot, toward
from pacenote.kit.editor.interface import Edit
from pacenote.kit.geometry import bounds

GRAIN = 0.5
"""What is placed by hand snaps to so many inches."""
_OVERHANG = 1.5
"""What is off the table is shown so far on to the frame."""


def place(point: Sequence[float]) -> complex:
    return complex(point[0], point[1])


def flags(line: Line) -> list[complex]:
    """Return the places of its left and right flags."""
    reach = toward(line.heading + 90) * line.width / 2
    return [place(line.at) - reach, place(line.at) + reach]


def pointed(edit: Edit, least: int = 1) -> list[complex]:
    if len(edit.points) < least:
        raise BadInput("that needs more places on the table", "Point at the board")
    return [(point - spot(0, 0)) / SCALE for point in edit.points]


def snapped(at: complex) -> complex:
    return complex(round(at.real / GRAIN), round(at.imag / GRAIN)) * GRAIN


def held(circuit: Circuit, at: complex, over: float = 0) -> complex:
    """Return the nearest place on the table."""
    overhang = complex(over, over)
    return clamped(at, -overhang, complex(circuit.width, circuit.depth) + overhang)


def is_off(circuit: Circuit, at: complex) -> bool:
    return abs(held(circuit, at) - at) > 0.004


def written(circuit: Circuit, at: complex) -> list[float]:
    at = held(circuit, at)
    return [round(at.real, 2), round(at.imag, 2)]


def on_board(at: complex) -> complex:
    return spot(at.real, at.imag)


def shown(circuit: Circuit, at: complex) -> complex:
    """Return a point on the board, where it can be reached even if it is off the table."""
    return on_board(held(circuit, at, _OVERHANG))


def heading_of(way: complex) -> int:
    return round((degrees(phase(way)) + 90) / 5) * 5 % 360


def middle(places: Iterable[complex]) -> complex:
    return sum(bounds(places)) / 2


def shift_within(circuit: Circuit, places: Iterable[complex], by: complex) -> complex:
    """Return as much of a shift as keeps them on the table, or more to bring them back."""
    near, far = bounds(places)
    return held(circuit, near + held(circuit, far + by) - far) - near


def people(circuit: Circuit) -> list[tuple[Keys, Referee | Spoiler]]:
    groups = "referees", "spoilers"
    return [((group, n), who) for group in groups for n, who in enumerate(getattr(circuit, group))]


def vacant(circuit: Circuit) -> complex:
    """Return the place furthest from all else, for what is added without pointing."""
    groups = (circuit.start, *circuit.lap), circuit.referees, circuit.spoilers
    taken = [place(thing.at) for group in groups for thing in group]
    for area in circuit.terrain:
        taken += [middle(map(place, area.outline)), *map(place, area.outline[::4])]
    across, down = range(12, circuit.width - 11, 6), range(12, circuit.depth - 11, 6)
    spots = (complex(x, y) for x in across for y in down)
    return max(spots, key=lambda at: min(abs(at - other) for other in taken))
