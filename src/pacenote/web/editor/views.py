"""What the page is sent after each change."""

import re
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from pacenote.core.errors import BadInput, Keys
from pacenote.core.wording import sentence
from pacenote.files.lines import line_of
from pacenote.web.editor.easel import Easel, Fault
from pacenote.web.editor.keys import write_keys
from pacenote.web.editor.room import editor_of
from pacenote.web.scene import Point
from pacenote.web.templating import render


def view(easel: Easel, has_art: str) -> dict[str, Any]:
    ui = editor_of(easel.game)
    showing = ui.show(easel)
    board, pins = showing.board, dict[Point, list[int]]()
    for number, fault in enumerate(easel.faults, 1):
        if (point := _place(showing.places, fault.keys)) is not None:
            pins.setdefault(point, []).append(number)
    digest = _digest(board.art)
    # While this stays the same, so does what a point on the board means.
    frame = board.key, board.width, board.height, ui.reflows and showing.places
    return {
        "text": easel.draft.text,
        "name": easel.layout.name,
        "summary": easel.course.summary if easel.course else "",
        "sound": easel.course is not None,
        "picked": easel.path,
        "line": line_of(easel.draft.text, easel.picked) if easel.picked else None,
        "focus": _place(showing.places, easel.picked),
        "board": {
            "key": board.key,
            "width": board.width,
            "height": board.height,
            "ground": board.ground,
            "digest": digest,
            "frame": _digest(repr(frame)),
            "art": None if digest == has_art else board.art,
        },
        "shifts": [(write_keys(shift.keys), shift.order) for shift in easel.draft.shifts],
        "overlay": showing.overlay,
        "pins": render("editor/pins.html", pins=pins, faults=easel.faults, path=write_keys),
        "panel": showing.panel,
        **_listed(easel.faults),
    }


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def unreadable(error: BadInput) -> dict[str, Any]:
    """Of text that is not TOML. The page keeps the last board that it had."""
    line = re.match(r"line (\d+)", error.place)
    words = sentence(str(BadInput(error.problem, error.cure)))
    return {"sound": False, **_listed((Fault((), "", words, int(line[1]) if line else None),))}


def _listed(faults: tuple[Fault, ...]) -> dict[str, Any]:
    return {
        "faults": render("editor/faults.html", faults=faults, path=write_keys),
        "lines": [fault.line for fault in faults if fault.line],
    }


def _place(places: Mapping[Keys, Point], keys: Keys) -> Point | None:
    holders = (keys[:depth] for depth in range(len(keys), 0, -1))
    return next((places[holder] for holder in holders if holder in places), None)
