"""A record keeps orders and rulings as text, such as `P1! 3S 25T -S; bob 2 E2 3S 3S 4T`."""

import re
from functools import lru_cache

from pacenote.core.errors import BadInput, IllegalMove, quoted
from pacenote.core.language import figure, tr
from pacenote.core.names import clean_name
from pacenote.games.bobsleigh.orders import (
    Amend,
    AmendLines,
    Close,
    Deadline,
    GameMasters,
    Orders,
    Postal,
    Push,
    Sheet,
    Take,
)

NMR = "nmr"
_PUSHES = {"standard": "", "cut": "P{}", "permanent": "P{}!", "ease": "E{}"}
_PUSH = re.compile(r"P([0-9]{1,2})(!?)|E([0-9]{1,2})")
_TAKE = re.compile(r"([1-6]{1,6}|-)([ST])")
_BOB = re.compile(r"\s*(?:BOB\s*([0-9]))?(.*)", re.DOTALL)


def write_time(hundredths: int) -> str:
    """It is for people to read, so it has their language's decimal point."""
    return figure(hundredths / 100, ".2f")


def write_line(line: tuple[int, ...]) -> str:
    return "+".join(map(str, line))


def write_push(push: Push) -> str:
    return _PUSHES[push.kind].format(push.hundredths)


def write_take(take: Take) -> str:
    return ("".join(map(str, take.numbers)) or "-") + ("T" if take.tight else "S")


def write_orders(orders: Orders) -> str:
    return " ".join([write_push(orders.push), *map(write_take, orders.corners)]).strip()


def write_sheet(sheet: Sheet) -> str:
    parts = (
        (f"bob {number} " if number > 1 else "") + write_orders(orders)
        for number, orders in sheet.bobs
    )
    return "; ".join([*parts, *(f"bob {number} withdrawn" for number in sheet.withdrawn)]) or NMR


def read_orders(text: str) -> Orders:
    words, push = text.upper().split(), Push()
    if words and (found := _PUSH.fullmatch(words[0])):
        del words[0]
        if size := int(found[1] or found[3]):
            push = Push("ease" if found[3] else "permanent" if found[2] else "cut", size)
    corners = []
    for word in words:
        if not (found := _TAKE.fullmatch(word)):
            cure = tr("Write a push such as P2, P1! or E2, then each corner such as 3S, 25T or -S")
            raise IllegalMove(tr("{text} is not an order", text=quoted(word)), cure)
        corners.append(Take(tuple(sorted(set(map(int, found[1].strip("-"))))), found[2] == "T"))
    return Orders(push, tuple(corners))


@lru_cache(maxsize=2**13)
def read_sheet(text: str) -> Sheet:
    if text.strip().casefold() == NMR:
        return Sheet()
    bobs: dict[int, Orders | None] = {}
    for part in text.upper().split(";"):
        found = _BOB.fullmatch(part)
        assert found is not None
        number = int(found[1] or 1)
        if number in bobs:
            raise IllegalMove(
                tr("bob {n} has two sets of orders", n=number), tr("Start a second with 'bob 2'")
            )
        bobs[number] = None if found[2].strip() == "WITHDRAWN" else read_orders(found[2])
    sent = tuple((number, orders) for number in sorted(bobs) if (orders := bobs[number]))
    return Sheet(sent, tuple(number for number in sorted(bobs) if not bobs[number]))


def write_ruling(ruling: GameMasters) -> str:
    match ruling:
        case Postal():
            return "postal"
        case Close(run):
            return f"close run {run}"
        case Deadline(text):
            return f"deadline {text}"
        case Amend(run, seat, sheet):
            return f"amend run {run} seat {seat + 1} to {write_sheet(sheet)}"
        case AmendLines(run, lines):
            return f"amend run {run} lines to {' '.join(map(write_line, lines))}"


def read_ruling(text: str) -> GameMasters:
    if text == "postal":
        return Postal()
    if found := re.fullmatch(r"close run ([0-9]{1,3})", text):
        return Close(int(found[1]))
    if found := re.fullmatch(r"amend run ([0-9]{1,3}) seat ([0-9]{1,4}) to (.+)", text):
        return Amend(int(found[1]), int(found[2]) - 1, read_sheet(found[3]))
    if found := re.fullmatch(r"amend run ([0-9]{1,3}) lines to((?: [1-6](?:\+[1-6])?)+)", text):
        lines = (tuple(map(int, line.split("+"))) for line in found[2].split())
        return AmendLines(int(found[1]), tuple(lines))
    if found := re.fullmatch(r"deadline (.+)", text):
        try:
            return Deadline(clean_name(found[1]))
        except BadInput as error:
            raise IllegalMove(error.problem, error.cure, "deadline") from None
    cure = "A game master's are: postal, close, deadline and amend"
    raise IllegalMove(f"{quoted(text)} is not a ruling", cure)
