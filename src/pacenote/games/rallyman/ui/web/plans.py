"""Sending the line on the board as a whole turn."""

import re
from collections.abc import Mapping, Sequence

from pacenote.core.errors import BadInput
from pacenote.core.language import tr
from pacenote.core.match import Match
from pacenote.games.rallyman.hand import GAS
from pacenote.games.rallyman.moves import Play
from pacenote.games.rallyman.narration import die_word
from pacenote.games.rallyman.notation import read_move
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.rules.dice import NEXT_DICE
from pacenote.games.rallyman.state import Driving, View
from pacenote.kit.web.plans import PlanForm, PlanUI

_DIE = re.compile(r"(?:gas|\S)(?:\s*(?:shortcut|secured))*")


def _dice(typed: str) -> list[str]:
    """A die may be typed in the record's words, or in those that the page shows."""
    typed = typed.casefold().replace(",", " ")
    for shown, word in (
        (die_word(GAS), "gas"),
        (tr("shortcut"), "shortcut"),
        (tr("secured"), "secured"),
    ):
        typed = typed.replace(shown.casefold(), word)
    return _DIE.findall(typed)


def _example(gear: int) -> str:
    """Suggest dice that go upward from this gear, or down from the top."""
    gears = range(gear + 1, gear + 3) if gear < 4 else range(gear, gear - 2, -1)
    return " ".join(map(die_word, [*gears, GAS]))


class RallymanPlans(PlanUI[Rallyman]):
    def offer(
        self, match: Match[Rallyman], view: View, drawn: Sequence[str], my_turn: bool
    ) -> PlanForm | None:
        assert view.seat is not None
        car, phase = view.cars[view.seat], view.phase
        if not (isinstance(phase, Driving) if my_turn else car.status == "running"):
            return None
        begun = my_turn and isinstance(phase, Driving) and bool(phase.turn.played)
        attack = match.options.time_attack and not begun
        return PlanForm({"car": car, "attack": attack, "example": _example(car.gear)})

    def check(self, view: View, fields: Mapping[str, str]) -> None:
        """No rival can change a car's gear, so the gears of a typed line can be checked now."""
        assert view.seat is not None
        gear, played = view.cars[view.seat].gear, set()
        moves = map(read_move, _dice(fields.get("dice", "")))
        for play in (move for move in moves if isinstance(move, Play)):
            if play.die in played:
                raise BadInput(
                    tr("die {die} comes twice", die=play.die), tr("Use each gear die once")
                )
            if play.die not in NEXT_DICE[gear]:
                allowed = f" {tr('or')} ".join(map(die_word, NEXT_DICE[gear]))
                problem = tr(
                    "die {die} cannot follow gear {gear}", die=die_word(play.die), gear=gear
                )
                raise BadInput(problem, tr("Play {dice} there", dice=allowed))
            if play.die != GAS:
                gear = play.die
                played.add(gear)

    def lines(self, drawn: Sequence[str], fields: Mapping[str, str]) -> list[str]:
        typed = fields.get("dice")
        dice = list(drawn) if typed is None else _dice(typed)
        if not any(map(str.strip, dice)):
            raise BadInput(tr("the plan names no dice"), tr("Pick a line first"))
        stop = fields.get("stop", "")
        if stop == "attack":
            stop, dice = "", [" ".join(["attack", *(d.partition(" ")[0] for d in dice)]), *dice]
        return [*dice, stop, fields.get("sisu", "")]

    def drawing(self, match: Match[Rallyman], view: View, lines: Sequence[str]) -> Sequence[str]:
        return [line for line in lines if _DIE.fullmatch(line)]
