"""This measures what an xlsx workbook would come to, before any of it is built.

Calamine copies a shared string into every cell that names it, fills each tab in up to its farthest
cell, and reads a part once for every tab that names it. So a small file can stand for a huge one.
"""

import io
import posixpath
import re
from collections import Counter
from dataclasses import dataclass, field
from string import ascii_uppercase, digits
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from pacenote.core.errors import BadInput
from pacenote.core.limits import COURSE_BYTES, RECORD_BYTES

SAVE_AGAIN = "Save the orders alone, as .xlsx or CSV"
_LIMITS = {
    "bytes once unpacked": RECORD_BYTES,
    "XML tags": 1_000_000,
    "tabs": 1_000,
    "cells, counting the empty ones before any that are far from the rest": 250_000,
    "characters in its cells": COURSE_BYTES,
}
_BYTES, _TAGS, _TABS, _CELLS, _CHARACTERS = _LIMITS
_NEEDED = re.compile(r"_rels/\.rels|xl/(?:_rels/|worksheets/)?[^/]+\.(?:xml|rels)", re.IGNORECASE)
_INDEX = re.compile(rb"<(?:\w+:)?v>([0-9]{1,9})</")


class Budget:
    """The limits hold for all the workbooks of one file together, since an email may have many."""

    def __init__(self) -> None:
        self._spent: Counter[str] = Counter()

    def spend(self, amount: int, what: str) -> None:
        self._spent[what] += amount
        if self._spent[what] > _LIMITS[what]:
            problem = f"the workbook is over the limit of {_LIMITS[what]:,} {what}"
            raise BadInput(problem, SAVE_AGAIN)


def within_bounds(data: bytes, budget: Budget) -> io.BytesIO:
    """Return a copy with only the parts that were measured. Damage raises any sort of error."""
    book = _Book(budget)
    with ZipFile(io.BytesIO(data)) as archive, ZipFile(copy := io.BytesIO(), "w") as measured:
        if "xl/workbook.xml" not in archive.namelist():
            raise BadInput("this is not an .xlsx workbook", SAVE_AGAIN)
        names = [name for name in dict.fromkeys(archive.namelist()) if _NEEDED.fullmatch(name)]
        budget.spend(sum(archive.getinfo(name).file_size for name in names), _BYTES)
        for name in names:
            member = archive.getinfo(name)
            _require(member.compress_type in (ZIP_STORED, ZIP_DEFLATED))
            with archive.open(member) as file:
                xml = file.read(member.file_size)  # Its stated size may be false.
            budget.spend(xml.count(b"<"), _TAGS)
            _Part(book, xml).measure()
            measured.writestr(name, xml)
    budget.spend(book.shared_characters(), _CHARACTERS)
    copy.seek(0)
    return copy


def _require(sound: object) -> None:
    if not sound:
        raise ValueError("no spreadsheet writes this")


@dataclass
class _Book:
    budget: Budget
    lengths: list[int] = field(default_factory=list)
    """It has one for each shared string."""
    uses: Counter[int | None] = field(default_factory=Counter)
    """It counts the cells that name each shared string, or under None name one unclearly."""

    def shared_characters(self) -> int:
        lengths, longest = dict(enumerate(self.lengths)), max(self.lengths, default=0)
        return sum(
            cells * (longest if index is None else lengths.get(index, longest))
            for index, cells in self.uses.items()
        )


class _Part:
    def __init__(self, book: _Book, xml: bytes) -> None:
        self._book, self._xml, self._spend = book, xml, book.budget.spend
        self._parser = expat.ParserCreate()
        self._strings_came_before = bool(book.lengths)
        self._named: set[str] = set()
        self._inside = ""
        self._shared = self._in_value = False
        self._row = self._cells_row = 1
        self._column = self._height = self._width = 0

    def measure(self) -> None:
        parser = self._parser
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = lambda *_: _require(False)  # It could define entities.
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.Parse(self._xml, True)

    def _start(self, name: str, given: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        if self._inside:
            _require(tag not in ("c", "si", "row"))
            if self._inside == "c" and tag in ("v", "is"):
                self._value()
        elif tag == "c":
            self._inside, self._shared = tag, given.get("t") == "s"
            self._cells_row, self._column = self._row, self._column + 1
            if "r" in given:
                self._go_to(given["r"])
        elif tag == "row":
            self._row = int(given.get("r", self._row))
        elif tag == "si":
            _require(not self._strings_came_before)
            self._inside = tag
            self._book.lengths.append(0)
        elif tag == "sst":  # Calamine makes room for as many as this says.
            _require(int(given.get("uniqueCount") or 0) <= _LIMITS[_TAGS])
        elif tag == "sheet":
            self._spend(1, _TABS)
            self._once(*(value for key, value in given.items() if key.endswith(":id")))
        elif tag == "Relationship":
            self._once("/".join(posixpath.normpath(given["Target"]).casefold().split("/")[-2:]))

    def _once(self, *parts: str) -> None:
        _require(self._named.isdisjoint(parts))
        self._named.update(parts)

    def _go_to(self, place: str) -> None:
        letters = place.rstrip(digits)
        _require(len(letters) <= 3)
        self._column = 0
        for letter in letters.upper():
            self._column = self._column * 26 + ascii_uppercase.index(letter) + 1
        self._cells_row = int(place[len(letters) :])

    def _value(self) -> None:
        self._in_value = True
        before = self._height * self._width
        _require(self._cells_row > 0 and self._column > 0)
        self._height = max(self._height, self._cells_row)
        self._width = max(self._width, self._column)
        self._spend(self._height * self._width - before, _CELLS)
        if self._shared:
            index = _INDEX.match(self._xml, self._parser.CurrentByteIndex)
            self._book.uses[int(index[1]) if index else None] += 1

    def _end(self, name: str) -> None:
        tag = name.rpartition(":")[2]
        if tag == self._inside:
            self._inside, self._in_value = "", False
        elif tag == "row":
            self._row, self._column = self._row + 1, 0

    def _text(self, text: str) -> None:
        if self._inside == "si":
            self._book.lengths[-1] += len(text)
        elif self._in_value and not self._shared:
            self._spend(len(text), _CHARACTERS)
