"""These types hold a letter, and what the parser finds in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from pacenote.core.errors import BadInput
from pacenote.core.names import printable
from pacenote.games.bobsleigh.desk.parser.corners import ParsedCorner
from pacenote.games.bobsleigh.orders import Orders, Push, bob_label

Lines = list[tuple[int, str]]
"""Each line has its number in the file."""
EVERY_BOB = -1
AS_SENT = "the rest as sent"
"""This is the `when` of a correction to the orders on file."""


@dataclass(frozen=True)
class Source:
    file: str
    part: str = ""
    """This is an attachment, a workbook's tab, or a message that had to be decoded."""
    unit: str = "line"

    def __str__(self) -> str:
        return f"{self.file}, {self.part}" if self.part else self.file

    def at(self, line: int) -> str:
        return f"{self}, {self.unit} {line}" if line else f"{self}, the subject"

    def inside(self, part: str) -> "Source":
        return replace(self, part=f"{self.part}, {part}" if self.part else part)


@dataclass(frozen=True)
class Envelope:
    sender: str = ""
    address: str = ""
    to: str = ""
    subject: str = ""
    sent: float | None = None
    style: str = ""
    """It is `mime` or a pasted header's word for its date, which tells mail programs apart."""


@dataclass
class Letter:
    """This is one email, or a file or a paste that has no headers."""

    source: Source
    envelope: Envelope = field(default_factory=Envelope)
    lines: Lines = field(default_factory=list)
    plain: Lines = field(default_factory=list)
    """This is the other form of a message whose `lines` come from HTML."""
    enclosures: list[tuple[Source, Lines]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    faults: list[BadInput] = field(default_factory=list)
    unsure_from: int = 0
    """This is the line below which it may be quoting an older letter."""


@dataclass(frozen=True)
class Same:
    """These are orders that are given as others over again."""

    when: str
    """These are the words that say which, such as `as last time`."""
    push: Push | None
    corners: dict[int, ParsedCorner]
    replaced: str = ""
    """These are the numbers that a correction says the corner has now."""


@dataclass
class Parsed:
    """This is one bob's orders as they were written, not yet held to the rules."""

    name: str
    bob: int
    source: Source
    line: int
    run: int = 0
    orders: Orders | None = None
    same: Same | None = None
    corner_lines: Sequence[int] = ()
    faults: list[BadInput] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def label(self) -> str:
        return bob_label(self.name, max(self.bob, 1))

    def refuse(self, problem: str, cure: str, line: int | None = None) -> None:
        whose = f" ({printable(self.label[:70])})" if self.name else ""
        self.faults.append(BadInput(problem, cure, self.source.at(line or self.line) + whose))


@dataclass
class Submission:
    """This is one player's part of a letter. It is stored whole, or else asked about whole."""

    letter: Letter
    name: str
    parsed: list[Parsed] = field(default_factory=list)
    text: Lines = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    flagged: list[str] = field(default_factory=list)
    """These are the unread lines that may be conditions or instructions."""
    notes: list[str] = field(default_factory=list)
    faults: list[BadInput] = field(default_factory=list)

    @property
    def doubts(self) -> list[BadInput]:
        return [*(fault for each in self.parsed for fault in each.faults), *self.faults]


class Refused(BadInput):
    """It gives every fault at once. Nothing has changed."""

    faults: Sequence[BadInput] = ()
    excusable: bool = False
    """This says whether making some player an NMR would clear one of them."""

    @classmethod
    def of(cls, faults: Sequence[BadInput], excusable: bool = False) -> "Refused":
        refused = cls(faults[0].problem, faults[0].cure, faults[0].place)
        refused.faults, refused.excusable = faults, excusable
        return refused
