"""A hint's one line of reasoning."""

from pacenote.core.chance import percent
from pacenote.core.language import tr, tr_n
from pacenote.core.protocol import Preview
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
        return tr("The co-driver cannot see a real table, so this is only a legal move.")
    if isinstance(move, Enter):
        return tr("The co-driver has no favourite conveyance: any other may do as well.")
    if isinstance(view.race.phase, Quizzing):
        return tr("The co-driver leaves Johnny Lightning’s questions to you.")
    match preview:
        case ActOutlook(dice=0, energy=energy):
            return tr("It stands still, and leaves {n} EP.", n=pilot.in_hand + energy)
        case ActOutlook(dice=dice, energy=energy):
            fields = {"inches": 3.5 * dice, "n": pilot.in_hand + energy}
            return tr("It goes about {inches:g} inches, and leaves {n} EP.", **fields)
        case PlotOutlook(survey=survey) if survey.end:
            left = _left(rules, pilot, survey.end, survey.gates)
            return _drive(survey.driven / INCH, left, survey.gates)
        case ShiftOutlook(shift=shift) if shift:
            return _shift(_left(rules, pilot, shift.pose, shift.gates), shift.gates)
        case AttackOutlook(hits=hits):
            return tr("It hits {chance} of the time.", chance=percent(hits))
    return tr("It stands still, and wins back a movement die.") if isinstance(move, Mend) else ""


def _left(rules: Cirque, pilot: Pilot, pose: Pose, gates: int) -> float | None:
    """Return the inches to the next line, unless the finish has been crossed."""
    passed = pilot.gates + gates
    if passed == len(rules.setup.lines):
        return None
    return rules.table.remaining_from(pilot, pose, passed)


def _drive(driven: float, left: float | None, gates: int) -> str:
    if left is None:
        return tr("It drives {driven:.1f} inches, and crosses the finish.", driven=driven)
    if not gates:
        return tr(
            "It drives {driven:.1f} inches, and ends {left:.1f} inches from the next line.",
            driven=driven,
            left=left,
        )
    return tr_n(
        "It drives {driven:.1f} inches, and ends {left:.1f} inches from the next line,"
        " after passing {n} gate.",
        "It drives {driven:.1f} inches, and ends {left:.1f} inches from the next line,"
        " after passing {n} gates.",
        gates,
        driven=driven,
        left=left,
    )


def _shift(left: float | None, gates: int) -> str:
    if left is None:
        return tr("It costs no EP, and crosses the finish.")
    if not gates:
        return tr("It costs no EP, and ends {left:.1f} inches from the next line.", left=left)
    return tr_n(
        "It costs no EP, and ends {left:.1f} inches from the next line, after passing {n} gate.",
        "It costs no EP, and ends {left:.1f} inches from the next line, after passing {n} gates.",
        gates,
        left=left,
    )
