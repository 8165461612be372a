"""A sheet's boxes, as Amend offers them."""

from typing import NamedTuple

from pacenote.games.cirque.rules.amending import TICKS, figure
from pacenote.games.cirque.rules.race import Setup
from pacenote.games.cirque.rulings import Box
from pacenote.games.cirque.state import State


class BoxRow(NamedTuple):
    box: Box
    label: str
    value: int
    tick: bool


def boxes(setup: Setup, race: State, seat: int) -> list[BoxRow]:
    """The two kinds of wound are apart, so that changing one never touches the other."""
    pilot = race.pilots[seat]
    sheet = setup.sheet(pilot)
    coasts = any(action.coasting for action in sheet.actions)
    labels: dict[Box, str] = {
        "energy": "Energy",
        "gained": "Gained",
        "ceiling": "Most energy",
        "wear": "Wear",
        "light_wounds": "Light wounds",
        "serious_wounds": "Serious wounds",
        "cad_marks": "Cad marks",
        "fatigue": "Fatigue" if sheet.fatigue_per_die else "",
        "reserve": (sheet.reserve_name or "Reserve") if sheet.reserve else "",
        "crashed": "Crashed",
        "damaged": "Needs mending",
        "stalled": "Loses an activation",
        "jammed": "Cannot turn",
        "aloft": "Aloft" if sheet.flies and not pilot.crashed else "",
        "stressed": "Stressed last time" if race.turn else "",
        "moved": "Moved last time" if race.turn and coasts else "",
    }
    return [
        BoxRow(box, label, figure(race, seat, box), box in TICKS)
        for box, label in labels.items()
        if label
    ]
