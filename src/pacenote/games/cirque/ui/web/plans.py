"""Sending an activation at once: the action, the plot and the attack."""

from collections.abc import Mapping, Sequence

from pacenote.core.language import (
    tr,
)
from pacenote.core.match import Match
from pacenote.games.cirque import phases, words
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.moves import PARTS
from pacenote.games.cirque.rules.sheet import lack
from pacenote.games.cirque.state import View
from pacenote.kit.web.plans import PlanForm, PlanUI


class CirquePlans(PlanUI[Cirque]):
    def offer(
        self, match: Match[Cirque], view: View, drawn: Sequence[str], my_turn: bool
    ) -> PlanForm | None:
        assert view.seat is not None
        setup, race, phase = match.rules.setup, view.race, view.race.phase
        pilot = race.pilots[view.seat]
        parts = {part: words.part(part) for part in PARTS}
        if my_turn and isinstance(phase, phases.Plotting | phases.Dashing):
            attacks = isinstance(phase, phases.Plotting)
            return PlanForm({"actions": {}, "parts": parts if attacks else {}}, sends=attacks)
        if not pilot.racing or pilot.crashed or (my_turn and not isinstance(phase, phases.Acting)):
            return None
        sheet = sorted(setup.sheet(pilot).actions, key=lambda action: not action.basic)
        actions = {it.name: words.shown(it.name) for it in sheet if not lack(race, pilot, it)}
        mend = {"mend": tr("Mend")} if pilot.damaged else {}
        return PlanForm({"actions": actions | mend, "parts": parts})

    def lines(self, drawn: Sequence[str], fields: Mapping[str, str]) -> list[str]:
        moves = [fields["action"], fields.get("plot", "")] if "action" in fields else drawn[:1]
        return [*moves, fields.get("attack", "")]

    def drawing(self, match: Match[Cirque], view: View, lines: Sequence[str]) -> Sequence[str]:
        return lines[:1] if isinstance(view.race.phase, phases.Plotting | phases.Dashing) else ()
