"""How a game lets a whole turn be sent at once, or saved for the deadline."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic

from msgspec import Struct

from pacenote.core.game import R
from pacenote.core.language import tr_later
from pacenote.core.match import Match


class PlanForm(Struct, frozen=True):
    """A seat plans a turn in this form."""

    context: Mapping[str, Any] = {}
    """It is given to the game's `plan.html`, which holds the form's fields."""
    sends: bool = True
    """It is False where sending would only be making the move, so the plan is only saved."""
    folded: bool = True


class PlanUI(Generic[R]):
    """This turns a form into a plan for a whole turn, in play at a distance.

    As it stands, a plan is one of the seat's choices. `drawn` is the page's own plan, as
    `TableUI.scene` has it.
    """

    noun = tr_later("plan")

    def offer(
        self, match: Match[R], view: Any, drawn: Sequence[str], my_turn: bool
    ) -> PlanForm | None:
        """Return the form, or None if this seat has nothing to plan."""
        moves = [match.rules.write_move(move) for move in match.rules.choices(view)]
        return PlanForm({"moves": moves}, sends=not my_turn) if moves else None

    def lines(self, drawn: Sequence[str], fields: Mapping[str, str]) -> list[str]:
        """Return the plan that the form has sent."""
        return [fields.get("move", "")]

    def check(self, view: Any, fields: Mapping[str, str]) -> None:
        """Refuse a plan for a later turn that is sure not to fit, while its sender is here."""
        return

    def drawing(self, match: Match[R], view: Any, lines: Sequence[str]) -> Sequence[str]:
        """Return the page's plan that puts a saved one back on the board, if any does."""
        return ()
