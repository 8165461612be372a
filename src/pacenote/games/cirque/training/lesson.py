"""Le Grand Cirque's first lesson: moments of one scripted race round Emerald Hell."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, cast

from pacenote.core.language import (
    tr,
    tr_later,
)
from pacenote.core.match import Match
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.moves import Act, Attack, Manhandle, Move
from pacenote.games.cirque.pose import INCH, turn_between
from pacenote.kit.training import Exercise, Moment

if TYPE_CHECKING:  # Shapely is slow to import.
    from pacenote.games.cirque.outlook import ActOutlook, PlotOutlook, ShiftOutlook

Race = Match[Cirque]
Line = tuple[str, ...]

# The rival holds the king. It moves once, into the learner's way, and recharges from then on.
_WAITS, _WIND = ("KH", "recharge"), "2"
_GRID = "enter The Iron Duchess", "enter The Leyden Flyer", "AS", "KH", "1,2", "3,4", _WIND
_FIRST_CARD = *_GRID, "KH", "steady current", "5,5,5", "left 13"
_BEHIND_THE_RIVAL = *_FIRST_CARD, "strain", "4,4,4,4,4"
_STRAINED = *_BEHIND_THE_RIVAL, "left 13", *_WAITS
_OFF_LINE = *_STRAINED, "steam ahead", "2,2,2", "straight", _WIND, *_WAITS
_NEAR_GATE_1 = *_OFF_LINE, "steam ahead", "5,5,5"
_PAST_GATE_1 = *_NEAR_GATE_1, "right 26, brake at 12", *_WAITS, "manhandle facing 15"
_AT_THE_SWAMP = *_PAST_GATE_1, *_WAITS, "steam ahead", "5,4,4"
_NEAR_GATE_2 = *_AT_THE_SWAMP, "right 35", _WIND, *_WAITS, "strain", "5,4,4,4,4"
_RUNNING_LOW = *_NEAR_GATE_2, "left 45", *_WAITS
_AT_THE_EDGE = *_NEAR_GATE_2, "straight", *_WAITS
_ALONGSIDE = *_BEHIND_THE_RIVAL, "left 13, brake at 15"


def _action(fault: Callable[["ActOutlook"], str]) -> Callable[[Race, Move], str]:
    def check(match: Race, move: Move) -> str:
        if not isinstance(move, Act):
            return tr("Manhandling is for getting out of a tight spot. Press a row of the sheet.")
        return fault(cast("ActOutlook", match.rules.preview(match.view(0), [move])))

    return check


def _plot(match: Race, move: Move) -> "PlotOutlook":
    return cast("PlotOutlook", match.rules.preview(match.view(0), [move]))


def _far_and_safe(action: "ActOutlook") -> str:
    if action.risk:
        return tr("That risks a Bad Thing, as the last column shows.")
    return "" if action.dice >= 5 else tr("That is too few dice. It takes five to go about 17″.")


def _eases_off(action: "ActOutlook") -> str:
    if action.risk:
        return tr("That calls for a saving throw, which fails about two times in five.")
    return "" if action.dice > 1 else tr("That is safe, but you have the energy to go faster.")


def _stokes(action: "ActOutlook") -> str:
    return "" if action.energy > 0 else tr("That spends energy, and you have only 4 EP.")


def _gets_by(match: Race, move: Move) -> str:
    survey = _plot(match, move).survey
    if survey.met is not None:
        return tr("That runs into your rival. Drag the ghost to one side.")
    if survey.stop != "spent":
        return tr("That stops short, and braking costs 1 EP. Drag all the way to the dashed ring.")
    assert survey.end is not None
    ahead = survey.end.x > match.state.pilots[1].pose.x
    return "" if ahead else tr("That is clear, but leaves you behind. A gentle turn is enough.")


def _passes_the_gate(match: Race, move: Move) -> str:
    return "" if _plot(match, move).survey.gates else tr("That misses it. Aim between the flags.")


def _skirts_the_swamp(match: Race, move: Move) -> str:
    survey, pilot, table = _plot(match, move).survey, match.state.pilots[0], match.rules.table
    if survey.rough:
        return tr(
            "{inches:.1f}″ of that is in the swamp. Bear further right.", inches=survey.rough / INCH
        )
    assert survey.end is not None
    gained = table.remaining(match.state, 0) - table.remaining_from(pilot, survey.end, pilot.gates)
    if gained < 4 or survey.stop != "spent":
        return tr(
            "That is dry, but wastes inches. Drag to the dashed ring, just right of the swamp."
        )
    return ""


def _turns_gently(match: Race, move: Move) -> str:
    if _plot(match, move).risk:
        return tr(
            "That risks tipping over. Turn no more than 45°, and aim for the gate’s right half."
        )
    return _passes_the_gate(match, move)


def _faces_the_way_on(match: Race, move: Move) -> str:
    from pacenote.games.cirque.table import bearing, nose

    if not isinstance(move, Manhandle):
        return tr("There is no room to turn, so the dice would be wasted. Press “Manhandle”.")
    shift = cast("ShiftOutlook", match.rules.preview(match.view(0), [move])).shift
    assert shift is not None
    way = bearing(nose(shift.pose), match.rules.table.waypoint(match.state, 0))
    askew = abs(turn_between(shift.pose.heading, round(way)))
    return (
        "" if askew <= 45 else tr("Drag the ghost clear of the edge, and its needle toward gate 2.")
    )


def _strikes_fairly(_match: Race, move: Move) -> str:
    if not isinstance(move, Attack):
        return tr("That is allowed, but a blow at the machinery costs you nothing.")
    return tr("Only a cad strikes a pilot. Choose a part of the machine.") * (move.part == "pilot")


def _exercise(line: Line, fault: Callable[[Race, Move], str], **told: Any) -> Exercise:
    def check(match: Race, answer: Sequence[Move]) -> str:
        match.rules.check(match.state, 0, answer[0])
        return fault(match, answer[0])

    moment = Moment(line=line)
    return Exercise(
        course="emerald-hell", options={"jokers": 0}, seats=2, moment=moment, check=check, **told
    )


LESSON = (
    _exercise(
        _FIRST_CARD,
        _action(_far_and_safe),
        title=tr_later("Energy buys dice"),
        idea=tr_later("When your card turns up, take one action. Its dice add up to inches."),
        task=tr_later("Go about 17″, with no risk of a Bad Thing."),
        moral=tr_later("A die is worth 3½″ on average. More dice cost more energy, or EP."),
    ),
    _exercise(
        _BEHIND_THE_RIVAL,
        _gets_by,
        title=tr_later("Steering"),
        idea=tr_later(
            "You drive all that you roll, and may turn once. The ghost shows where you will end."
        ),
        task=tr_later("Drag the yellow handle past your rival to the dashed ring, and press “Go”."),
        moral=tr_later("With no way round, you brake for 1 EP, or ram."),
    ),
    _exercise(
        _STRAINED,
        _action(_eases_off),
        title=tr_later("Stress"),
        idea=tr_later("Stress on two turns running, or any redline, may burst something."),
        task=tr_later("You strained last turn. Go as fast as you safely can."),
        moral=tr_later("Straining on every other turn risks nothing, if you have the energy."),
    ),
    _exercise(
        _NEAR_GATE_1,
        _passes_the_gate,
        title=tr_later("Gates"),
        idea=tr_later("Gates are taken in order, and you must go back for one that you miss."),
        task=tr_later("Get your nose through the gate marked NEXT."),
        moral=tr_later("After the last gate, the first over the finish wins."),
    ),
    _exercise(
        _AT_THE_SWAMP,
        _skirts_the_swamp,
        title=tr_later("Rough ground"),
        idea=tr_later("Each inch of rough ground uses up two."),
        task=tr_later("Make for gate 2, and keep out of the swamp."),
        moral=tr_later(
            "The way round is often quicker. Treacherous ground is worse: it may tip you over."
        ),
    ),
    _exercise(
        _NEAR_GATE_2,
        _turns_gently,
        title=tr_later("The coloured zone"),
        idea=tr_later("A turn of over 45° calls for a check, which may tip you over."),
        task=tr_later("Pass gate 2 with no risk."),
        moral=tr_later("End each move facing the way on, and the next will need no sharp turn."),
    ),
    _exercise(
        _RUNNING_LOW,
        _action(_stokes),
        title=tr_later("Getting up steam"),
        idea=tr_later("The first action on every sheet is slow, but wins energy back."),
        task=tr_later("You have 4 EP. Make sure of 5 or more for next turn."),
        moral=tr_later("The best time to win energy back is where you could not go fast anyway."),
    ),
    _exercise(
        _AT_THE_EDGE,
        _faces_the_way_on,
        title=tr_later("Manhandling"),
        idea=tr_later("Instead of an action, you may carry the conveyance 3″ and face it any way."),
        task=tr_later("You have hit the table’s edge. Get clear, facing gate 2."),
        moral=tr_later(
            "It is free, but takes your whole turn. A crash costs a turn in the same way."
        ),
    ),
    _exercise(
        _ALONGSIDE,
        _strikes_fairly,
        title=tr_later("Fair blows"),
        idea=tr_later("End a move within reach of a rival, and you may make one attack."),
        task=tr_later("Strike a blow that no referee can object to."),
        moral=tr_later(
            "Striking a pilot, or ramming by choice, may earn a Cad mark. Three disqualify you."
        ),
    ),
)
