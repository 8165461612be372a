"""Where on a stage it pays to end a turn, by space and gear."""

from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from pacenote.core.match import Match
from pacenote.games.rallyman.drawing import board
from pacenote.games.rallyman.position import Position, gears_on, write_position
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.road import Space
from pacenote.games.rallyman.rules.dice import card_seconds
from pacenote.games.rallyman.rules.rally import NEW_TURN
from pacenote.games.rallyman.setting_up import moved
from pacenote.games.rallyman.state import State
from pacenote.kit.web.coaching import Chart
from pacenote.kit.web.templating import render

_AROUND = 3
_STEPS = (-6, -2, 2, 10, 25)
"""Each colour ends so many seconds off the pace of the spaces around."""


class Cell(Struct, frozen=True):
    seconds: float
    """They are the turn's card, and all that follows it with best play."""
    code: str


def cells(match: Match[Rallyman], state: State, car: Position) -> dict[Space, dict[int, Cell]]:
    """Return what follows each end of a turn for this car, were it alone and no more worn."""
    setup, found = match.rules.setup, {}
    own = replace(state.cars[0], status="running", chrono=0)
    for space in setup.roads[state.stage].spaces[1:-1]:
        row = found[space] = dict[int, Cell]()
        for gear in filter(None, gears_on(space)):
            there = replace(own, space=space.id, gear=gear)
            then = replace(state, phase=NEW_TURN, cars=(there,), to_move=(0,), arrivals=(0,))
            ahead = match.coach.value(then, 0).amount - there.total
            code = write_position(moved(car, space, gear))
            row[gear] = Cell(card_seconds(setup.options, gear) + ahead, code)
    return {space: row for space, row in found.items() if row}


def heat_map(match: Match[Rallyman], state: State, car: Position) -> Chart:
    rows = cells(match, state, car)
    best: dict[int, float] = {}
    for space, row in rows.items():
        least = min(cell.seconds for cell in row.values())
        best[space.place] = min(least, best.get(space.place, least))

    def heat(space: Space, seconds: float) -> int:
        reach = min(_AROUND, space.place - min(best), max(best) - space.place)
        around = range(space.place - reach, space.place + reach + 1)
        pace = fmean(best[place] for place in around if place in best)
        return sum(seconds - pace > step for step in _STEPS)

    spots = board(match.rules.setup.roads[state.stage], state.weather).spots
    shared = {"rows": rows, "heat": heat, "here": state.cars[0]}
    overlay = render("rallyman/heat_overlay.html", spots=spots, **shared)
    return Chart(render("rallyman/heat.html", **shared), overlay)
