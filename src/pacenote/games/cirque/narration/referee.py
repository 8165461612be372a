"""A human referee's rulings. What each sets off is told by its own events."""

from collections.abc import Sequence
from typing import assert_never

from pacenote.games.cirque import rulings
from pacenote.games.cirque.narration.combat import mark
from pacenote.games.cirque.narration.phrases import closed
from pacenote.games.cirque.pose import inches
from pacenote.games.cirque.rules.race import Setup

_CALLED: dict[rulings.Called, str] = {
    "easy": "an easy check",
    "hard": "a hard check",
    "turn": "a check for a sharp turn",
    "squeeze": "a check for a squeeze",
    "treacherous": "a check for treacherous ground",
}
_BOXES: dict[rulings.Box, str] = {
    "energy": "energy",
    "ceiling": "the most energy",
    "gained": "the Gained box",
    "wounds": "wounds",
    "light_wounds": "light wounds",
    "serious_wounds": "serious wounds",
    "cad_marks": "Cad marks",
    "wear": "wear",
    "fatigue": "fatigue",
    "reserve": "the reserve",
    "gates": "gates passed",
}
_TICKS: dict[rulings.Box, tuple[str, str]] = {
    "crashed": ("upright", "crashed"),
    "stalled": ("no activation is lost", "the next activation is lost"),
    "damaged": ("no need of mending", "a die fewer until mended"),
    "jammed": ("free to turn", "no turning in the next move"),
    "aloft": ("on the ground", "aloft"),
    "stressed": ("no stress last time", "stressed last time"),
    "moved": ("no move last time", "moved last time"),
    "racing": ("out of the race", "back in the race, from the next turn"),
}


def tell_ruling(setup: Setup, names: Sequence[str], ruling: rulings.Ruled) -> str:
    return closed(f"The referee {_ruled(setup, names, ruling)}")


def _ruled(setup: Setup, names: Sequence[str], ruling: rulings.Ruled) -> str:
    spoilers = setup.circuit.spoilers
    match ruling:
        case rulings.RealTable():
            return "presides over a real table: kindly bring your models"
        case rulings.Gift(seat, energy):
            return f"grants {names[seat]} {energy} EP, for the Gained box"
        case rulings.CallCheck(seat, called):
            return f"asks {names[seat]} to take {_CALLED[called]}"
        case rulings.RuleCheck(seat, verdict):
            return f"rules that {names[seat]}'s next check is {verdict}"
        case rulings.RuleForced(seat):
            return f"rules that {names[seat]}'s ram is forced, and no stain on anyone's honour"
        case rulings.Place(seat, pose):
            place = f"{inches(pose.x)} across and {inches(pose.y)} down"
            return f"moves {names[seat]} to {place}, facing {pose.heading}°"
        case rulings.PickSpoiler(spoiler):
            return f"promises the next joker to {spoilers[spoiler].name}"
        case rulings.CallSpoiler(spoiler, target):
            return f"sets {spoilers[spoiler].name} upon {names[target]}"
        case rulings.CallRam(seat, target, forced):
            kind = "forced" if forced else "deliberate"
            return f"calls a {kind} ram by {names[seat]} on {names[target]}"
        case rulings.CallAttack(seat, target, part):
            return f"calls an attack by {names[seat]} on {mark(names[target], part)}"
        case rulings.CallCad(seat):
            return f"calls a Cad check on {names[seat]}"
        case rulings.CallLightning():
            return "sends for Johnny Lightning: the next turn opens with a question"
        case rulings.CallFinish(seat):
            return f"waves the flag for {names[seat]}"
        case rulings.CallTime():
            return "consults a pocket watch: this turn is the last, and progress decides"
        case rulings.Amend(seat, box, value):
            written = _TICKS[box][bool(value)] if box in _TICKS else f"{value} for {_BOXES[box]}"
            return f"amends {names[seat]}'s sheet: {written}"
        case rulings.Refit(seat, conveyance):
            kind = f"{conveyance.size} {conveyance.category}"
            return f"corrects the entry list: {names[seat]} races {conveyance.name} ({kind})"
        case rulings.JoinLightning(seat):
            return f"lets {names[seat]} roll and move in this Lightning turn, after the others"
        case rulings.Undo():
            return "takes back the last entry. We shall not speak of it again"
        case _:
            assert_never(ruling)
