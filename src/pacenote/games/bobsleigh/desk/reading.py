"""What was found in the post: orders, faults, and remarks for the receipt."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pacenote.core.errors import BadInput, quoted
from pacenote.core.names import printable
from pacenote.core.wording import count
from pacenote.games.bobsleigh.orders import Orders, bob_label

_MOST_NOTES = 10

Lines = Sequence[tuple[int, str]]
"""Text, each line with its number in the file."""


@dataclass(frozen=True)
class Source:
    """Where orders came from."""

    file: str
    part: str = ""
    """An attachment, a workbook's tab, or a message that had to be decoded."""
    unit: str = "line"
    sent: float | None = None
    """The time on an email."""

    def __str__(self) -> str:
        return f"{self.file}, {self.part}" if self.part else self.file

    def at(self, line: int) -> str:
        return f"{self}, {self.unit} {line}"


@dataclass
class Posted:
    """One bob's orders as they were written, not yet held to the rules."""

    name: str
    bob: int
    source: Source
    line: int
    orders: Orders | None = None
    """None if they could not be read, and then there are faults."""
    corner_lines: Sequence[int] = ()
    faults: list[BadInput] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    message: int = 0
    """Which of the messages in one text. Nothing says which of those is the later."""
    copied_from: int = 0
    """The line of a header that parts them from the orders above, so that they may be old."""
    run: int | None = None
    """The run that the writer says they are for."""
    unlined: bool = False
    """Whether some numbers came with no line."""

    @property
    def label(self) -> str:
        return bob_label(self.name, self.bob)

    def refuse(self, problem: str, cure: str, line: int | None = None) -> None:
        place = f"{self.source.at(line or self.line)} ({printable(self.label[:70])})"
        self.faults.append(BadInput(problem, cure, place))

    def refuse_as_old(self, line: int) -> None:
        self.refuse(
            f"these orders may be old, as an earlier email is copied from line {line}",
            "Delete that line, and any header, if they count, or else delete them",
        )

    def passed_over(self, text: str) -> None:
        if len(self.notes) < _MOST_NOTES:
            self.notes.append(f"The line {quoted(text)} was not read as orders.")


class Stray(BadInput):
    """A line that looks like orders, and follows no name and colon."""

    owner: tuple[str, int] | None = None
    """The `name_key` and the bob that it starts with, if that is a player's."""


@dataclass
class Reading:
    """One file, or one paste."""

    file: str
    found: list[Posted | BadInput] = field(default_factory=list)
    """In the order written. A fault stands alone where it is nobody's."""
    notes: list[str] = field(default_factory=list)

    @property
    def posted(self) -> list[Posted]:
        return [each for each in self.found if isinstance(each, Posted)]

    def passed_over(self, quoted_lines: int) -> None:
        if quoted_lines:
            verb = "was" if quoted_lines == 1 else "were"
            self.notes.append(f"{count(quoted_lines, 'quoted line')} {verb} passed over.")


class Refused(BadInput):
    """Every fault at once. Nothing has changed."""

    faults: Sequence[BadInput] = ()
    excusable: bool = False
    """Whether making some player an NMR would clear one of them."""

    @classmethod
    def of(cls, faults: Sequence[BadInput], excusable: bool = False) -> "Refused":
        refused = cls(faults[0].problem, faults[0].cure, faults[0].place)
        refused.faults, refused.excusable = faults, excusable
        return refused
