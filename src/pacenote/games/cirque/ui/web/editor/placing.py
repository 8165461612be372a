"""Edits to what stands at one place: the lines, the referees and the spoilers."""

from itertools import pairwise
from typing import Any

from pacenote.core.errors import BadInput, Keys
from pacenote.core.schema import convert
from pacenote.games.cirque.course import LONGEST_SIDE, Circuit, Line, Referee, Spoiler
from pacenote.games.cirque.course_check import OMENS
from pacenote.games.cirque.drawing.pen import toward
from pacenote.games.cirque.ui.web.editor import measures, presets
from pacenote.games.cirque.ui.web.editor.measures import heading_of, place, snapped, written
from pacenote.kit.editor.draft import GONE
from pacenote.kit.editor.interface import Edit, verbs
from pacenote.kit.editor.state import EditorState

_NARROWEST, _USUAL_WIDTH = 4, 14
_RUN_UP = 8
"""A leg is reckoned from so far past one line to so far before the next."""


def thing_at(circuit: Circuit, keys: Keys, *kinds: type) -> Any:
    found: object = None
    match keys:
        case ("start" | "finish" as name,):
            found = getattr(circuit, name)
        case ("gates" | "terrain" | "referees" | "spoilers" as name, int(index)):
            found = next(iter(getattr(circuit, name)[index:]), None)
    if not isinstance(found, kinds):
        raise BadInput(*GONE)
    return found


def shift(editing: EditorState[Circuit], keys: Keys, by: complex) -> Keys:
    circuit = editing.layout
    at = place(thing_at(circuit, keys, Line, Referee, Spoiler).at)
    editing.draft.put((*keys, "at"), written(circuit, snapped(at + by)))
    return keys


def turn(editing: EditorState[Circuit], edit: Edit) -> Keys:
    """Turn it by so many degrees, or to where its knob is dragged. Referees turn together."""
    circuit = editing.layout
    thing = thing_at(circuit, edit.keys, Line, Referee)
    is_line = isinstance(thing, Line)
    if edit.value is None:
        heading = heading_of(measures.pointed(edit)[-1] - place(thing.at))
    else:
        heading = (thing.heading if is_line else circuit.referees_face) + convert(edit.value, int)
    editing.draft.put((*edit.keys, "heading") if is_line else ("referees_face",), heading % 360)
    return edit.keys


def flag(editing: EditorState[Circuit], edit: Edit) -> Keys:
    """One flag is dragged, the right-hand one if the value is true, and the other stays."""
    line: Line = thing_at(editing.layout, edit.keys, Line)
    side = 1 if edit.value else -1
    other = measures.flags(line)[0 if edit.value else 1]
    span = measures.held(editing.layout, measures.pointed(edit)[-1]) - other
    heading = (heading_of(span) - 90 * side) % 360
    along = side * toward(heading + 90)
    width = min(max(round(abs(span)), _NARROWEST), LONGEST_SIDE)
    # Rounding must not push a flag over the edge to which it was dragged.
    while width > _NARROWEST and measures.is_off(editing.layout, other + along * width):
        width -= 1
    editing.draft.put((*edit.keys, "at"), written(editing.layout, other + along * width / 2))
    editing.draft.put((*edit.keys, "heading"), heading)
    editing.draft.put((*edit.keys, "width"), width)
    return edit.keys


def legs(circuit: Circuit) -> list[tuple[Line, Line]]:
    return list(pairwise((circuit.start, *circuit.lap)))


def halfway(circuit: Circuit, leg: tuple[Line, Line]) -> complex:
    """Return a place near the middle of the trail that is drawn between two lines."""
    start, end = (place(line.at) for line in leg)
    bend = toward(leg[0].heading) - toward(leg[1].heading)
    return measures.held(circuit, (start + end) / 2 + bend * abs(end - start) * 0.135)


def _detour(leg: tuple[Line, Line], at: complex) -> float:
    start = place(leg[0].at) + toward(leg[0].heading) * _RUN_UP
    end = place(leg[1].at) - toward(leg[1].heading) * _RUN_UP
    return abs(at - start) + abs(end - at) - abs(end - start)


def _line_at(circuit: Circuit, at: complex, way: complex) -> dict[str, Any]:
    """Return a new line, with both flags on the table."""
    heading = heading_of(way)
    reach = toward(heading + 90) * (_USUAL_WIDTH / 2 + measures.GRAIN)
    at += measures.shift_within(circuit, (at - reach, at + reach), 0)
    return {"at": written(circuit, snapped(at)), "heading": heading, "width": _USUAL_WIDTH}


def gate(editing: EditorState[Circuit], edit: Edit) -> Keys:
    """Add one on the leg that the keys or the value number, or else where it lengthens least."""
    circuit = editing.layout
    lap, at = legs(circuit), measures.pointed(edit)[-1] if edit.points else None
    if (wanted := edit.keys[-1] if edit.keys else edit.value) is not None:
        index = min(max(convert(wanted, int), 0), len(lap) - 1)
    elif at is None:
        index = len(lap) - 1
    else:
        detours = [_detour(leg, at) for leg in lap]
        index = detours.index(min(detours))
    before, after = (place(line.at) for line in lap[index])
    if at is None:
        at = measures.vacant(circuit) if before == after else halfway(circuit, lap[index])
    way = sum(step / abs(step) for step in (at - before, after - at) if step)
    if abs(way) < 0.01:
        way = -toward(lap[index][0].heading)  # Out and back.
    return editing.insert(("gates", index), _line_at(circuit, at, way))


def finish(editing: EditorState[Circuit], edit: Edit) -> Keys:
    circuit = editing.layout
    last = legs(circuit)[-1]
    at = halfway(circuit, last) if circuit.gates else measures.vacant(circuit)
    editing.draft.put(("finish",), _line_at(circuit, at, at - place(last[0].at)))
    return ("finish",)


def person(editing: EditorState[Circuit], edit: Edit) -> Keys:
    circuit, group = editing.layout, "spoilers" if edit.keys == ("spoilers",) else "referees"
    at = measures.pointed(edit)[-1] if edit.points else measures.vacant(circuit)
    who = presets.person(circuit, group) | {"at": written(circuit, snapped(at))}
    return editing.append((group,), who)


def factions(editing: EditorState[Circuit], edit: Edit) -> Keys:
    """Set a spoiler's factions, from names with commas between them."""
    thing_at(editing.layout, edit.keys[:-1], Spoiler)
    names = [name.strip() for name in convert(edit.value, str).split(",")]
    editing.draft.put((*edit.keys[:-1], "factions"), list(filter(None, names)) or None)
    return editing.picked


def fortune(editing: EditorState[Circuit], edit: Edit) -> Keys:
    """Fill it up to six rows, keeping those that there are."""
    rows = presets.fortune(editing.layout)
    for index in range(editing.draft.count(("fortune",)), OMENS):
        editing.draft.insert(("fortune", index), rows[index])
    return ("fortune",)


def without(editing: EditorState[Circuit], edit: Edit) -> Keys:
    editing.draft.remove(("finish",) if edit.keys == ("finish",) else ("fortune",))
    return ()


VERBS = verbs(turn, flag, gate, finish, person, factions, fortune, without)
