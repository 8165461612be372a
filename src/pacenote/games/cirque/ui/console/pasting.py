"""An entry list as people paste it: from a message, a document or a spreadsheet."""

import csv
import re
from collections.abc import Iterator, Sequence

from pacenote.core.errors import BadInput, at
from pacenote.games.cirque import gallery
from pacenote.games.cirque.pack import Pack

_LIST_MARK = re.compile(r"^\s*(\d{1,2}[.)]|[-*•])\s+")
_NAME_HEADING = re.compile(r"(pilot|player|driver)s?|((pilot|player|driver)s?-)?names?")
_CONVEYANCE_HEADING = re.compile(r"(conveyance|vehicle|model|size)s?|category")
_ASIDE = re.compile(r"\s[-–—]\s|:|\(")


def pasted(pack: Pack, text: str) -> Iterator[tuple[str, str, str]]:
    """Each line's place, its pilot's name, and the conveyance that it asks for, if any."""
    columns: list[int] = []
    first = True
    for number, line in enumerate(text.splitlines(), 1):
        place = f"line {number} of the list"
        with at(place):
            cells = _cells(pack, _LIST_MARK.sub("", line))
            headed = _columns(cells)
            if len(headed) > 1 and not first:
                raise BadInput("these headings are not at the top", "Delete the lines above them")
        if not any(cells):
            continue
        # A pilot who is really called Pilot has a conveyance that exists.
        if first and headed and not any(_names_one(pack, cell) for cell in cells):
            columns = headed if len(headed) > 1 else []
        elif columns:
            name, *conveyance = (cells[n] if n < len(cells) else "" for n in columns)
            yield place, name, " ".join(conveyance)
        else:
            yield place, *_entry(pack, cells)
        first = False


def _columns(cells: Sequence[str]) -> list[int]:
    """If these are headings: the column of the names, and then any that tell the conveyance."""
    words = list(enumerate(map(gallery.short_name, cells)))
    names = [n for n, word in words if _NAME_HEADING.fullmatch(word)]
    return names and [names[0], *(n for n, word in words if _CONVEYANCE_HEADING.fullmatch(word))]


def _cells(pack: Pack, line: str) -> list[str]:
    """A name may hold a separator, so the one that leaves a conveyance is preferred."""
    readings = [_split(line, mark) for mark in "\t,;" if mark in line.strip()]
    sound = (cells for cells in readings if _names_one(pack, " ".join(cells[1:])))
    return next(sound, readings[0] if readings else _split(line, "\t"))


def _split(line: str, mark: str) -> list[str]:
    # A spreadsheet quotes a whole cell. Other quotes are part of a name.
    whole_cell = re.match(rf'\s*"([^"]|"")*"({mark}|$)', line) or f'{mark}"' in line
    if not whole_cell:
        return [cell.strip() for cell in line.split(mark)]
    try:
        row = next(csv.reader([line], delimiter=mark), [])
    except csv.Error:
        raise BadInput("it is too long to be an entry", "Give one pilot to a line") from None
    return [cell.strip() for cell in row]


def _entry(pack: Pack, cells: Sequence[str]) -> tuple[str, str]:
    """`Ann - steam` and `Ann (steam)` name a conveyance, where `Ann (junior)` is all name."""
    name, *rest = cells
    if any(rest):
        return name, " ".join(rest)
    before, *aside = _ASIDE.split(name, maxsplit=1)
    return (before, aside[0]) if aside and _names_one(pack, aside[0]) else (name, "")


def _names_one(pack: Pack, text: str) -> bool:
    try:
        gallery.find(pack, text)
    except BadInput:
        return False
    return True
