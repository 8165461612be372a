"""One line of text for each input, as records and tables keep it.

seat 1: 3 shortcut      roll die 3: hazard      typed die 3: clear
seat 2: resign          referee: ...            entry: Ann      table move: ...
"""

import re

from pacenote.core.chance import Roll
from pacenote.core.errors import IllegalMove, quoted
from pacenote.core.language import tr
from pacenote.core.protocol import (
    AnyRules,
    Decision,
    Entry,
    Hint,
    Input,
    Measure,
    Measurement,
    Outcome,
    Pending,
    Renaming,
    Resignation,
    Ruling,
)

RESIGN = "resign"
ENTRY = "entry"
_SEAT = re.compile(r"seat (\d{1,4})")
_RENAMING = re.compile(r"rename seat (\d{1,4}) to (.+)")


def write_step(rules: AnyRules, pending: Pending, given: Input | Hint) -> str:
    match given:
        case Decision():
            return f"seat {given.seat + 1}: {rules.write_move(given.move)}"
        case Resignation():
            return f"seat {given.seat + 1}: {RESIGN}"
        case Ruling(Renaming(seat, name)):
            return f"referee: rename seat {seat + 1} to {name}"
        case Ruling():
            return f"referee: {rules.write_ruling(given.ruling)}"
        case Entry():
            return f"{ENTRY}: {given.name}"
        case Hint():
            return f"hint: seat {given.seat + 1}"
        case Measurement():
            assert isinstance(pending, Measure)
            return f"table {pending.what}: {rules.write_fact(given.fact)}"
        case Outcome():
            assert isinstance(pending, Roll)
            return f"{'typed' if given.typed else 'roll'} {pending.what}: {', '.join(given.faces)}"


def read_decision(rules: AnyRules, seat: int, text: str) -> Decision | Resignation:
    if text.strip().casefold() == RESIGN:
        return Resignation(seat)
    return Decision(seat, rules.read_move(text))


def is_entry(text: object) -> bool:
    return isinstance(text, str) and text.partition(":")[0].strip().casefold() == ENTRY


def read_step(rules: AnyRules, pending: Pending, text: str) -> Input | Hint:
    head, colon, body = text.partition(":")
    head = " ".join(head.casefold().split())
    source, _, what = head.partition(" ")
    if colon and (seat := _SEAT.fullmatch(head)):
        return read_decision(rules, int(seat[1]) - 1, body)
    if colon and head == "referee":
        if renaming := _RENAMING.fullmatch(body.strip()):
            return Ruling(Renaming(int(renaming[1]) - 1, renaming[2]))
        return Ruling(rules.read_ruling(body.strip()))
    if colon and head == ENTRY:
        return Entry(body.strip())
    if head == "hint" and (seat := _SEAT.fullmatch(" ".join(body.casefold().split()))):
        return Hint(int(seat[1]) - 1)
    if colon and source == "table":
        return Measurement(rules.read_fact(what, body.strip()))
    if colon and source in ("roll", "typed"):
        if isinstance(pending, Roll) and what != pending.what.casefold():
            raise IllegalMove(
                tr(
                    "the roll due is {due}, not {given}",
                    due=quoted(pending.what),
                    given=quoted(what),
                )
            )
        return Outcome(tuple(face.strip() for face in body.split(",")), source == "typed")
    raise IllegalMove(
        tr("this is not a step"),
        "Start it with 'seat N:', 'roll ...:', 'typed ...:' or 'referee:'",
    )
