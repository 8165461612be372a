"""What a game tells a balance report about its finished races."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, ClassVar

from msgspec import Struct

from pacenote.core.match import Match

Place = tuple[int, ...]
"""Somewhere on the course, in the game's own terms. A course has only so many."""


class Setback(Struct, frozen=True):
    seat: int
    place: Place
    what: str
    """Such as `a spin`."""
    weight: float
    """Only for telling a driver's worst setback from its others."""
    out: bool = False


class Choice(Struct, frozen=True, order=True):
    what: str
    """Such as `the shortcut`."""
    place: Place = ()
    """Empty for a choice that is the same all over the course."""


class Fork(Struct, frozen=True):
    """One moment at which a driver had these to choose from."""

    offered: Collection[Choice]
    taken: Collection[Choice]


class Board(Struct, frozen=True):
    title: str
    size: complex
    art: str
    """An SVG fragment."""


class Spot(Struct, frozen=True):
    name: str
    point: complex
    board: int = 0


class Playtest(ABC):
    """Built from the rules of a race. Its methods take a finished race between bots."""

    turn: ClassVar[str]
    """What `length` counts."""
    lead_taken: ClassVar[str]
    """Ends the sentence `The lead is taken ...`."""
    setbacks_are: ClassVar[str]
    """Ends the sentence `A setback is ...`."""
    remedies: ClassVar[Mapping[str, str]] = {}
    """What a designer might change, by the topic of a finding. `length` is for too many put out."""

    def __init__(self, rules: Any) -> None:
        self.rules = rules

    @abstractmethod
    def length(self, match: Match) -> int: ...

    @abstractmethod
    def leaders(self, match: Match) -> list[int | None]:
        """At even intervals, leaving out the start and the finish. None where it is level."""

    @abstractmethod
    def setbacks(self, match: Match) -> Iterator[Setback]: ...

    @abstractmethod
    def forks(self, match: Match, seat: int) -> Iterator[Fork]: ...

    @abstractmethod
    def boards(self) -> Sequence[Board]: ...

    @abstractmethod
    def spot(self, place: Place) -> Spot: ...

    def remedy(self, choice: Choice) -> str:
        """What might make a choice worth making, if a designer can do anything about it."""
        return ""

    def conveyance(self, match: Match, seat: int) -> dict[str, str]:
        """What a seat drove, under each heading by which wins are worth counting."""
        return {}


def least(scores: dict[int, Any]) -> int | None:
    """The one seat with the lowest score, if there is just one."""
    lowest = min(scores.values(), default=None)
    seats = [seat for seat, score in scores.items() if score == lowest]
    return seats[0] if len(seats) == 1 else None
