"""Edits to terrain: drawing it, and moving, turning and reshaping it."""

from cmath import rect
from collections.abc import Sequence
from math import radians, tau

import shapely

from pacenote.core.errors import BadInput, Keys, nearest, quoted
from pacenote.core.schema import convert
from pacenote.games.cirque.course import Area, Circuit
from pacenote.games.cirque.drawing import shapes
from pacenote.games.cirque.ui.web.editor import measures
from pacenote.games.cirque.ui.web.editor.measures import middle, place, pointed, snapped, written
from pacenote.games.cirque.ui.web.editor.placing import thing_at
from pacenote.games.cirque.ui.web.editor.presets import PAINTS, Paint
from pacenote.kit.editor.interface import Edit, verbs
from pacenote.kit.editor.state import EditorState
from pacenote.kit.geometry import bounds

MOST_CORNERS = 100
STRIP_WIDTH = 6
_USUAL_SIZE = 12 + 8j
_SMALLEST = 1.0
_OVAL_CORNERS = 12


def corners_of(editing: EditorState[Circuit], keys: Keys) -> list[complex]:
    return [place(corner) for corner in thing_at(editing.layout, keys, Area).outline]


def _tenths(at: complex) -> complex:
    return complex(round(at.real, 1), round(at.imag, 1))


def _outline(circuit: Circuit, corners: Sequence[complex]) -> list[list[float]]:
    kept = [written(circuit, corner) for corner in corners]
    kept = [corner for n, corner in enumerate(kept) if corner != kept[n - 1]]
    if len(kept) > MOST_CORNERS:
        problem = f"that would make {len(kept)} corners, and {MOST_CORNERS} is the most"
        raise BadInput(problem, "Use fewer, or make it of two pieces")
    if len(kept) < 3 or shapely.MultiPoint(kept).convex_hull.area < _SMALLEST / 2:
        raise BadInput("that would cover next to no ground", "Make it larger, and on the table")
    return kept


def reshape(editing: EditorState[Circuit], keys: Keys, corners: Sequence[complex]) -> Keys:
    editing.draft.put((*keys, "outline"), _outline(editing.layout, corners))
    return keys


def _figure(circuit: Circuit, shape: object, points: list[complex]) -> list[complex]:
    if shape == "outline":
        return points
    if shape == "strip":
        return _strip(circuit, points)
    near, far = bounds(points)
    if shape == "box":
        return [near, complex(far.real, near.imag), far, complex(near.real, far.imag)]
    half = (far - near) / 2
    spokes = (rect(1, tau * n / _OVAL_CORNERS) for n in range(_OVAL_CORNERS))
    return [_tenths(near + half + complex(s.real * half.real, s.imag * half.imag)) for s in spokes]


def _strip(circuit: Circuit, points: list[complex]) -> list[complex]:
    """An end at the table's edge is cut off along it, so that a river leaves no way round."""
    for end, inner in ((0, 1), (-1, -2)):
        way = points[end] - points[inner]
        further = points[end] + way / (abs(way) or 1) * STRIP_WIDTH / 3
        if way and measures.is_off(circuit, further):
            points[end] += way / abs(way) * STRIP_WIDTH
    line = shapes.polyline(*points)
    strip = line.buffer(STRIP_WIDTH / 2, cap_style="flat", join_style="mitre", mitre_limit=1.5)
    pieces = list(shapes.pieces(strip & shapely.box(0, 0, circuit.width, circuit.depth)))
    if len(pieces) > 1 or any(piece.interiors for piece in pieces):
        raise BadInput("that strip crosses itself or leaves the table", "Draw it as two pieces")
    return [_tenths(at) for piece in pieces for at in shapes.corners(piece.exterior)[:-1]]


def draw(editing: EditorState[Circuit], edit: Edit) -> Keys:
    """Add a piece like the picked one. With no points, it has a usual size and a free place."""
    circuit = editing.layout
    if edit.points:
        points = [snapped(measures.held(circuit, at)) for at in pointed(edit, 2)]
    else:
        reach = _USUAL_SIZE.real / 2 if edit.value == "strip" else _USUAL_SIZE / 2
        points = [measures.vacant(circuit) + side * reach for side in (-1, 1)]
    picked = editing.index("terrain")
    usual = PAINTS["Water" if edit.value == "strip" else "Scrub"]
    paint = usual if picked is None else Paint.of(circuit.terrain[picked])
    outline = _outline(circuit, _figure(circuit, edit.value, points))
    return editing.append(("terrain",), paint.keys() | {"outline": outline})


