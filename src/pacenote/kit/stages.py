"""A timed game whose race falls into stages can be raced alone, in a club's solo round."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic

from msgspec import Struct

from pacenote.core.game import C, R
from pacenote.core.language import tr_later
from pacenote.core.match import Match


class StageTime(Struct, frozen=True, array_like=True, omit_defaults=True):
    seconds: float
    rejoined: bool = False
    """The driver went out on this stage and was let back in, so the time includes a penalty."""


class Stages(ABC, Generic[C, R]):
    """A game gives one of these as `Game.stages`."""

    word = tr_later("stage")
    """It is what the players call one. A name such as `Stage 2` is translated with it."""
    hundredths = False
    """It says whether times have hundredths, or are whole seconds."""
    penalties: Sequence[int] = ()
    """An organiser may let drivers rejoin at one of these costs, in seconds."""

    @abstractmethod
    def names(self, match: Match[R]) -> Sequence[str]:
        """Return the name of every stage of the race, in order."""

    @abstractmethod
    def times(self, match: Match[R], seat: int) -> Sequence[StageTime]:
        """Return a seat's times for the stages that it has finished, from the state alone.

        A finisher's times add up to the `seconds` of its standing, once the sum is rounded to
        hundredths. Earlier times may change, as when another of a seat's bobs takes the lead.
        """

    def rejoining(self, layout: C, options: Any, penalty: int) -> Any:
        """Return the options under which a driver who is out starts the next stage all the same.

        `penalty` is one of `penalties`. One that would make it pay to go out raises `BadInput`.
        """
        raise NotImplementedError

    def daily(self, seed: int) -> C | None:
        """Return a new course of one stage for the front page, if the game offers one each day."""
        return None
