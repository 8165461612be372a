"""A game's own words for the moments and the moves of a review."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import islice
from typing import Any

from pacenote.core.match import Match
from pacenote.core.wording import sentence

_MOST_FAULTS = 2


class Commentary(ABC):
    """The module `<game>.commentary` names its subclass `COMMENTARY`. It may ask `match.coach`."""

    def __init__(self, match: Match) -> None:
        self.match = match

    @abstractmethod
    def turn(self, step: int) -> str:
        """The turn that is under way after so many steps, as the table calls it."""

    def situation(self, view: Any) -> str:
        """Where the seat stands as it decides, in a few words."""
        return ""

    @abstractmethod
    def move(self, view: Any, move: Any) -> str:
        """As the table's buttons have it, and not as a record does."""

    def advice(self, view: Any, move: Any) -> str:
        """The best move, with whatever must follow it for it to be so."""
        return self.move(view, move)

    @abstractmethod
    def faults(self, view: Any, played: Any, best: Any) -> Iterator[str]:
        """Ways in which a move is worse than the best, the gravest first. There is always one."""

    def fault(self, view: Any, played: Any, best: Any) -> str:
        gravest = islice(self.faults(view, played, best), _MOST_FAULTS)
        return " ".join(f"{sentence(each)}." for each in gravest)
