"""Where on a stage it pays to end a turn, by space and gear."""

from msgspec import Struct
from msgspec.structs import replace

from pacenote.core.language import tr, tr_as
from pacenote.core.match import Match
from pacenote.core.wording import ordinal
from pacenote.games.rallyman.drawing import board
from pacenote.games.rallyman.position import Position, gears_on, write_position
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.road import Space
from pacenote.games.rallyman.rules.dice import card_seconds
from pacenote.games.rallyman.rules.rally import NEW_TURN
from pacenote.games.rallyman.setting_up import moved
from pacenote.games.rallyman.state import State
from pacenote.kit.web.coaching import Chart
from pacenote.kit.web.heat import Cell, Row, heat_dots, heat_of, heat_table, pace

_GEARS = range(1, 6)
_AROUND = 3
_STEPS = (-6, -2, 2, 10, 25)
"""Each colour ends so many seconds off the pace of the spaces around."""


class TurnEnd(Struct, frozen=True):
    seconds: float
    """They are the turn's card, and all that follows it with best play."""
    code: str


def cells(match: Match[Rallyman], state: State, car: Position) -> dict[Space, dict[int, TurnEnd]]:
    """Return what follows each end of a turn for this car, were it alone and no more worn."""
    setup, found = match.rules.setup, {}
    own = replace(state.cars[0], status="running", chrono=0)
    for space in setup.roads[state.stage].spaces[1:-1]:
        row = found[space] = dict[int, TurnEnd]()
        for gear in filter(None, gears_on(space)):
            there = replace(own, space=space.id, gear=gear)
            then = replace(state, phase=NEW_TURN, cars=(there,), to_move=(0,), arrivals=(0,))
            ahead = match.coach.value(then, 0).amount - there.total
            code = write_position(moved(car, space, gear))
            row[gear] = TurnEnd(card_seconds(setup.options, gear) + ahead, code)
    return {space: row for space, row in found.items() if row}


def heat_map(match: Match[Rallyman], state: State, car: Position) -> Chart:
    rows = cells(match, state, car)
    best: dict[int, float] = {}
    for space, row in rows.items():
        least = min(cell.seconds for cell in row.values())
        best[space.place] = min(least, best.get(space.place, least))

    def shown(space: Space, end: TurnEnd) -> Cell:
        heat = heat_of(end.seconds - pace(best, space.place, _AROUND), _STEPS)
        return Cell(str(round(end.seconds)), heat, end.code)

    here, table, dots = state.cars[0].space, [], []
    spots = board(match.rules.setup.roads[state.stage], state.weather).spots
    kinds = {
        "inside": tr("inside"),
        "slide": tr("slide"),
        "shortcut": tr("shortcut"),
        "bump": tr("bump"),
    }
    for space, row in rows.items():
        if space.id >= here:
            ends = [shown(space, row[gear]) if gear in row else None for gear in _GEARS]
            table.append(Row(str(space.place), kinds.get(space.kind, ""), ends))
        if space.id > here:
            gear, end = min(row.items(), key=lambda each: each[1].seconds)
            dots.append(((spots[space.id].x, spots[space.id].y), str(gear), shown(space, end).heat))
    legend = tr(
        "End a turn here, and so many seconds are still to come, its card included. Green and bold"
        " beat the pace of the spaces around. The board shows the best gear for each space."
    )
    headings = [tr("Space"), tr_as("gear", "1st"), *map(ordinal, _GEARS[1:])]
    return Chart(heat_table(legend, headings, table), heat_dots(dots))
