"""The record as the referee lived it: tap by tap, less what has been undone."""

from collections.abc import Sequence

from pacenote.core.chance import Roll
from pacenote.core.match import Match, Step
from pacenote.core.protocol import (
    Decision,
    Entry,
    Hint,
    Input,
    Measurement,
    Outcome,
    Resignation,
    Ruling,
)
from pacenote.games.cirque import rulings
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.facts import Aim, Order, Ready, Reply, Sight, Survey, Trim
from pacenote.games.cirque.moves import Act, Enter, Manhandle, Mend, Right
from pacenote.games.cirque.phases import Aiming
from pacenote.games.cirque.undoing import by_hand, standing

_LATELY = 20
"""So many steps of the record are about four activations."""
_UNDONE: dict[type, str] = {
    Enter: "{}’s conveyance",
    Survey: "the end of {}’s move",
    Trim: "{}’s course to the wind",
    Sight: "the view of {}’s deed",
    Aim: "the joker’s spoiler",
    Reply: "the answer",
    Resignation: "{}’s withdrawal",
    rulings.Gift: "the gift to {}",
    rulings.CallCheck: "{}’s check",
    rulings.RuleCheck: "the ruling on {}’s check",
    rulings.CallRam: "{}’s ram",
    rulings.CallAttack: "{}’s attack",
    rulings.CallCad: "{}’s Cad check",
    rulings.CallFinish: "{}’s finish",
    rulings.Amend: "the change to {}’s sheet",
    rulings.Refit: "the change of {}’s conveyance",
    rulings.CallSpoiler: "the spoiler",
    rulings.CallLightning: "calling Lightning",
    rulings.CallTime: "calling time",
}


def content(given: Input | Hint) -> object:
    """Return the move, fact or ruling inside an input."""
    match given:
        case Decision():
            return given.move
        case Measurement():
            return given.fact
        case Ruling():
            return given.ruling
    return given


def real_dice_in_use(match: Match[Cirque]) -> bool:
    """Say whether a roll waits to be typed, or one was typed lately."""
    lately = (step.given for step in match.steps[-_LATELY:])
    typed = any(isinstance(given, Outcome) and given.typed for given in lately)
    return typed or isinstance(match.pending, Roll)


def passes_quietly(step: Step) -> bool:
    """After this there is nothing to show the table, so its tap turns the next card too."""
    fact = content(step.given)
    if isinstance(fact, Survey):
        return True
    return isinstance(step.before.phase, Aiming) and fact == Aim()


def _same_tap(first: Step, second: Step) -> bool:
    if isinstance(content(second.given), Trim):
        return isinstance(content(first.given), Act)
    return isinstance(content(second.given), Ready) and passes_quietly(first)


def last_tap(match: Match[Cirque]) -> list[Step]:
    """Return the steps that one tap of Undo takes back, if any, the earliest first."""
    steps = standing(match)
    last = next((step for step in steps if by_hand(step.given)), None)
    if last is None or not match.state.earlier or _sets_up(match, last.given):
        return []
    earlier = next(steps, None)
    both = earlier and len(match.state.earlier) > 1 and _same_tap(earlier, last)
    return [earlier, last] if earlier and both else [last]


def _sets_up(match: Match[Cirque], given: Input | Hint) -> bool:
    if isinstance(given, Decision) and isinstance(given.move, Enter):
        return given.seat < len(match.opening_seats)
    return isinstance(content(given), Entry | rulings.RealTable | rulings.JoinLightning)


def describe_tap(match: Match[Cirque], tap: Sequence[Step]) -> str:
    """Return the words that follow "Undo" on its button."""
    step = tap[0]
    what = content(step.given)
    owners = (what, step.given, step.before.phase)
    seat = next((each.seat for each in owners if hasattr(each, "seat")), None)
    name = "" if seat is None else match.names[seat]
    match what:
        case Act():
            return f"{name}: {what.action}"
        case Mend() | Manhandle() | Right():
            return f"{name}: {type(what).__name__}"
        case Ready():
            return "turning this card" if step.before.to_come else "ending the turn"
        case Outcome():
            return f"the dice {' '.join(what.faces)}"
        case Order():
            return "the result" if match.finished else "Dame Fortune’s choice"
    return _UNDONE.get(type(what), "the last ruling").replace("{}", name)
