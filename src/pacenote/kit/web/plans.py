"""How a game lets a whole turn be sent at once, or saved for the deadline."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from pacenote.core.match import Match


class Offer(Struct, frozen=True):
    context: Mapping[str, Any] = {}
    """For the game's `plan.html`, which holds the form's fields."""
    sends: bool = True
    """False where sending would be no more than making the move, so that it is only saved."""
    folded: bool = True


class PlanUI(ABC):
    """The module `<game>.ui.web.plans` holds one of these, as `UI`.

    `drawn` is the page's own plan, as `TableUI.scene` has it.
    """

    noun = "plan"

    @abstractmethod
    def offer(self, match: Match, view: Any, drawn: Sequence[str], my_turn: bool) -> Offer | None:
        """None if this seat has nothing to plan."""

    @abstractmethod
    def lines(self, drawn: Sequence[str], fields: Mapping[str, str]) -> list[str]:
        """The plan that the form has sent."""

    def check(self, view: Any, fields: Mapping[str, str]) -> None:
        """Refuse a plan for a later turn that is sure not to fit, while its sender is here."""
        return

    def drawing(self, match: Match, view: Any, lines: Sequence[str]) -> Sequence[str]:
        """What puts a saved plan back on the board, if anything does."""
        return ()
