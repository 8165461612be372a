"""A big field, as the people in it see it: what touches them in full, and the rest at once."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from pacenote.core.language import (
    tr_n,
)
from pacenote.core.match import Match, Step
from pacenote.core.protocol import Event
from pacenote.games.cirque import events
from pacenote.games.cirque.pose import INCH
from pacenote.games.cirque.ui.web.beats import concerns_a_person, sounded
from pacenote.games.cirque.ui.web.places import nose
from pacenote.kit.web.table import Beat, TableUI

CROWD = 7
"""From so many bots on, there is no time to show each one's card and dice."""

_NEAR = 3 * INCH
_FAR_HASTE, _NEAR_HASTE, _NEWS_HASTE = 1.6, 2.4, 2
_DICE_HASTE = 0.7
"""This is the slowest that dice are shown, which is about 0.75 s."""
_FOR_EVERYONE = events.LinedUp | events.QuestionSettled | events.Overruled | events.RaceEnded
_NEWS = events.Crashed | events.Left | events.OmenFell | events.WindRolled | events.Arrived


def crowded(match: Match) -> bool:
    """Return whether somebody is kept waiting. A race of bots alone is there to be watched."""
    return CROWD <= sum(bool(seat.bot) for seat in match.seats) < len(match.seats)


def _dwelt_on(match: Match, event: Event) -> bool:
    match event:
        case events.OmenFell(seat=None) | events.Left(place=1):
            return True
    return isinstance(event, _FOR_EVERYONE) or concerns_a_person(match, event)


def next_redraw(ui: TableUI, match: Match, shown: int) -> int:
    """Run on through activations, until one does what only a fresh scene can show."""
    due = False
    for number, step in enumerate(match.steps[shown:], shown):
        if due and ui.redraws(match, step.before):
            return number
        due = due or any(_changes_the_scene(match, event) for event in step.events)
    return len(match.steps)


def _changes_the_scene(match: Match, event: Event) -> bool:
    if isinstance(event, events.Crashed):
        return concerns_a_person(match, event)
    return isinstance(event, events.LinedUp | events.Left)


def abridged(ui: TableUI, match: Match, steps: Sequence[Step]) -> list[Beat]:
    happened = [(step, event) for step in steps for event in step.events]
    involved = {getattr(e, "seat", None) for _, e in happened if concerns_a_person(match, e)}
    beats: list[Beat] = []
    for step, event in happened:
        if _dwelt_on(match, event):
            beats += _at_one_glance(ui.in_full(match, step, event))
        elif isinstance(event, events.Drove | events.Shifted):
            near = event.seat in involved or _ends_by_a_person(match, step, event)
            (move,) = ui.beats(match, step, event)
            beats.append(replace(move, haste=_NEAR_HASTE, together=not near))
        elif isinstance(event, _NEWS) or event == events.TurnOpened(1):
            line = match.game.narrate(match.rules, match.names, event)
            beats += sounded(event, [Beat("say", line, haste=_NEWS_HASTE)])
    return _in_step(beats)


def _ends_by_a_person(match: Match, step: Step, event: events.Drove | events.Shifted) -> bool:
    end = nose(event.poses[-1] if isinstance(event, events.Drove) else event.end)
    pilots = zip(step.before.pilots, match.seats, strict=False)
    return any(p.pose and not seat.bot and abs(nose(p.pose) - end) <= _NEAR for p, seat in pilots)


def _in_step(beats: list[Beat]) -> list[Beat]:
    """Each far-off model has the same time, however many legs its journey has."""
    far = [number for number, beat in enumerate(beats) if beat.together and beat.piece]
    legs = Counter(beats[number].piece for number in far)
    for number in far:
        beats[number] = replace(beats[number], haste=_FAR_HASTE * legs[beats[number].piece])
    if far:
        line = tr_n("{n} rival drove on.", "{n} rivals drove on.", len(legs))
        beats.insert(far[0], Beat("say", line, together=True))
    return beats


def _at_one_glance(beats: list[Beat]) -> list[Beat]:
    """A line is read while its dice show, rather than after them."""
    match beats:
        case [Beat(kind="dice") as dice, Beat(kind="say") as line]:
            return [replace(line, together=True), replace(dice, haste=max(dice.haste, _DICE_HASTE))]
    return beats
