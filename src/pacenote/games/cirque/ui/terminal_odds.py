"""What a move would come to, in a few words."""

from collections.abc import Iterator, Sequence

from pacenote.core.chance import percent
from pacenote.core.protocol import Preview
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.outlook import (
    ActOutlook,
    AttackOutlook,
    Cad,
    Check,
    PlotOutlook,
    ShiftOutlook,
)
from pacenote.games.cirque.pose import INCH, Pose
from pacenote.games.cirque.state import Pilot, State
from pacenote.games.cirque.ui.guidance import action_notes
from pacenote.games.cirque.ui.terminal_map import arrow, line_letter

_CAUSES = {"turn": "turn", "treacherous": "bad ground", "squeeze": "squeeze", "brake": "brake"}
_OBSTACLES = {
    "edge": "stopped by the edge",
    "terrain": "stopped by terrain",
    "swing": "no room to swing",
    "brake": "brakes",
}


def dice(number: int) -> str:
    return {0: "no dice", 1: "1 die"}.get(number, f"{number} dice")


def tape(length: float) -> str:
    """Write inches as closely as anyone would measure them."""
    return f'{round(length, 1):g}"'


class Odds:
    """This puts the outlooks of one pilot's moves into words."""

    def __init__(self, rules: Cirque, names: Sequence[str], race: State, seat: int) -> None:
        self.rules, self.names, self.race = rules, names, race
        self.pilot: Pilot = race.pilots[seat]

    def notes(self, outlook: Preview) -> str:
        match outlook:
            case ActOutlook():
                notes = action_notes(self.rules.setup.sheet(self.pilot), outlook.action)
                return ", ".join(notes + ["saving throw"] * outlook.saves)
            case PlotOutlook():
                return "; ".join(self._on_the_way(outlook))
            case ShiftOutlook(shift=shift) if shift:
                return self._ending(shift.pose, shift.gates)
            case AttackOutlook():
                return "; ".join(self._blows(outlook))
        return ""

    def in_full(self, outlook: Preview) -> str:
        notes, risk = self.notes(outlook), percent(outlook.risk)
        match outlook:
            case ActOutlook():
                told = f"{outlook.energy:+} EP, {dice(outlook.dice)}" + f", {notes}" * bool(notes)
                return f"{told}. Chance of Bad Things: {risk}"
            case PlotOutlook():
                upset = "tipping over" if self.rules.setup.build(self.pilot).tips else "a skid"
                return f"{notes}. Chance of {upset}: {risk}"
        return notes or "nothing is risked"

    def _on_the_way(self, outlook: PlotOutlook) -> Iterator[str]:
        survey = outlook.survey
        yield from map(_check, outlook.checks)
        if outlook.rough_cost:
            yield f"rough costs {tape(outlook.rough_cost / INCH)}"
        if ram := outlook.ram:
            forced = ", forced" * ram.forced
            yield f"rams {self._rival(ram.target)}{forced}: {percent(ram.through)} to go through"
            yield from _cad(ram.cad)
        elif brake := outlook.brake:
            why = _OBSTACLES.get(survey.stop) or f"stopped by {self._rival(survey.met or 0)}"
            yield f"{why} at {tape(survey.driven / INCH)}" + f", {brake.cost} EP" * bool(brake.cost)
        if outlook.drifts and (most := outlook.drifts[-1].inches):
            yield f"may drift {tape(most)} {arrow(self.race.wind)}"
        if survey.end:
            yield self._ending(survey.end, sum(mark.kind == "gate" for mark in survey.marks))

    def _ending(self, pose: Pose, gates: int) -> str:
        circuit, passed = self.rules.setup.circuit, self.pilot.gates + gates
        if passed >= len(self.rules.setup.lines):
            return "FINISHES"
        letters = [line_letter(circuit, each) for each in range(self.pilot.gates, passed + 1)]
        left = tape(self.rules.table.remaining_from(self.pilot, pose, passed))
        through = f"passes {' '.join(letters[:-1])}, " * bool(gates)
        return f"{through}{arrow(pose.heading)} {left} to {letters[-1]}"

    def _blows(self, outlook: AttackOutlook) -> Iterator[str]:
        yield f"{dice(outlook.dice)} against {outlook.target_dice}, {percent(outlook.hits)} to hit"
        if outlook.struck_back:
            yield f"{percent(outlook.struck_back)} to be struck back"
        yield from _cad(outlook.cad)

    def _rival(self, seat: int) -> str:
        return f"{seat + 1} {self.names[seat]}"


def _check(check: Check) -> str:
    kind = "waived" if check.waived else "hard" if check.hard else "easy"
    return f"{kind} check ({_CAUSES[check.cause]})"


def _cad(cad: Cad | None) -> Iterator[str]:
    if cad and cad.seen:
        yield f"{percent(cad.seen)} {'DISQUALIFIED' if cad.disqualifies else 'a Cad mark'}"
    elif cad:
        yield "no referee can see"
