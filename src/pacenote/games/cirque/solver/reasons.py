"""A hint's one line of reasoning."""

from pacenote.core.chance import percent
from pacenote.core.protocol import Preview
from pacenote.core.wording import count
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.moves import Enter, Mend, Move
from pacenote.games.cirque.outlook import ActOutlook, AttackOutlook, PlotOutlook, ShiftOutlook
from pacenote.games.cirque.phases import Quizzing
from pacenote.games.cirque.pose import INCH, Pose
from pacenote.games.cirque.state import Pilot, View


def reason(rules: Cirque, view: View, move: Move, preview: Preview) -> str:
    assert view.seat is not None
    pilot = view.race.pilots[view.seat]
    if view.race.real:
        return "The co-driver cannot see a real table, so this is only a legal move."
    if isinstance(move, Enter):
        return "The co-driver has no favourite conveyance: any other may do as well."
    if isinstance(view.race.phase, Quizzing):
        return "The co-driver leaves Johnny Lightning’s questions to you."
    match preview:
        case ActOutlook(dice=dice, energy=energy):
            goes = f"goes about {3.5 * dice:g} inches" if dice else "stands still"
            return f"It {goes}, and leaves {pilot.in_hand + energy} EP."
        case PlotOutlook(survey=survey) if survey.end:
            ending = _ending(rules, pilot, survey.end, survey.gates)
            return f"It drives {survey.driven / INCH:.1f} inches, and {ending}."
        case ShiftOutlook(shift=shift) if shift:
            return f"It costs no EP, and {_ending(rules, pilot, shift.pose, shift.gates)}."
        case AttackOutlook(hits=hits):
            return f"It hits {percent(hits)} of the time."
    return "It stands still, and wins back a movement die." if isinstance(move, Mend) else ""


def _ending(rules: Cirque, pilot: Pilot, pose: Pose, gates: int) -> str:
    passed = pilot.gates + gates
    if passed == len(rules.setup.lines):
        return "crosses the finish"
    left = rules.table.remaining_from(pilot, pose, passed)
    ends = f"ends {left:.1f} inches from the next line"
    return f"{ends}, after passing {count(gates, 'gate')}" if gates else ends
