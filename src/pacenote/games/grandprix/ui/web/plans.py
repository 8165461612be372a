"""Choosing a speed before the dice are rolled."""

from collections.abc import Mapping, Sequence

from pacenote.core.match import Match
from pacenote.games.grandprix.state import View
from pacenote.kit.web.plans import Offer, PlanUI


class GrandPrixPlans(PlanUI):
    def offer(self, match: Match, view: View, drawn: Sequence[str], my_turn: bool) -> Offer:
        return Offer(sends=not my_turn)

    def lines(self, drawn: Sequence[str], fields: Mapping[str, str]) -> list[str]:
        return [fields.get("speed", ""), fields.get("unless", "")]
