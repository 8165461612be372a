"""Events as animation, and how long each is worth."""

from collections.abc import Sequence
from typing import Literal

from markupsafe import Markup
from msgspec.structs import replace

from pacenote.core.language import (
    tr,
    tr_as,
    tr_n,
)
from pacenote.core.match import Match, Step
from pacenote.core.protocol import Event
from pacenote.games.cirque import events, words
from pacenote.games.cirque.drawing import playing_card
from pacenote.games.cirque.narration.phrases import distance, outcome
from pacenote.games.cirque.phases import ChartName
from pacenote.games.cirque.pose import Pose
from pacenote.games.cirque.ui.web.places import stance
from pacenote.kit.web.beats import thrown
from pacenote.kit.web.table import Beat

_WATCHED = 0.3
"""What moves is given longer than what is only said."""
_AT_ONCE = 100
_FORMALITIES = events.Entered | events.Dealt | events.Fuelled
_TALES = events.Spoiled | events.OmenFell | events.QuestionSettled
"""Only their words show them, so those need time to be read."""
_INCIDENTS = (
    events.Crashed
    | events.Rammed
    | events.Fought
    | events.BadThingRolled
    | events.CadChecked
    | events.Left
)


def concerns_a_person(match: Match, event: Event) -> bool:
    seats = (getattr(event, part, None) for part in ("seat", "target", "met"))
    return any(seat is not None and not match.seats[seat].bot for seat in seats)


def haste(match: Match, step: Step, event: Event) -> float:
    """The bigger the field, the less time each bot gets, so that a turn takes about as long."""
    if isinstance(event, _FORMALITIES):
        return _AT_ONCE
    if isinstance(event, _TALES) and event != events.Spoiled(None, None):
        return 0.5
    personal = concerns_a_person(match, event)
    field = sum(pilot.racing for pilot in step.before.pilots)
    idle_blow = isinstance(event, events.Fought) and event.result == "nothing"
    if isinstance(event, _INCIDENTS) and (personal or not idle_blow):
        return 1.2 if personal else max(2, field / 2.5)
    if isinstance(event, events.LinedUp | events.RaceEnded):
        return 1.5
    return 2.7 if personal else max(5, field)


def beats(names: Sequence[str], event: Event) -> list[Beat]:
    match event:
        case events.Drove():
            return [_moved("steer", event.seat, event.poses)]
        case events.Shifted():
            return [_moved("slide", event.seat, (event.start, event.end))]
        case events.CardTurned():
            whose = tr("A spoiler") if event.seat is None else names[event.seat]
            card = Markup(f'<span class="turned">{playing_card(event.card)}</span>')
            return [thrown((), whose, beside=card)]
        case events.QuestionSettled(answered=True):
            return [Beat("banner", tr("Johnny Lightning!"))]
        case events.Left(reason="finished", place=1):
            return [Beat("banner", tr("{name} wins", name=names[event.seat]))]
    dice = _dice(event)
    return [dice] if dice else []


def sounded(event: Event, shown: list[Beat]) -> list[Beat]:
    """Give an event's sound to its last beat, which is its line, so that dice keep their own."""
    sound: Literal["horn", "gear", "spin"]
    match event:
        case events.TurnOpened(turn=1) | events.Left(reason="finished"):
            sound = "horn"
        case events.Crashed() | events.Displaced() | events.Left(reason="wrecked"):
            sound = "spin"
        case events.MoveRolled(acted=events.Acted(action=action)) if not action.basic:
            sound = "gear"
        case events.Stopped():
            sound = "gear"
        case _:
            return shown
    return [*shown[:-1], *(replace(beat, sound=sound) for beat in shown[-1:])]


def _moved(kind: Literal["steer", "slide"], seat: int, poses: Sequence[Pose]) -> Beat:
    return Beat(kind, piece=f"model-{seat}", poses=list(map(stance, poses)), haste=_WATCHED)


def _dice(event: Event) -> Beat | None:
    match event:
        case events.MoveRolled() if event.dice:
            return _shown(
                event.dice, distance(sum(event.dice)) + f" + {event.run_up}" * bool(event.run_up)
            )
        case events.Checked():
            verdict = {
                "passed": tr_as("check", "passed"),
                "stayed up": tr_as("check", "stayed up"),
                "failed": tr_as("check", "failed"),
            }[event.result]
            return _shown(
                event.dice, verdict, words.check(event.hard), bad=event.result == "failed"
            )
        case events.Saved():
            verdict = tr_as("saving throw", "saved") if event.passed else tr("a Bad Thing")
            return _shown(event.dice, verdict, tr("saving throw"), bad=not event.passed)
        case events.BadThingRolled():
            return _shown(event.dice, outcome(event.row.effect), tr("Bad Things"), bad=True)
        case events.Rammed():
            verdict = tr("it goes through") if event.through else tr("it glances off")
            return _shown(event.dice, verdict, tr_as("chart", "ram"), against=event.target_dice)
        case events.Fought():
            verdict = {
                "hit": tr_as("blow", "hit"),
                "nothing": words.effect("nothing"),
                "struck back": tr_as("blow", "struck back"),
            }[event.result]
            return _shown(event.dice, verdict, words.shown(event.weapon), against=event.target_dice)
        case events.ChartRolled():
            harm = event.effect != "nothing"
            return _shown((event.die,), outcome(event.effect), _chart(event.chart), bad=harm)
        case events.CadChecked():
            return _shown((event.die,), tr("cad!") if event.seen else tr("unseen"), bad=event.seen)
        case events.Displaced(side="left", inches=n):
            return _shown(event.dice, tr("{n}″ to the left", n=n), tr("skid"), bad=True)
        case events.Displaced(inches=n):
            return _shown(event.dice, tr("{n}″ to the right", n=n), tr("skid"), bad=True)
        case events.Drifted():
            return _shown((event.die,), distance(event.inches), tr_as("in the wind", "drift"))
        case events.Drained():
            return _shown((event.die,), tr_n("{n} EP lost", "{n} EP lost", event.lost), bad=True)
        case events.FortuneRolled():
            verdict = tr("no triple") if event.omen is None else tr("a triple")
            return _shown(event.dice, verdict, tr("Fortune"))
    return None


def _chart(name: ChartName) -> str:
    match name:
        case "ram":
            return tr_as("chart", "ram")
        case "spoiler":
            return tr_as("chart", "spoiler")
        case "weapon":
            return tr_as("chart", "weapon")
        case "crash":
            return words.effect(name)
    return words.part(name)


def _shown(
    dice: Sequence[int],
    verdict: str,
    note: str = "",
    bad: bool = False,
    against: Sequence[int] = (),
) -> Beat:
    return thrown(dice, verdict, note, kind="bad" if bad else "", against=against, haste=_WATCHED)
