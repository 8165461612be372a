"""What the page is sent after each change."""

import re
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from pacenote.core.errors import BadInput, Keys
from pacenote.core.wording import sentence
from pacenote.files.lines import line_of
from pacenote.kit.editor.interface import EditorUI
from pacenote.kit.editor.keys import write_keys
from pacenote.kit.editor.state import EditorState, Fault
from pacenote.kit.web.table import Point
from pacenote.web.templating import render


def view(editor: EditorUI, editing: EditorState, has_art: str) -> dict[str, Any]:
    showing = editor.show(editing)
    board, pins = showing.board, dict[Point, list[int]]()
    for number, fault in enumerate(editing.faults, 1):
        if (point := _place(showing.places, fault.keys)) is not None:
            pins.setdefault(point, []).append(number)
    digest = _digest(board.art)
    # While this stays the same, so does what a point on the board means.
    frame = board.key, board.width, board.height, editor.reflows and showing.places
    return {
        "text": editing.draft.text,
        "name": editing.layout.name,
        "summary": editing.course.summary if editing.course else "",
        "sound": editing.course is not None,
        "picked": write_keys(editing.picked),
        "line": line_of(editing.draft.text, editing.picked) if editing.picked else None,
        "focus": _place(showing.places, editing.picked),
        "board": {
            "key": board.key,
            "width": board.width,
            "height": board.height,
            "ground": board.ground,
            "digest": digest,
            "frame": _digest(repr(frame)),
            "art": None if digest == has_art else board.art,
        },
        "shifts": [(write_keys(shift.keys), shift.order) for shift in editing.draft.shifts],
        "overlay": showing.overlay,
        "pins": render("editor/pins.html", pins=pins, faults=editing.faults, path=write_keys),
        "panel": showing.panel,
        **_listed(editing.faults),
    }


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def unreadable(error: BadInput) -> dict[str, Any]:
    """Return the view of text that is not TOML. The page keeps the last board that it had."""
    line = re.match(r"line (\d+)", error.place)
    words = sentence(str(BadInput(error.problem, error.cure)))
    return {"sound": False, **_listed((Fault((), "", words, int(line[1]) if line else None),))}


def _listed(faults: tuple[Fault, ...]) -> dict[str, Any]:
    return {
        "faults": render("editor/faults.html", faults=faults, path=write_keys),
        "lines": [fault.line for fault in faults if fault.line],
    }


def _place(places: Mapping[Keys, complex], keys: Keys) -> Point | None:
    holders = (keys[:depth] for depth in range(len(keys), 0, -1))
    found = (places[holder] for holder in holders if holder in places)
    return next(((at.real, at.imag) for at in found), None)
