from collections.abc import Mapping, Sequence

from pacenote.core.match import Match
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.state import View
from pacenote.kit.web.plans import PlanForm, PlanUI


class GrandPrixPlans(PlanUI[GrandPrix]):
    def offer(
        self, match: Match[GrandPrix], view: View, drawn: Sequence[str], my_turn: bool
    ) -> PlanForm:
        return PlanForm(sends=not my_turn)

    def lines(self, drawn: Sequence[str], fields: Mapping[str, str]) -> list[str]:
        return [fields.get("speed", ""), fields.get("unless", "")]
