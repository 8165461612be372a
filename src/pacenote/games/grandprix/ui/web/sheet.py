"""The race programme gives the track, the starting grid, and what each driver has done."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from pacenote.core.match import Match
from pacenote.core.protocol import Event
from pacenote.games.grandprix import events
from pacenote.games.grandprix.drawing import track_svg
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.narration import where
from pacenote.games.grandprix.rules.winning import ranking
from pacenote.games.grandprix.state import DiceOff


def sheet(match: Match[GrandPrix]) -> dict[str, Any]:
    track = match.rules.setup.track
    tallies: list[Counter[str]] = [Counter() for _ in match.seats]
    rolls: list[list[int]] = [[] for _ in match.seats]
    for event in (event for step in match.steps for event in step.events):
        if isinstance(event, events.CarEvent):
            tallies[event.seat].update(_counted(event))
        if isinstance(event, events.GridRolled):
            rolls[event.seat].append(sum(event.dice))
    states = map(match.state_at, range(len(match.steps) + 1))
    grid = next((state.order for state in states if not isinstance(state.phase, DiceOff)), ())
    return {
        "track": track,
        "map": Markup(track_svg(track)),
        "race": match.state,
        "grid": grid,
        "rolls": rolls,
        "tallies": tallies,
        "rows": [
            (seat, reason, where(match.state.spaces[seat], track.length))
            for seat, reason in ranking(match.state)
        ],
    }


def _counted(event: Event) -> Iterator[str]:
    match event:
        case events.StickerPlaced():
            yield event.speed
        case events.Checked():
            yield "checks"
            if event.passed:
                yield "held"
        case events.PassBegan():
            yield "passes"
        case events.Stopped():
            yield "stops"
