"""The table from above, in characters. A character is twice as tall as it is wide."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from math import ceil, dist
from string import ascii_lowercase

import shapely
from rich.text import Text

from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.course import Circuit
from pacenote.games.cirque.facts import Survey
from pacenote.games.cirque.state import Pilot, State
from pacenote.games.cirque.table.body import nose
from pacenote.games.cirque.table.edges import Spot
from pacenote.games.cirque.table.gates import Gate

KEY = (
    "@ you  o rival  x crashed  ^ aloft  + your next line  a b c gates  F finish\n"
    "# impassable  : rough  ~ treacherous  = bridge  R referee  S spoiler  * plot"
)
_CLOSE_ROWS = 15
_ARROWS = "↑↗→↘↓↙←↖"
_GROUND = {"rough": (":", "yellow"), "treacherous": ("~", "blue"), "impassable": ("#", "green")}
_OPEN = (" ", "")

_Cell = tuple[str, str]
"""This is a character and its style."""


def arrow(heading: int) -> str:
    return _ARROWS[round(heading / 45) % 8]


def line_letter(circuit: Circuit, passed: int) -> str:
    """Return what marks the flags of the line that follows so many."""
    index = passed % len(circuit.lap)
    return "F" if index == len(circuit.gates) else ascii_lowercase[index % len(ascii_lowercase)]


def whole_table(rules: Cirque, race: State, seat: int, width: int) -> Text:
    circuit = rules.setup.circuit
    chart = _Chart(circuit, max(1, circuit.width / max(width - 2, 10)))
    _draw(chart, rules, race, seat, None)
    return _text(chart.framed())


def close_up(rules: Cirque, race: State, seat: int, width: int, survey: Survey | None) -> Text:
    """Draw the pilot and the plot's end, or else the way ahead, at an inch to a character."""
    chart, pose = _Chart(rules.setup.circuit, 1), race.pilots[seat].pose
    assert pose is not None
    _draw(chart, rules, race, seat, survey)
    ahead = nose(survey.end) if survey and survey.end else rules.table.waypoint(race, seat)
    (column, row), (to_column, to_row) = chart.place(nose(pose)), chart.place(ahead)
    rows = chart.framed()
    across = _window(column + 1, to_column + 1, width, len(rows[0]))
    return _text(
        line[across] for line in rows[_window(row + 1, to_row + 1, _CLOSE_ROWS, len(rows))]
    )


def _window(here: int, ahead: int, size: int, whole: int) -> slice:
    lean = size // 3
    middle = here + max(-lean, min((ahead - here) // 2, lean))
    first = max(0, min(middle - size // 2, whole - size))
    return slice(first, first + size)


def _text(rows: Iterable[list[_Cell]]) -> Text:
    return Text("\n", no_wrap=True).join(Text.assemble(*row) for row in rows)


class _Chart:
    def __init__(self, circuit: Circuit, step: float) -> None:
        self.step = step
        self.rows = [list(row) for row in _ground(circuit, step)]

    def place(self, spot: Spot) -> tuple[int, int]:
        column, row = int(spot[0] / self.step), int(spot[1] / self.step / 2)
        return max(0, min(column, len(self.rows[0]) - 1)), max(0, min(row, len(self.rows) - 1))

    def write(self, spot: Spot, text: str, style: str, ending: bool = False) -> None:
        column, row = self.place(spot)
        first = max(0, min(column - ending * (len(text) - 1), len(self.rows[0]) - len(text)))
        self.rows[row][first : first + len(text)] = [(char, style) for char in text]

    def rule(self, start: Spot, end: Spot, char: str, style: str) -> None:
        (x, y), (to_x, to_y), parts = start, end, ceil(dist(start, end) / (self.step / 2)) or 1
        for n in range(parts + 1):
            self.write((x + (to_x - x) * n / parts, y + (to_y - y) * n / parts), char, style)

    def fill(self, shape: shapely.Polygon, char: str, style: str) -> None:
        for row, column in _cells_in(shape, self.step, len(self.rows[0]), len(self.rows)):
            self.rows[row][column] = char, style

    def framed(self) -> list[list[_Cell]]:
        """Add the table's edge, so that a close-up shows where the table goes on."""
        top, bottom = (
            [(char, "dim") for char in left + "─" * len(self.rows[0]) + right]
            for left, right in ("┌┐", "└┘")
        )
        return [top, *([("│", "dim"), *row, ("│", "dim")] for row in self.rows), bottom]


def _cells_in(
    shape: shapely.Polygon, step: float, columns: int, rows: int
) -> list[tuple[int, int]]:
    left, top, right, bottom = (edge / step for edge in shape.bounds)
    cells = [
        (row, column)
        for row in range(max(0, int(top / 2)), min(ceil(bottom / 2), rows))
        for column in range(max(0, int(left)), min(ceil(right), columns))
    ]
    middles = [(c + 0.5) * step for _, c in cells], [(r + 0.5) * step * 2 for r, _ in cells]
    inside = shapely.intersects_xy(shape, *middles)
    return [cell for cell, held in zip(cells, inside, strict=True) if held]


@lru_cache(maxsize=4)
def _ground(circuit: Circuit, step: float) -> list[list[_Cell]]:
    columns, rows = round(circuit.width / step), ceil(circuit.depth / step / 2)
    cells = [[_OPEN] * columns for _ in range(rows)]
    for area in circuit.terrain:
        clear = ("=", "dim") if area.look == "bridge" else _OPEN
        for row, column in _cells_in(shapely.Polygon(area.outline), step, columns, rows):
            cells[row][column] = _GROUND.get(area.kind, clear)
    return cells


def _draw(chart: _Chart, rules: Cirque, race: State, seat: int, survey: Survey | None) -> None:
    circuit, own = rules.setup.circuit, race.pilots[seat]
    for letter, figures in (("R", circuit.referees), ("S", circuit.spoilers)):
        for figure in figures:
            chart.write((figure.at[0], figure.at[1]), letter, "bold magenta")
    chart.rule(*Gate.of(circuit.lap[own.gates % len(circuit.lap)]).flags(), "+", "bold red")
    for index, line in enumerate(circuit.lap):
        for flag in Gate.of(line).flags():
            chart.write(flag, line_letter(circuit, index), "bold red")
    if survey and survey.end and own.pose:
        poses = (own.pose, *(mark.pose for mark in survey.marks), survey.end)
        for start, end in pairwise(map(nose, poses)):
            chart.rule(start, end, "*", "bold cyan")
        chart.write(nose(survey.end), arrow(survey.end.heading), "bold cyan")
    # The pilot's own is drawn last, and every number after every footprint.
    models = sorted(enumerate(race.pilots), key=lambda each: each[0] == seat)
    for number, pilot in models:
        if pilot.pose:
            chart.fill(rules.table.footprint(pilot), *_body(pilot, number == seat))
    for number, pilot in models:
        if pose := pilot.pose:
            east, way = pose.heading < 180, arrow(pose.heading)
            label = f"{number + 1}{way}" if east else f"{way}{number + 1}"
            chart.write(nose(pose), label, "bold reverse" if number == seat else "bold", east)


def _body(pilot: Pilot, own: bool) -> _Cell:
    if own:
        return "@", "bold"
    return "x" if pilot.crashed else "^" if pilot.aloft else "o", ""
