from collections.abc import Sequence

from pacenote.core.protocol import Event
from pacenote.core.wording import listed
from pacenote.games.grandprix import events
from pacenote.games.grandprix.events import Fate
from pacenote.games.grandprix.grandprix import GrandPrix

SPEED_NAMES = {"high": "High Speed", "controlled": "Controlled Speed"}
FATES: dict[Fate, str] = {
    "crash": "crash",
    "stop": "lose 1 Control, and stop",
    "drop back": "lose 1 Control, and go to the back of the queue",
    "wobble": "lose 1 Control",
    "surge": "the Sticker moves 1 further",
    "push": "be pushed 1 space on",
}
"""This is the table of failures, as it is shown before the die is rolled."""

_FAILED: dict[Fate, str] = {
    "crash": "no saving it",
    "stop": "stopped, and Control falls to {}",
    "drop back": "to the back of the queue, and Control falls to {}",
    "wobble": "a wobble, and Control falls to {}",
    "surge": "a lucky slide moves the Sticker one further",
    "push": "a shove from behind",
}
_CHECKS = {"hazard": "", "passing": " to pass", "passed": " while being passed"}


def where(space: int, length: int) -> str:
    return "over the line" if space > length else f"space {space}" if space else "the grid"


def _to(space: int, length: int) -> str:
    return where(space, length) if space > length else f"to space {space}"


def narrate(rules: GrandPrix, names: Sequence[str], event: Event) -> str:
    match event:
        case events.CarEvent():
            return f"{names[event.seat]} {_deed(rules, names, event)}"
        case events.GridTied():
            return f"{listed([names[seat] for seat in event.seats])} tie, and roll again."
        case events.GridSet():
            return f"{names[event.order[0]]} takes pole."
        case events.RoundBegan():
            return f"Round {event.number}."
        case events.NobodyWon():
            return "Everyone is out: nobody wins."
    return ""


def _deed(rules: GrandPrix, names: Sequence[str], event: events.CarEvent) -> str:
    length = rules.setup.length
    match event:
        case events.GridRolled(dice=dice):
            return f"rolls {sum(dice)} for the grid."
        case events.Rolled(dice=(first, second)):
            return f"rolls double {first}." if first == second else f"rolls {first} and {second}."
        case events.StickerPlaced():
            speed, place = SPEED_NAMES[event.speed], _to(event.sticker, length)
            return f"takes {event.spaces} at {speed}: the Sticker goes {place}."
        case events.Drove():
            return f"{'slides free' if event.free else 'drives'} {_to(event.target, length)}."
        case events.HazardMet():
            return f"meets {rules.setup.markers[event.space].name}: {_hazard(event)}."
        case events.PassBegan():
            return f"must pass {listed([names[seat] for seat in event.rivals])}."
        case events.Checked():
            return _checked(event)
        case events.Failed():
            return f"rolls {event.face}: {_FAILED[event.fate].format(event.control)}."
        case events.Pushed():
            return f"is pushed {_to(event.target, length)}."
        case events.Stopped():
            short = f"{event.short} short of" if event.short else "on"
            return f"is stopped at {where(event.space, length)}, {short} the Sticker."
        case events.Crashed():
            cause = "runs out of Control, and " if event.worn_out else ""
            return f"{cause}crashes at {where(event.space, length)}!"
        case events.Resigned():
            return "resigns."
    assert isinstance(event, events.Won)
    return "wins!"


def _hazard(event: events.HazardMet) -> str:
    if event.effect.kind == "wear":
        return f"wear, and Control falls to {event.control}"
    return "the turn ends here" if event.effect.kind == "stop" else event.effect.label


def needed(target: int) -> str:
    return f"{target} or less" if target > 2 else "double 1"


def _checked(event: events.Checked) -> str:
    rolled = "double 1" if event.dice == (1, 1) else sum(event.dice)
    held = "holds it, gaining 1 Control" if event.gained else "holds it"
    verdict = held if event.passed else "fails"
    return f"needs {needed(event.target)}{_CHECKS[event.reason]}, rolls {rolled}, and {verdict}."