def paint(editing: EditorState[Circuit], edit: Edit) -> Keys:
    thing_at(editing.layout, edit.keys, Area)
    if (name := convert(edit.value, str)) not in PAINTS:
        raise BadInput(f"there is no terrain called {quoted(name)}", nearest(name, PAINTS))
    for key, value in PAINTS[name].keys().items():
        editing.draft.put((*edit.keys, key), value)
    return edit.keys


def shift(editing: EditorState[Circuit], keys: Keys, by: complex) -> Keys:
    corners = corners_of(editing, keys)
    by = measures.shift_within(editing.layout, corners, snapped(by))
    return reshape(editing, keys, [corner + by for corner in corners])


def twist(editing: EditorState[Circuit], edit: Edit) -> Keys:
    """Turn it about its middle and resize it: by degrees and per cent, or as a knob is dragged."""
    corners = corners_of(editing, edit.keys)
    centre = middle(corners)
    if isinstance(edit.value, list):
        degrees, percent = (min(max(convert(n, int), -360), 360) for n in [*edit.value, 0, 0][:2])
        by = rect(percent / 100, radians(degrees))
    else:
        start, end = (at - centre for at in pointed(edit, 2)[:2])
        turned = rect(1, radians(measures.heading_of(end) - measures.heading_of(start)))
        by = turned if edit.value == "turn" else abs(end) / max(abs(start), _SMALLEST)
    corners = [_tenths(centre + (corner - centre) * by) for corner in corners]
    near, far = bounds(corners)
    if measures.is_off(editing.layout, far - near):
        raise BadInput("it would not fit on the table", "Make it smaller, or the table larger")
    back = measures.shift_within(editing.layout, corners, 0)
    return reshape(editing, edit.keys, [corner + back for corner in corners])


def smooth(editing: EditorState[Circuit], edit: Edit) -> Keys:
    """Cut off every corner, but those on the table's edge, where a gap would open."""
    circuit, corners = editing.layout, corners_of(editing, edit.keys)
    cut: list[complex] = []
    for n, at in enumerate(corners):
        if at.real in (0, circuit.width) or at.imag in (0, circuit.depth):
            cut.append(at)
        else:
            neighbours = corners[n - 1], corners[(n + 1) % len(corners)]
            cut += (_tenths(at + (other - at) / 4) for other in neighbours)
    return reshape(editing, edit.keys, cut)


def _corner_at(editing: EditorState[Circuit], keys: Keys) -> tuple[list[complex], int]:
    corners = corners_of(editing, keys[:2])
    match keys[2:]:
        case ("outline", int(index)) if index < len(corners):
            return corners, index
    raise BadInput("that corner is not there", "Pick it again")


def shift_corner(editing: EditorState[Circuit], keys: Keys, by: complex) -> Keys:
    corners, index = _corner_at(editing, keys)
    editing.draft.put(keys, written(editing.layout, snapped(corners[index] + by)))
    return keys


def _corner(editing: EditorState[Circuit], edit: Edit) -> Keys:
    """Add a corner after this one: midway to the next, or where it is dragged."""
    corners, index = _corner_at(editing, edit.keys)
    at = _tenths((corners[index] + corners[(index + 1) % len(corners)]) / 2)
    if len(edit.points) > 1:
        at = snapped(pointed(edit)[-1])
    return editing.insert((*edit.keys[:-1], index + 1), written(editing.layout, at))


def duplicate(editing: EditorState[Circuit], edit: Edit) -> Keys:
    """Put the copy a little aside, so that both can be seen."""
    corners = corners_of(editing, edit.keys)
    shifts = (measures.shift_within(editing.layout, corners, by) for by in (3 + 3j, -3 - 3j))
    by = max(shifts, key=lambda each: round(abs(each), 2))
    outline = _outline(editing.layout, [corner + by for corner in corners])
    like = Paint.of(thing_at(editing.layout, edit.keys, Area))
    return editing.append(("terrain",), like.keys() | {"outline": outline})


VERBS = verbs(draw, paint, twist, smooth, _corner, duplicate)
