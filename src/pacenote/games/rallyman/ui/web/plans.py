"""Sending the line on the board as a whole turn."""

import re
from collections.abc import Mapping, Sequence

from pacenote.core.errors import BadInput
from pacenote.core.match import Match
from pacenote.games.rallyman.state import Driving, View
from pacenote.web.correspondence.planning import Offer, PlanUI

_DIE = re.compile(r"(?:gas|\S)(?:\s*(?:shortcut|secured))*")


class RallymanPlans(PlanUI):
    def offer(self, match: Match, view: View, drawn: Sequence[str], my_turn: bool) -> Offer | None:
        assert view.seat is not None
        car, phase = view.cars[view.seat], view.phase
        if not (isinstance(phase, Driving) if my_turn else car.status == "running"):
            return None
        begun = my_turn and isinstance(phase, Driving) and bool(phase.turn.played)
        return Offer({"car": car, "attack": match.options.time_attack and not begun})

    def lines(self, drawn: Sequence[str], fields: Mapping[str, str]) -> list[str]:
        typed = fields.get("dice")
        dice = list(drawn) if typed is None else _DIE.findall(typed.casefold().replace(",", " "))
        if not any(map(str.strip, dice)):
            raise BadInput("it names no dice", "Pick a line first", "plan")
        stop = fields.get("stop", "")
        if stop == "attack":
            stop, dice = "", [" ".join(["attack", *(d.partition(" ")[0] for d in dice)]), *dice]
        return [*dice, stop, fields.get("sisu", "")]

    def drawing(self, match: Match, view: View, lines: Sequence[str]) -> Sequence[str]:
        return [line for line in lines if _DIE.fullmatch(line)]


UI = RallymanPlans()
