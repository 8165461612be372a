"""What is pointed at and dragged on the board."""

from collections.abc import Iterator

from pacenote.core.errors import Keys
from pacenote.games.cirque.course import Area, Circuit, Line
from pacenote.games.cirque.course_check import crossing, lines_of
from pacenote.games.cirque.drawing import board_size
from pacenote.games.cirque.drawing.marks import FIGURE_RADIUS
from pacenote.games.cirque.drawing.pen import SCALE, put, toward
from pacenote.games.cirque.ui.web.editor import measures, placing, presets
from pacenote.games.cirque.ui.web.editor.measures import place, shown
from pacenote.kit import svg
from pacenote.kit.editor import marks
from pacenote.kit.editor.interface import Edit
from pacenote.kit.editor.keys import write_keys
from pacenote.kit.editor.state import EditorState
from pacenote.kit.geometry import bounds

_STALK = 6
"""The knob that turns a thing is so many inches from it."""
_SHORTEST_SIDE = 3
"""A shorter one has no room for a grip between its corners."""
_TURN = "M-5 2a5.5 5.5 0 1 1 4 3.4M-8-1l3 3l3-3"
_SIZE = "M-5-5l10 10M-5 0v-5h5M5 0v5h-5"
_CROSS = "M-4-4l8 8M4-4l-8 8"


def places(circuit: Circuit) -> dict[Keys, complex]:
    found = {keys: place(line.at) for _, keys, line in lines_of(circuit)}
    found["gates",] = place(circuit.start.at)
    found |= {keys: place(who.at) for keys, who in measures.people(circuit)}
    for index, area in enumerate(circuit.terrain):
        corners = [place(corner) for corner in area.outline]
        found["terrain", index] = measures.middle(corners)
        found |= {("terrain", index, "outline", n): at for n, at in enumerate(corners)}
        trouble = [at for at in corners if measures.is_off(circuit, at)]
        trouble += [place(where)] if (where := crossing(area)) else []
        if trouble:
            found["terrain", index, "outline"] = trouble[0]
    # A pin stands above its place, and must not be lost over the top of the board.
    return {keys: shown(circuit, complex(at.real, max(at.imag, 2))) for keys, at in found.items()}


def handles(editing: EditorState[Circuit], drawn: Circuit) -> Iterator[str]:
    """`drawn` lacks the terrain that the board cannot show, which is then only outlined."""
    circuit = editing.layout
    yield svg.box(0j, board_size(circuit), "transparent", data_pick="", id="bare-table")
    for index, area in enumerate(circuit.terrain):
        outline = (shown(circuit, place(corner)) for corner in area.outline)
        shape = marks.target(outline, "unlaid" * (area not in drawn.terrain))
        yield _movable(editing, ("terrain", index), f"{presets.title(area)}: {area.kind}", shape)
    for name, keys, line in lines_of(circuit):
        size = complex(line.width + 1, 3.4) * SCALE
        box = svg.box(-size / 2, size, "", class_="target")
        at = svg.placed(shown(circuit, place(line.at)), toward(line.heading + 90))
        yield _movable(editing, keys, name.capitalize(), svg.tag("g", box, transform=at))
    for keys, who in measures.people(circuit):
        disc = svg.disc(shown(circuit, place(who.at)), FIGURE_RADIUS + 6, "", class_="target")
        yield _movable(editing, keys, who.name, disc)
    yield from _grips(editing)


def _movable(editing: EditorState[Circuit], keys: Keys, title: str, shape: str) -> str:
    return marks.handle(editing, keys, marks.title(title), shape, drag=Edit("shift", keys))


def _grips(editing: EditorState[Circuit]) -> Iterator[str]:
    """Yield the grips of what is picked, to go over all else."""
    circuit = editing.layout
    if (index := editing.index("terrain")) is not None:
        yield from _area_grips(editing, index, circuit.terrain[index])
    elif (index := editing.index("referees")) is not None:
        at = place(circuit.referees[index].at)
        yield _turner(circuit, ("referees", index), at, circuit.referees_face)
    elif editing.index("spoilers") is None:
        yield from _leg_grips(editing, circuit)
    for _, keys, line in lines_of(circuit):
        if editing.is_picked(write_keys(keys)):
            yield from _line_grips(circuit, keys, line)


def _grip(
    at: complex, title: str, radius: float, icon: str = "", class_: str = "", **does: str
) -> str:
    shapes = (
        marks.reach(radius + 5),
        svg.tag("circle", r=radius),
        svg.tag("path", d=icon) if icon else "",
    )
    grip = marks.steady(at, *shapes, class_=f"grip {class_}")
    return svg.tag("g", marks.title(title), grip, **does)


