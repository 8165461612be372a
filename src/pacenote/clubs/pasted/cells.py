"""Pasted text as rows of cells, each of which knows where it stood."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar
from unicodedata import normalize

from pacenote.core.errors import BadInput
from pacenote.core.language import tr
from pacenote.core.names import printable

T = TypeVar("T")

MOST_CHARACTERS, MOST_ROWS, MOST_COLUMNS, LONGEST_ROW = 200_000, 1200, 52, 2000
_RULE = re.compile(r"[\s|:=+-]*")


class Cell(NamedTuple):
    row: int
    column: int
    """It counts from 0."""
    text: str

    @property
    def place(self) -> str:
        letters = "A" * (self.column // 26) + chr(ord("A") + self.column % 26)
        return tr("cell {address}", address=f"{letters}{self.row}")


@dataclass
class Reading(Generic[T]):
    """What a preview shows. Nothing may be stored from one that has faults."""

    rows: list[T] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    faults: list[BadInput] = field(default_factory=list)

    def pass_over(self, cells: Sequence[Cell]) -> None:
        self.passed_over.append(" ".join(cell.text for cell in cells if cell.text))

    def checked(self) -> list[T]:
        if self.faults:
            raise self.faults[0]
        return self.rows


def rows_of(text: str, split: Callable[[str], list[str]]) -> Iterator[list[Cell]]:
    """Give each row that has anything in it. `split` parts a line that has no separator."""
    lines = text.removeprefix("\ufeff").splitlines()
    if len(text) > MOST_CHARACTERS or len(lines) > MOST_ROWS:
        cure = tr(
            "Paste up to {rows:,} rows and {characters:,} characters at a time",
            rows=MOST_ROWS,
            characters=MOST_CHARACTERS,
        )
        raise BadInput(tr("that is too much"), cure)
    for number, line in enumerate(lines, 1):
        if _RULE.fullmatch(line):
            continue
        if len(line) > LONGEST_ROW:
            problem = tr("it has over {most:,} characters", most=LONGEST_ROW)
            raise BadInput(problem, tr("Paste only the table"), tr("row {number}", number=number))
        texts = [" ".join(printable(each).split()) for each in _parted(line, split)]
        while texts and not texts[-1]:
            texts.pop()
        if len(texts) > MOST_COLUMNS:
            raise BadInput(
                tr("it has {n} cells", n=len(texts)),
                tr("Paste only the table"),
                tr("row {number}", number=number),
            )
        if texts:
            yield [Cell(number, column, each) for column, each in enumerate(texts)]


def _parted(line: str, split: Callable[[str], list[str]]) -> list[str]:
    line = normalize("NFC", line)
    separator = next((each for each in "\t|;" if each in line), "")
    # A comma between digits may be a decimal one, but a sheet's first comma follows a word.
    if not separator and re.search(r"\d,\d\d?, \w", line) and not re.search(r"\D,\S", line):
        return line.split(", ")
    if not separator and re.search(r"\D,|,\s*[^\d\s]|\d,\d+[:'-]", line):
        separator = ","
    if not separator:
        return split(line)
    bare = line.strip().strip("|") if separator == "|" else line
    cells = next(csv.reader([bare.replace("\0", "")], delimiter=separator, skipinitialspace=True))
    return [cell.replace("\t", " ") for cell in cells]


def heading(cell: Cell) -> str:
    return cell.text.casefold().replace("’", "'").strip(" .:*")
