"""The race on paper: its programme, and its figures."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from pacenote.core.match import Match
from pacenote.core.protocol import Event
from pacenote.games.cirque import events
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.ui.rendering import HELPERS, pilot_sheet
from pacenote.games.cirque.ui.web.field import ranked
from pacenote.games.cirque.undoing import standing
from pacenote.games.cirque.words import shown


def programme(match: Match[Cirque]) -> dict[str, Any]:
    rules, race = match.rules, match.view(None).race
    order = ranked(rules, race)
    happened = (event for step in standing(match) for event in step.events)
    return {
        **HELPERS,
        "race": race,
        "setup": rules.setup,
        "aims": [", ".join(map(shown, it.factions)) for it in rules.setup.circuit.spoilers],
        "order": order,
        "sheets": [pilot_sheet(rules.setup, race, seat, match.names[seat]) for seat in order],
        "tally": Counter(counted for event in happened for counted in _counted(event)),
    }


def _counted(event: Event) -> Iterator[tuple[int, str]]:
    match event:
        case events.Checked():
            yield event.seat, "checks"
            if event.result != "failed":
                yield event.seat, "held"
        case events.Crashed():
            yield event.seat, "crashes"
        case events.Rammed() | events.Fought():
            yield event.seat, "blows"
        case events.BadThingRolled():
            yield event.seat, "bad things"