def _knob(at: complex, title: str, icon: str, edit: Edit, id: str) -> str:
    radius = 11 if icon else 8
    return _grip(at, title, radius, icon, data_drag=marks.asks(edit), data_live="", id=id)


def _turner(circuit: Circuit, keys: Keys, at: complex, heading: int) -> str:
    end = shown(circuit, at + toward(heading) * _STALK)
    knob = _knob(end, "Drag to turn it", _TURN, Edit("turn", keys), "turner")
    return svg.tag("path", d=svg.line((shown(circuit, at), end)), class_="stalk") + knob


def _line_grips(circuit: Circuit, keys: Keys, line: Line) -> Iterator[str]:
    yield _turner(circuit, keys, place(line.at), line.heading)
    for side, end in zip(("left", "right"), measures.flags(line), strict=True):
        edit = Edit("flag", keys, side == "right")
        yield _knob(shown(circuit, end), "Drag this flag", "", edit, f"{side}-flag")


def _leg_grips(editing: EditorState[Circuit], circuit: Circuit) -> Iterator[str]:
    for index, leg in enumerate(placing.legs(circuit) if editing.has_room("gates") else ()):
        at, ends = placing.halfway(circuit, leg), [place(line.at) for line in leg]
        if min(abs(end - at) for end in ends) > _STALK + 2:
            asks = marks.asks(Edit("gate", ("gates", index)))
            does = {"data_edit": asks, "data_drag": asks, "id": f"leg-{index}"}
            title = "Add a gate here, or drag one out"
            yield _grip(shown(circuit, at), title, 10, "M-5 0h10M0-5v10", **does)


def _area_grips(editing: EditorState[Circuit], index: int, area: Area) -> Iterator[str]:
    circuit, keys = editing.layout, ("terrain", index)
    corners = [place(corner) for corner in area.outline]
    spots = [shown(circuit, corner) for corner in corners]
    near, far = bounds(corners)
    centre = (near + far) / 2
    yield svg.tag("path", d=svg.polygon(spots), class_="picked-edge")
    yield svg.tag("path", id="band")
    top = complex(centre.real, near.imag - 4 if near.imag > 2 else far.imag + 4)
    turn, size = Edit("twist", keys, "turn"), Edit("twist", keys, "size")
    yield _knob(shown(circuit, top), "Drag to turn it", _TURN, turn, "turner")
    yield _knob(shown(circuit, far + 3 + 3j), "Drag to resize it", _SIZE, size, "sizer")
    for n, at in enumerate(spots if editing.has_room(f"terrain.{index}.outline") else ()):
        if abs((after := spots[(n + 1) % len(spots)]) - at) >= _SHORTEST_SIDE * SCALE:
            asks = marks.asks(Edit("corner", (*keys, "outline", n)))
            does = {"data_edit": asks, "data_drag": asks, "id": f"side-{n}"}
            does["data_band"] = _band(at, (at + after) / 2, after)
            yield _grip((at + after) / 2, "Drag out a new corner", 4, "", "side", **does)
    for n, at in enumerate(spots):
        corner = (*keys, "outline", n)
        does = {"data_pick": write_keys(corner), "data_drag": marks.asks(Edit("shift", corner))}
        does["data_band"] = _band(spots[n - 1], at, spots[(n + 1) % len(spots)])
        picked = "picked" * editing.is_picked(write_keys(corner))
        yield _grip(at, f"Corner {n + 1}", 6.5, "", picked, id=f"corner-{n}", **does)
    if (picked_corner := editing.index(*keys, "outline")) is not None and len(corners) > 3:
        yield _cutter(circuit, (*keys, "outline", picked_corner), corners[picked_corner], centre)


def _cutter(circuit: Circuit, keys: Keys, corner: complex, centre: complex) -> str:
    """It is a finger's width from its corner, and inside the terrain at the table's edge."""
    away = (corner - centre) / (abs(corner - centre) or 1)
    away *= -1 if measures.is_off(circuit, corner + away * _STALK) else 1
    cross = put(away * 28, svg.tag("circle", r=9), svg.tag("path", d=_CROSS))
    grip = marks.steady(shown(circuit, corner), cross, class_="grip cut")
    asks = marks.asks(Edit("remove", keys))
    return svg.tag("g", marks.title("Remove this corner"), grip, data_edit=asks, id="cutter")


def _band(*places: complex) -> str:
    """List a grip between its two neighbours, for the page to draw lines to as it is dragged."""
    return " ".join(map(svg.pair, places))
