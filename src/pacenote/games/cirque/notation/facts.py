"""What the table showed.

turn -30 at 20 41.5 facing 60; gate at 24.1 39.13 facing 60; spent at 28 36.88 facing 60 after 14
"""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from pacenote.core.errors import IllegalMove, quoted
from pacenote.games.cirque import facts as f
from pacenote.games.cirque.notation.figures import (
    LENGTH,
    POSE,
    WHOLE,
    read_length,
    read_pose,
    read_seat,
    tidy,
    write_pose,
)
from pacenote.games.cirque.notation.forms import Form, one_of, read_any, worded
from pacenote.games.cirque.pose import inches

_NOBODY = "nobody"
_NO_ROOM = "no room"
_KIND = worded({kind: kind for kind in ("treacherous", "squeeze", "gate")})

_TURN = Form(f.Mark, "{kind} {degrees} at {pose}", kind=worded({"turn": "turn"}))
_MARK = Form(f.Mark, "{kind} at {pose}", kind=_KIND)
_NEAR = Form(f.Near, "seat {seat} at {gap}")
_END = re.compile(
    rf"{one_of(f.Stop).pattern}(?: at {POSE} after {LENGTH})?(?:, {LENGTH} rough)?"
    rf"(?:, met seat {WHOLE})?(, forced)?"
)
_FORMS = {
    "shift": (Form(f.Shift, "{pose}"), Form(f.Shift, "{pose}, gates {gates}")),
    "sight": (
        Form(f.Sight, "unseen"),
        Form(f.Sight, "{quadrant}"),
        Form(f.Sight, "{quadrant} of referee {referee}"),
    ),
    "aim": (Form(f.Aim, _NOBODY), Form(f.Aim, "spoiler {spoiler} at seat {target}")),
    "trim": (Form(f.Trim, "{sailing}"),),
    "reply": (Form(f.Reply, "{answered}"),),
    "pause": (Form(f.Ready, "ready"),),
}


def write_fact(fact: f.Fact) -> str:
    match fact:
        case f.Grid(poses):
            return "; ".join(map(write_pose, poses))
        case f.Survey():
            return _write_survey(fact)
        case f.Reach(rivals):
            return "; ".join(map(_NEAR.write, rivals)) or _NOBODY
        case f.Order(seats):
            return "; ".join(str(seat + 1) for seat in seats) or _NOBODY
        case f.Crowded():
            return _NO_ROOM
        case f.Shift():
            form = _FORMS["shift"][bool(fact.gates)]
        case f.Sight():
            form = _FORMS["sight"][fact.quadrant is not None and 1 + (fact.referee is not None)]
        case f.Aim():
            form = _FORMS["aim"][fact.spoiler is not None]
        case f.Trim() | f.Reply() | f.Ready():
            form = next(first for first, *_ in _FORMS.values() if isinstance(fact, first.kind))
    return form.write(fact)


def _write_survey(survey: f.Survey) -> str:
    end: str = survey.stop
    if survey.end:
        end += f" at {write_pose(survey.end)} after {inches(survey.driven)}"
    if survey.rough:
        end += f", {inches(survey.rough)} rough"
    if survey.met is not None:
        end += f", met seat {survey.met + 1}"
    marks = [(_TURN if mark.kind == "turn" else _MARK).write(mark) for mark in survey.marks]
    return "; ".join([*marks, end + ", forced" * survey.forced])


def read_fact(what: str, text: str) -> f.Fact:
    if (words := tidy(text)) == _NO_ROOM:
        return f.Crowded()
    parts = [] if words == _NOBODY else [part.strip() for part in words.split(";")]

    def each(read: Callable[[str], Any], parts: list[str]) -> tuple[Any, ...]:
        if None in (values := tuple(map(read, parts))):
            raise IllegalMove(f"{quoted(text)} is not the table's {what}", "Give it again")
        return values

    match what:
        case "grid":
            return f.Grid(each(_read_pose, parts))
        case "reach":
            return f.Reach(each(_NEAR.read, parts))
        case "order":
            return f.Order(each(_read_seat, parts))
        case "move":
            marks = each(partial(read_any, (_TURN, _MARK)), parts[:-1])
            survey: f.Survey = each(_read_end, parts[-1:] or [""])[0]
            return replace(survey, marks=marks)
    fact: f.Fact = each(partial(read_any, _FORMS.get(what, ())), [words])[0]
    return fact


def _read_pose(words: str) -> Any:
    found = re.fullmatch(POSE, words)
    return found and read_pose(*found.groups())


def _read_seat(words: str) -> int | None:
    return read_seat(words) if re.fullmatch(WHOLE, words) else None


def _read_end(words: str) -> f.Survey | None:
    if not (found := _END.fullmatch(words)):
        return None
    stop: Any
    stop, x, y, heading, driven, rough, met, forced = found.groups()
    return f.Survey(
        stop=stop,
        end=read_pose(x, y, heading) if x else None,
        driven=read_length(driven or "0"),
        rough=read_length(rough or "0"),
        met=read_seat(met) if met else None,
        forced=bool(forced),
    )
