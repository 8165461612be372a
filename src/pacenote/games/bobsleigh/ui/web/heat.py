"""Where the points pay: what a run loses if a corner is given more of them, or fewer."""

from markupsafe import Markup
from msgspec.structs import replace

from pacenote.core.language import figure, tr
from pacenote.core.match import Match
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.commentary import push_name, sheet_name
from pacenote.games.bobsleigh.drawing import board
from pacenote.games.bobsleigh.orders import NUMBERS, Sheet
from pacenote.games.bobsleigh.solver import coach
from pacenote.games.bobsleigh.state import View
from pacenote.kit import svg
from pacenote.kit.web.coaching import Chart, CoachUI
from pacenote.kit.web.heat import Cell, Row, heat_of, heat_table

_POINTS = range(len(NUMBERS) + 1)
_STEPS = (0.01, 0.3, 1, 3, 10)
"""Each colour ends so many hundredths behind the best orders."""


def heat_map(ui: CoachUI[Bobsleigh], match: Match[Bobsleigh], view: View) -> Chart:
    track, guide, bob = match.rules.setup.track, coach(match.rules), view.team.racing[0]
    best = guide.best(view)
    found = [
        {spent: Sheet(((bob.number, orders),)) for spent, orders in row.items()}
        for row in guide.by_points(bob, best.bobs[0][1])
    ]
    sheets = list(dict.fromkeys([best, *(sheet for row in found for sheet in row.values())]))
    values = dict(guide.rank(view, sheets))

    def cell(sheet: Sheet) -> Cell:
        loss = 100 * guide.behind(values[sheet].amount, values[best].amount)
        words = figure(loss, ".1f" if 0.05 <= loss < 9.95 else ".0f")
        option = sheets.index(sheet) + 1
        return Cell(words, heat_of(loss, _STEPS), option=option, title=sheet_name(sheet))

    rows = [
        Row(corner.name, "", [cell(row[spent]) if spent in row else None for spent in _POINTS])
        for corner, row in zip(track.corners, found, strict=True)
    ]
    legend = tr(
        "Spend so many points at a corner, and the rest as well as can be: so many hundredths"
        " are lost. Tap a figure to see its orders on the board."
    )
    route, drawn = board(track).route, Markup()
    for option, sheet in enumerate(sheets, 1):
        trace = ui.trace(match, view, sheet, None)
        push = svg.point(route.points[route.start] - 75j), push_name(sheet.bobs[0][1].push)
        drawn += ui.drawn(replace(trace, labels=[push, *trace.labels]), f"option option-{option}")
    return Chart(heat_table(legend, [tr("Points"), *map(str, _POINTS)], rows), drawn)
