"""A big field, as the people in it see it: what touches them in full, and the rest at once."""

from collections.abc import Sequence

from msgspec.structs import replace

from pacenote.core.match import Match, Step
from pacenote.core.protocol import Event
from pacenote.core.wording import count
from pacenote.games.cirque import events
from pacenote.games.cirque.pose import INCH
from pacenote.games.cirque.ui.web.beats import concerns_a_person
from pacenote.games.cirque.ui.web.places import nose
from pacenote.web.scene import Beat, GameUI

CROWD = 7
"""From so many bots on, there is no time to show each one's card and dice."""

_NEAR = 5 * INCH
_FAR_HASTE, _NEAR_HASTE, _NEWS_HASTE = 1.4, 2.2, 2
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


def next_redraw(ui: GameUI, match: Match, shown: int) -> int:
    """Run on through activations, until one is dwelt on or takes a model off the table."""
    due = False
    for number, step in enumerate(match.steps[shown:], shown):
        if due and ui.redraws(step.before):
            return number
        due = due or any(isinstance(e, events.Left) or _dwelt_on(match, e) for e in step.events)
    return len(match.steps)


def abridged(ui: GameUI, match: Match, steps: Sequence[Step]) -> list[Beat]:
    beats: list[Beat] = []
    for step in steps:
        for event in step.events:
            if _dwelt_on(match, event):
                beats += ui.in_full(match, step, event)
            elif isinstance(event, events.Drove | events.Shifted):
                beats += _in_passing(ui, match, step, event)
            elif isinstance(event, _NEWS):
                line = match.game.narrate(match.rules, match.names, event)
                beats.append(Beat("say", line, haste=_NEWS_HASTE))
    far = [number for number, beat in enumerate(beats) if beat.together and beat.piece]
    if far:
        rivals = count(len({beats[number].piece for number in far}), "rival")
        beats.insert(far[0], Beat("say", f"{rivals} on the move.", together=True))
    return beats


def _in_passing(
    ui: GameUI, match: Match, step: Step, event: events.Drove | events.Shifted
) -> list[Beat]:
    """A model that ends up beside a person's moves alone, while the far-off ones drive on."""
    (beat,) = ui.beats(match, step, event)
    end = nose(event.poses[-1] if isinstance(event, events.Drove) else event.end)
    for pilot, seat in zip(step.before.pilots, match.seats, strict=False):
        if pilot.pose and not seat.bot and abs(nose(pilot.pose) - end) <= _NEAR:
            line = f"{match.names[event.seat]} is close by {seat.name}."
            return [Beat("say", line, together=True), replace(beat, haste=_NEAR_HASTE)]
    return [replace(beat, haste=_FAR_HASTE, together=True)]
