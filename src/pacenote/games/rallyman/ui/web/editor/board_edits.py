"""Entering one's own boards, and typing stages over them. Each gives what is then picked."""

import re

from pacenote.core.errors import BadInput, Keys, quoted
from pacenote.core.limits import NAME_LENGTH
from pacenote.core.schema import convert
from pacenote.games.rallyman.boards import read_boards
from pacenote.games.rallyman.course import Rally, Route, Stage, Zone, spelled_out
from pacenote.games.rallyman.itinerary import read_itinerary, titled
from pacenote.games.rallyman.ui.web.editor.rally_edits import FIRST_ROAD, named
from pacenote.games.rallyman.ui.web.editor.sketch import holder_of, stage_at, zones_of
from pacenote.kit.editor.draft import GONE
from pacenote.kit.editor.interface import Edit, verbs
from pacenote.kit.editor.state import EditorState
from pacenote.kit.files import toml_file

_ENDS = re.compile(r"\s*[A-Za-z]{0,2} ?(\d{1,2})\D+(\d{1,2})\s*")


def _field(edit: Edit, name: str) -> object:
    return edit.value.get(name, "") if isinstance(edit.value, dict) else ""


def _holder(editing: EditorState[Rally], keys: Keys, kind: str) -> Keys:
    if keys[:1] != (kind,) or holder_of(editing.layout, keys) != keys:
        raise BadInput(*GONE)
    return keys


def _lettered(rally: Rally, letter: str) -> int | None:
    """Return the position of the rally's own zone that has this letter."""
    own = zones_of(rally)[: len(rally.zones)]
    return next((n for n, zone in enumerate(own) if letter and zone.letter == letter), None)


def _unlike(name: str, taken: list[str]) -> str:
    """Return the name, with a number after it if it is taken."""
    names = (name, *(f"{name[: NAME_LENGTH - 4]} {n}" for n in range(2, len(taken) + 2)))
    return next(each for each in names if each.casefold() not in map(str.casefold, taken))


def typed_stage(editing: EditorState[Rally], edit: Edit) -> Keys:
    """Add a stage as it is published. Its routes may be entered afterwards."""
    title, legs = titled(convert(_field(edit, "typed"), str))
    read_itinerary(legs)
    name = title[:NAME_LENGTH] or named("Stage", editing.layout.stages)
    return editing.append(("stages",), Stage(name, itinerary=legs.strip()))


def retype(editing: EditorState[Rally], edit: Edit) -> Keys:
    """What is typed takes the place of a stage's legs, and is kept even if it has faults."""
    holder = _holder(editing, edit.keys[:-1], "stages")
    if typed := convert(edit.value, str):
        editing.draft.remove((*holder, "via"))
    editing.draft.put((*holder, "itinerary"), typed or None)
    return holder


def to_legs(editing: EditorState[Rally], edit: Edit) -> Keys:
    holder = _holder(editing, edit.keys, "stages")
    stage = stage_at(editing.layout, holder)
    if stage.via or not stage.itinerary:
        raise BadInput("only a stage that is typed can become legs", "Pick such a stage")
    editing.draft.put((*holder, "via"), spelled_out(stage, zones_of(editing.layout)).via)
    editing.draft.remove((*holder, "itinerary"))
    return holder


def enter(editing: EditorState[Rally], edit: Edit) -> Keys:
    """Begin the route between two ends, on a new board if need be, or go to it if it is there."""
    typed, *others = read_itinerary(convert(_field(edit, "typed"), str))
    if others:
        raise BadInput("that is more than one route", f"Enter {typed.code} first")
    known, route = zones_of(editing.layout), Route("Route 1", FIRST_ROAD, typed.ends)
    if (index := _lettered(editing.layout, typed.letter)) is None:
        name = _unlike(f"Board {typed.letter}", [zone.name for zone in known])
        zone = editing.append(("zones",), Zone(name, (route,), letter=typed.letter))
        keys = (*zone, "routes", 0)
    else:
        routes, path = known[index].routes, ("zones", index, "routes")
        for ends in (typed.ends, typed.ends[::-1]):
            for number, each in enumerate(routes):
                if each.ends == ends:
                    return (*path, number)
        keys = editing.append(path, Route(named("Route", routes), FIRST_ROAD, typed.ends))
    # Written with a road, it gets a section. Left empty, it cannot be raced before it is entered.
    editing.draft.put((*keys, "road"), [])
    return keys


def ends(editing: EditorState[Rally], edit: Edit) -> Keys:
    holder, typed = _holder(editing, edit.keys[:-1], "zones"), convert(edit.value, str)
    if not (found := _ENDS.fullmatch(typed)) and typed:
        raise BadInput(f"{quoted(typed)} is not a pair of ends", "Give two numbers, such as 8-3")
    editing.draft.put((*holder, "ends"), [int(found[1]), int(found[2])] if found else None)
    return editing.picked


def bring(editing: EditorState[Rally], edit: Edit) -> Keys:
    """Take in another file's zones. A route that is here already is replaced only if asked."""
    with toml_file(str(_field(edit, "text")).encode(errors="replace"), "a course") as data:
        boards = read_boards(data)
    rally, draft, before = editing.layout, editing.draft, editing.draft.text
    known, differing = zones_of(rally), []
    own = [zone.name.casefold() for zone in rally.zones]
    names = [zone.name for zone in rally.zones]
    for board in boards:
        if board.letter:
            index = _lettered(rally, board.letter.upper())
        else:
            index = own.index(board.name.casefold()) if board.name.casefold() in own else None
        if index is None:
            names.append(_unlike(board.name, names))
            draft.put((*editing.append(("zones",), board), "name"), names[-1])
        else:
            differing += _merge(editing, index, known[index], board, bool(_field(edit, "theirs")))
    draft.remove(("boards",))
    if draft.text == before:
        if differing:
            problem = f"nothing there is new, but it differs in {', '.join(differing[:10])}"
            raise BadInput(problem, "Tick “Replace routes that differ” to take its version")
        raise BadInput("all of those boards are here already", "Type a stage that crosses them")
    return editing.picked


def _merge(
    editing: EditorState[Rally], index: int, ours: Zone, board: Zone, theirs: bool
) -> list[str]:
    """Add the routes that a zone lacks, and return the names of those that differ."""

    def identity(route: Route) -> object:
        return route.ends or route.name.casefold()

    path, differing = ("zones", index, "routes"), []
    here = {identity(route): number for number, route in enumerate(ours.routes)}
    names = [route.name for route in ours.routes]
    for route in board.routes:
        number = here.get(identity(route))
        if number is None and route.ends:
            # One that has only been begun may have been asked for the other way round.
            back = here.get(route.ends[::-1])
            number = back if back is not None and not ours.routes[back].road else None
        if number is None:
            names.append(_unlike(route.name, names))
            editing.append(path, Route(names[-1], route.road, route.ends))
        elif (old := ours.routes[number]).road != route.road:
            differing.append(f"{ours.name}: {old.name}")
            if theirs or not old.road:
                editing.draft.put((*path, number), Route(old.name, route.road, route.ends))
    return differing


VERBS = verbs(typed_stage, retype, to_legs, enter, ends, bring)
