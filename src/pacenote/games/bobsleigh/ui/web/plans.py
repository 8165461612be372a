from collections.abc import Mapping, Sequence

from pacenote.core.language import tr_later
from pacenote.core.match import Match
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.notation import read_sheet
from pacenote.games.bobsleigh.state import View
from pacenote.games.bobsleigh.ui.web.order_form import OrderForm
from pacenote.kit.web.plans import PlanForm, PlanUI


class BobsleighPlans(PlanUI[Bobsleigh]):
    noun = tr_later("orders")

    def offer(
        self, match: Match[Bobsleigh], view: View, drawn: Sequence[str], my_turn: bool
    ) -> PlanForm | None:
        """By post no orders are final, so there is nothing to save."""
        return PlanForm(sends=False, folded=False) if drawn and not view.postal else None

    def lines(self, drawn: Sequence[str], fields: Mapping[str, str]) -> list[str]:
        return list(drawn[-1:])

    def drawing(self, match: Match[Bobsleigh], view: View, lines: Sequence[str]) -> Sequence[str]:
        fresh = OrderForm.fresh(match.rules.setup, view)
        return fresh.with_sheet(read_sheet(lines[0])).plan if lines else ()
