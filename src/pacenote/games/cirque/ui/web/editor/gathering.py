"""Bringing back whatever is off the table, as when it has been made smaller."""

from collections.abc import Iterator

import shapely

from pacenote.core.errors import Keys
from pacenote.games.cirque.course import Circuit
from pacenote.games.cirque.course_check import crossing, lines_of
from pacenote.games.cirque.drawing import shapes
from pacenote.games.cirque.ui.web.editor import measures, shaping
from pacenote.games.cirque.ui.web.editor.measures import GRAIN, is_off, place, written
from pacenote.kit.editor.interface import Edit
from pacenote.kit.editor.state import EditorState


def strays(circuit: Circuit) -> Iterator[tuple[Keys, list[complex]]]:
    """Yield each with the places that must be on the table."""
    things = {keys: measures.flags(line) for _, keys, line in lines_of(circuit)}
    things |= {keys: [place(who.at)] for keys, who in measures.people(circuit)}
    for index, area in enumerate(circuit.terrain):
        things["terrain", index] = [place(corner) for corner in area.outline]
    return (each for each in things.items() if any(is_off(circuit, at) for at in each[1]))


def gather(editing: EditorState[Circuit], edit: Edit) -> Keys:
    """Terrain is cut at the edge where that leaves one piece, and all else is moved."""
    circuit = editing.layout
    for keys, places in strays(circuit):
        if keys[0] == "terrain":
            shaping.reshape(editing, keys, _trimmed(circuit, int(keys[1]), places))
        else:
            by = measures.shift_within(circuit, places, 0)
            # With a little to spare, so that rounding leaves no flag over the edge.
            by += complex(*(GRAIN * ((n > 1e-6) - (n < -1e-6)) for n in (by.real, by.imag)))
            editing.draft.put((*keys, "at"), written(circuit, measures.middle(places) + by))
    return editing.picked


def _trimmed(circuit: Circuit, index: int, corners: list[complex]) -> list[complex]:
    if not crossing(circuit.terrain[index]):
        table = shapely.box(0, 0, circuit.width, circuit.depth)
        if len(left := list(shapes.pieces(shapes.polygon(corners) & table))) == 1:
            return shapes.corners(left[0].exterior)[:-1]
    by = measures.shift_within(circuit, corners, 0)
    return [corner + by for corner in corners]
