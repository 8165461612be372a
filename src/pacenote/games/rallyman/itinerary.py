"""A stage as players publish it, such as `C8-C3 / J1-J4` or `L2 L3 ; C2 C1`."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from unicodedata import normalize

from pacenote.core.errors import BadInput, quoted
from pacenote.core.language import tr

LETTER = "[A-Z]{1,2}"
MOST_CHARACTERS = 2000

_NUMBER = "([0-9]{1,2})(?![0-9])"
_JOINS = r"\s,.>→\-\u2010-\u2015\u2212"
_END = re.compile(rf"({LETTER}) ?{_NUMBER}")
_LEG = re.compile(
    rf"{_END.pattern}[{_JOINS}]*(?:\1 ?)?{_NUMBER}((?:[\s,(]*(?:SNOW|CHECKPOINT)\)?)*)"
)
_BETWEEN = re.compile(rf"[{_JOINS}/;|+]*")


class TypedLeg(NamedTuple):
    letter: str
    ends: tuple[int, ...]
    """The car comes in by the first, and leaves by the second."""
    snow: bool = False
    checkpoint: bool = False

    @property
    def code(self) -> str:
        return "-".join(f"{self.letter}{end}" for end in self.ends)


def write_itinerary(legs: Iterable[TypedLeg]) -> str:
    return " / ".join(
        leg.code + " snow" * leg.snow + " checkpoint" * leg.checkpoint for leg in legs
    )


def titled(text: str) -> tuple[str, str]:
    """Part a title, as in `SS1: C8-C3`, from the legs. A leg is never taken for a title."""
    title, colon, legs = text.partition(":")
    return (title.strip(), legs) if colon and not _LEG.search(_plain(title)) else ("", text)


def read_itinerary(text: str) -> tuple[TypedLeg, ...]:
    """Return one leg or more, or raise `BadInput` at the first thing that is not a leg."""
    if len(text) > MOST_CHARACTERS:
        raise BadInput(
            tr("it has {number:,} characters", number=len(text)),
            tr("Shorten it to {most:,}", most=MOST_CHARACTERS),
        )
    legs, rest = [], _onward(_plain(titled(text)[1]))
    while found := _LEG.match(rest):
        letter, first, second, marks = found.groups()
        ends = int(first), int(second)
        legs.append(TypedLeg(letter, ends, "SNOW" in marks, "CHECKPOINT" in marks))
        rest = _onward(rest[found.end() :])
    if rest or not legs:
        cure = tr("Give the two ends of each zone that is crossed, as in C8-C3 / J1-J4")
        raise BadInput(_trouble(rest), cure)
    return tuple(legs)


def _plain(text: str) -> str:
    return " ".join(normalize("NFKC", text).upper().split())


def _onward(text: str) -> str:
    return _BETWEEN.sub("", text, count=1)


def _trouble(rest: str) -> str:
    if not rest:
        return tr("there is no leg")
    if not (end := _END.match(rest)):
        return tr("{text} is not a zone's letter and an end's number", text=quoted(rest.split()[0]))
    other = _END.match(_onward(rest[end.end() :]))
    if other and other[1] != end[1]:
        return tr("{end} and {other} are ends of different zones", end=end[0], other=other[0])
    return tr("{end} is not joined to another end", end=end[0])
