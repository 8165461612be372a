from collections.abc import Sequence

from pacenote.core.language import tr, tr_as, tr_later, tr_n, translated
from pacenote.core.protocol import Event
from pacenote.core.wording import listed
from pacenote.games.grandprix import events
from pacenote.games.grandprix.events import Fate
from pacenote.games.grandprix.grandprix import GrandPrix

SPEED_NAMES = {"high": tr_later("High Speed"), "controlled": tr_later("Controlled Speed")}
FATES: dict[Fate, str] = {
    "crash": tr_later("crash"),
    "stop": tr_later("lose 1 Control, and stop"),
    "drop back": tr_later("lose 1 Control, and go to the back of the queue"),
    "wobble": tr_later("lose 1 Control"),
    "surge": tr_later("the Sticker moves 1 further"),
    "push": tr_later("be pushed 1 space on"),
}
"""This is the table of failures, as it is shown before the die is rolled."""

_FAILED: dict[Fate, str] = {
    "crash": tr_later("{name} rolls {face}: no saving it."),
    "stop": tr_later("{name} rolls {face}: stopped, and Control falls to {control}."),
    "drop back": tr_later(
        "{name} rolls {face}: to the back of the queue, and Control falls to {control}."
    ),
    "wobble": tr_later("{name} rolls {face}: a wobble, and Control falls to {control}."),
    "surge": tr_later("{name} rolls {face}: a lucky slide moves the Sticker one further."),
    "push": tr_later("{name} rolls {face}: a shove from behind."),
}
_CHECKS = {
    "hazard": (
        tr_later("{name} needs {target}, rolls {roll}, and fails."),
        tr_later("{name} needs {target}, rolls {roll}, and holds it."),
        tr_later("{name} needs {target}, rolls {roll}, and holds it, gaining 1 Control."),
    ),
    "passing": (
        tr_later("{name} needs {target} to pass, rolls {roll}, and fails."),
        tr_later("{name} needs {target} to pass, rolls {roll}, and holds it."),
        tr_later("{name} needs {target} to pass, rolls {roll}, and holds it, gaining 1 Control."),
    ),
    "passed": (
        tr_later("{name} needs {target} while being passed, rolls {roll}, and fails."),
        tr_later("{name} needs {target} while being passed, rolls {roll}, and holds it."),
        tr_later(
            "{name} needs {target} while being passed, rolls {roll}, and holds it, gaining 1"
            " Control."
        ),
    ),
}


def where(space: int, length: int) -> str:
    if space > length:
        return tr("over the line")
    return (
        tr_as("a car's place", "space {n}", n=space)
        if space
        else tr_as("a car's place", "the grid")
    )


def narrate(rules: GrandPrix, names: Sequence[str], event: Event) -> str:
    match event:
        case events.CarEvent():
            return _deed(rules, names, event)
        case events.GridTied():
            return tr("{names} tie, and roll again.", names=listed([names[s] for s in event.seats]))
        case events.GridSet():
            return tr("{name} takes pole.", name=names[event.order[0]])
        case events.RoundBegan():
            return tr("Round {n}.", n=event.number)
        case events.NobodyWon():
            return tr("Everyone is out: nobody wins.")
    return ""


def _deed(rules: GrandPrix, names: Sequence[str], event: events.CarEvent) -> str:
    length, name = rules.setup.length, names[event.seat]
    match event:
        case events.GridRolled(dice=dice):
            return tr("{name} rolls {total} for the grid.", name=name, total=sum(dice))
        case events.Rolled(dice=(first, second)) if first == second:
            return tr("{name} rolls double {face}.", name=name, face=first)
        case events.Rolled(dice=(first, second)):
            return tr("{name} rolls {first} and {second}.", name=name, first=first, second=second)
        case events.StickerPlaced():
            return _sticker(name, event, length)
        case events.Drove() | events.Pushed():
            return translated(_journeys(event)[event.target > length]).format(
                name=name, n=event.target
            )
        case events.HazardMet():
            return _hazard(name, rules.setup.markers[event.space].label, event)
        case events.PassBegan():
            rivals = listed([names[seat] for seat in event.rivals])
            return tr("{name} must pass {rivals}.", name=name, rivals=rivals)
        case events.Checked():
            roll = tr("double 1") if event.dice == (1, 1) else sum(event.dice)
            told = translated(_CHECKS[event.reason][event.passed + event.gained])
            return told.format(name=name, target=needed(event.target), roll=roll)
        case events.Failed():
            told = translated(_FAILED[event.fate])
            return told.format(name=name, face=event.face, control=event.control)
        case events.Stopped():
            return _stopped(rules, name, event)
        case events.Crashed(worn_out=True):
            place = where(event.space, length)
            return tr("{name} runs out of Control, and crashes at {place}!", name=name, place=place)
        case events.Crashed():
            return tr("{name} crashes at {place}!", name=name, place=where(event.space, length))
        case events.Resigned():
            return tr("{name} resigns.", name=name)
    assert isinstance(event, events.Won)
    return tr("{name} wins!", name=name)


def _sticker(name: str, event: events.StickerPlaced, length: int) -> str:
    said = {"name": name, "die": event.spaces, "speed": translated(SPEED_NAMES[event.speed])}
    if event.sticker > length:
        return tr("{name} takes {die} at {speed}: the Sticker goes over the line.", **said)
    return tr(
        "{name} takes {die} at {speed}: the Sticker goes to space {n}.", n=event.sticker, **said
    )


def _journeys(event: events.Drove | events.Pushed) -> tuple[str, str]:
    """The second is for a car that finishes."""
    if isinstance(event, events.Pushed):
        return tr_later("{name} is pushed to space {n}."), tr_later(
            "{name} is pushed over the line."
        )
    if event.free:
        return tr_later("{name} slides free to space {n}."), tr_later(
            "{name} slides free over the line."
        )
    return tr_later("{name} drives to space {n}."), tr_later("{name} drives over the line.")


def _hazard(name: str, marker: str, event: events.HazardMet) -> str:
    said = {"name": name, "marker": marker}
    if event.effect.kind == "wear":
        return tr("{name} meets {marker}: wear, and Control falls to {n}.", n=event.control, **said)
    if event.effect.kind == "stop":
        return tr("{name} meets {marker}: the turn ends here.", **said)
    return tr("{name} meets {marker}: {effect}.", effect=event.effect.label, **said)


def _stopped(rules: GrandPrix, name: str, event: events.Stopped) -> str:
    cause = tr("a failed check")
    if event.marker_at:
        marker, speed = rules.setup.markers[event.space], translated(SPEED_NAMES[event.marker_at])
        cause = tr("{marker} at {speed}", marker=marker.label, speed=speed)
    said = {"name": name, "place": where(event.space, rules.setup.length), "cause": cause}
    if not event.short:
        return tr("{name} is stopped at {place}, on the Sticker, by {cause}.", **said)
    return tr_n(
        "{name} is stopped at {place}, {n} short of the Sticker, by {cause}.",
        "{name} is stopped at {place}, {n} short of the Sticker, by {cause}.",
        event.short,
        **said,
    )


def needed(target: int) -> str:
    return tr("{n} or less", n=target) if target > 2 else tr("double 1")
