"""Par, the ideal line and the danger spots, as the editor shows them."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from math import ceil
from statistics import fmean
from typing import NamedTuple

from pacenote.core.game import Course
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.course import Circuit
from pacenote.games.cirque.course_check import FULLEST_FIELD
from pacenote.games.cirque.drawing import board_size, pen, shapes
from pacenote.games.cirque.options import Options
from pacenote.games.cirque.pack import CATEGORIES
from pacenote.games.cirque.playtest import CirquePlaytest
from pacenote.games.cirque.rows import rows_of
from pacenote.games.cirque.solver.practice import STEADY_INCHES, Practice, ideal_line, practise
from pacenote.games.cirque.table.ground import ground_of
from pacenote.games.cirque.table.watching import sight
from pacenote.games.cirque.ui.web.editor import placing
from pacenote.games.cirque.ui.web.editor.measures import on_board, place
from pacenote.kit import svg
from pacenote.kit.editor.dangers import signs
from pacenote.kit.editor.interface import Study
from pacenote.kit.web.templating import render

_MOST_WARNINGS = 3
_DANGER = 0.5
"""So many setbacks in each race earn a place a warning."""
_MOST_SAMPLES = 60
_NEAR = 9 * pen.SCALE


class Leg(NamedTuple):
    """Its lengths are in inches of the ideal line."""

    to: str
    length: float
    rough: float
    treacherous: float
    unseen: float
    in_range: float


class Danger(NamedTuple):
    name: str
    at: complex
    each_race: float
    commonest: str


def study(course: Course[Circuit]) -> Study:
    circuit = course.layout
    rules = Cirque(circuit, Options(), len(CATEGORIES))
    line, practice = list(ideal_line(rules)), practise(course)
    names = [gate.name or f"Gate {n}" for n, gate in enumerate(circuit.gates, 1)] + ["Finish"]
    legs = [_leg(rules, name, spots) for name, spots in zip(names, line, strict=False)]
    lost = names[len(legs)] if len(legs) < len(names) else ""
    dangers = _dangers(rules, practice)
    par = f"{fmean(practice.turns):.0f} turns" if practice.turns else "No finisher"
    lap = "No line found" if lost else f"{sum(leg.length for leg in legs):.0f} in"
    figures = [
        ("Par, estimated", par),
        ("Lap, estimated", lap),
        ("Setbacks, estimated", f"{len(practice.setbacks) / practice.races:.0f} a race"),
    ]
    data = "".join(svg.line(map(on_board, spots)) for spots in line)
    overlay = pen.inked(pen.wire(data, pen.WHITE, 11), pen.wire(data, "#1456c4", 6))
    bad = [(each.at, f"{each.each_race:.1f} a race") for each in dangers]
    road = (on_board(at) for spots in line for at in _every_inch(spots))
    pluses = (on_board(placing.halfway(circuit, leg)) for leg in placing.legs(circuit))
    overlay += "".join(signs(bad, board_size(circuit), road, 2 * pen.SCALE, pluses))
    rows = rows_of([rules.setup.pack.medium.width] * FULLEST_FIELD, circuit.start.width)
    notes = render(
        "cirque/editor_notes.html",
        practice=practice,
        pilots=len(CATEGORIES),
        turn_limit=rules.setup.options.turn_limit,
        pace=STEADY_INCHES,
        legs=legs,
        lost=lost,
        dangers=dangers,
        abreast=len(rows[0]),
    )
    return Study(figures, overlay, notes)


def _every_inch(spots: list[complex]) -> Iterator[complex]:
    for start, end in pairwise(spots):
        steps = ceil(abs(end - start))
        yield from (start + (end - start) * step / steps for step in range(steps))


def _leg(rules: Cirque, name: str, spots: list[complex]) -> Leg:
    """Sample it about once an inch, or less often on a long one."""
    circuit, reach = rules.setup.circuit, rules.setup.pack.figures.spoiler_range
    ground, line = ground_of(circuit), shapes.polyline(*spots)
    count = min(max(round(line.length), 1), _MOST_SAMPLES)
    points = (line.interpolate((n + 0.5) / count, normalized=True) for n in range(count))
    samples = [
        (
            ground.rough.hold(p.x, p.y),
            ground.treacherous.hold(p.x, p.y),
            sight(ground, (p.x, p.y)).referee is None,
            any(abs(place(who.at) - complex(p.x, p.y)) <= reach for who in circuit.spoilers),
        )
        for p in points
    ]
    lengths = (fmean(each) * line.length for each in zip(*samples, strict=True))
    return Leg(name, line.length, *lengths)


def _dangers(rules: Cirque, practice: Practice) -> list[Danger]:
    """Return the worst squares, each with the setbacks of those round it."""
    playtest = CirquePlaytest(rules)
    left = [(playtest.spot(setback.place), setback.what) for setback in practice.setbacks]
    found = []
    while left:
        name, at = Counter((spot.name, spot.point) for spot, _ in left).most_common(1)[0][0]
        near = Counter(what for spot, what in left if abs(spot.point - at) < _NEAR)
        left = [(spot, what) for spot, what in left if abs(spot.point - at) >= _NEAR]
        found.append(Danger(name, at, near.total() / practice.races, near.most_common(1)[0][0]))
    found.sort(key=lambda danger: -danger.each_race)
    return [danger for danger in found[:_MOST_WARNINGS] if danger.each_race >= _DANGER]
