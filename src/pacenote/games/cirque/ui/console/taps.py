"""What one tap on the console plays."""

import re
from collections.abc import Mapping

from msgspec import Struct

from pacenote.core.chance import Roll
from pacenote.core.errors import BadInput, IllegalMove, nearest, quoted
from pacenote.core.match import Match
from pacenote.core.names import clean_name
from pacenote.core.protocol import (
    Decision,
    Input,
    Measurement,
    Outcome,
    Renaming,
    Resignation,
    Ruling,
)
from pacenote.core.schema import convert
from pacenote.core.wording import count
from pacenote.games.cirque import facts, moves, rulings
from pacenote.games.cirque.pack import Sailing
from pacenote.games.cirque.phases import Pausing
from pacenote.games.cirque.ui.console.entries import arrival, chosen_conveyance
from pacenote.games.cirque.ui.console.history import last_tap, passes_quietly
from pacenote.games.cirque.undoing import UNDO

Fields = Mapping[str, str]

_RULINGS: dict[str, type] = {
    "check": rulings.CallCheck,
    "verdict": rulings.RuleCheck,
    "ram": rulings.CallRam,
    "attack": rulings.CallAttack,
    "cad": rulings.CallCad,
    "spoiler": rulings.CallSpoiler,
    "gift": rulings.Gift,
    "lightning": rulings.CallLightning,
    "finish": rulings.CallFinish,
    "time": rulings.CallTime,
    "amend": rulings.Amend,
}
_FACTS: dict[str, type] = {
    "next": facts.Ready,
    "trim": facts.Trim,
    "sight": facts.Sight,
    "aim": facts.Aim,
    "reply": facts.Reply,
}
_CHORES = {"mend": moves.Mend(), "manhandle": moves.Manhandle(), "right": moves.Right()}
_STOPS = {"moved": facts.Survey(), "brake": facts.Survey("brake")}
_ENTRIES = ("enter", "latecomer", "correct", "withdraw")
_OTHERS = ("act", "rank", "dice", "roll", "roll-on", "undo")


class _Whose(Struct):
    seat: int


class _Action(_Whose):
    action: str
    sailing: Sailing | None = None


def play_tap(match: Match, verb: str, fields: Fields, typed_dice: bool) -> None:
    """Play a tap and the rolls after it, until the referee is needed again."""
    if verb == "undo":
        if not (tap := last_tap(match)):
            raise IllegalMove("there is nothing to undo", "Amend the sheet instead")
        for _ in tap:
            match.play(UNDO)
        return
    if verb in ("roll", "roll-on"):
        _due_roll(match)
        match.roll()
    else:
        for given in _inputs(match, verb, fields):
            match.play(given)
    if passes_quietly(match.steps[-1]) and isinstance(match.state.phase, Pausing):
        match.play(Measurement(facts.Ready()))
    list(match.run(typed_dice and verb != "roll-on"))


def _inputs(match: Match, verb: str, fields: Fields) -> list[Input]:
    if verb in _RULINGS:
        return [Ruling(convert(fields, _RULINGS[verb]))]
    if verb in _FACTS:
        return [Measurement(convert(fields, _FACTS[verb]))]
    if verb in _STOPS:
        return [Measurement(_STOPS[verb])]
    if verb in _CHORES:
        return [Decision(convert(fields, _Whose).seat, _CHORES[verb])]
    match verb:
        case "act":
            chosen = convert(fields, _Action)
            trim = [Measurement(facts.Trim(chosen.sailing))] if chosen.sailing else []
            return [Decision(chosen.seat, moves.Act(chosen.action)), *trim]
        case "rank":
            return [Measurement(facts.Order(read_seats(fields.get("order", ""))))]
        case "dice":
            return [Outcome(_read_dice(fields.get("faces", ""), _due_roll(match)), typed=True)]
        case "withdraw":
            return [Resignation(convert(fields, _Whose).seat)]
        case "enter":
            seat = convert(fields.get("seat", ""), int)
            return [Decision(seat, _entered(match, fields))]
        case "latecomer":
            enter = Decision(len(match.seats), _entered(match, fields))
            return [*arrival(match, fields.get("name", "")), enter]
        case "correct":
            return _corrections(match, convert(fields.get("seat", ""), int), fields)
    known = (*_RULINGS, *_FACTS, *_STOPS, *_CHORES, *_ENTRIES, *_OTHERS)
    raise BadInput(f"the console cannot {quoted(verb)}", nearest(verb, known))


def _entered(match: Match, fields: Fields) -> moves.Enter:
    taken = [pilot.conveyance for pilot in match.state.pilots]
    return moves.Enter(chosen_conveyance(match.options.pack, fields, taken))


def _corrections(match: Match, seat: int, fields: Fields) -> list[Input]:
    """Return a ruling for the name and for the conveyance, if each has been changed."""
    if not 0 <= seat < len(match.names):
        raise IllegalMove(f"there is no seat {seat + 1}", "Reload the page")
    changes: list[Input] = []
    if (name := clean_name(fields.get("name", ""))) != match.names[seat]:
        changes.append(Ruling(Renaming(seat, name)))
    if "conveyance" in fields:
        conveyance = _entered(match, fields).conveyance
        if conveyance != match.state.pilots[seat].conveyance:
            changes.append(Ruling(rulings.Refit(seat, conveyance)))
    return changes


def read_seats(text: str) -> tuple[int, ...]:
    return tuple(convert(word, int) for word in text.split())


def _due_roll(match: Match) -> Roll:
    if not isinstance(match.pending, Roll):
        raise IllegalMove("no dice are due", "Reload the page")
    return match.pending


def _read_dice(text: str, roll: Roll) -> tuple[str, ...]:
    """`356`, `3 5 6` and `3, 5, 6` are the same three dice."""
    faces = tuple(re.sub(r"[\s,;+/-]", "", text))
    cure = f"Type {count(len(roll.dice), 'figure')} from 1 to 6"
    if wrong := next((face for face in faces if face not in "123456"), None):
        raise BadInput(f"no die shows {quoted(wrong)}", cure)
    if len(faces) != len(roll.dice):
        raise BadInput(f"this roll is {len(roll.dice)}d6, not {len(faces)}d6", cure)
    return faces
