"""A stage's pace notes: the ideal line on its board, and the spread of times."""

from collections import Counter
from fractions import Fraction
from math import ceil
from typing import TYPE_CHECKING

from markupsafe import Markup
from msgspec import Struct

from pacenote.core.errors import BadInput
from pacenote.core.match import Match
from pacenote.games.rallyman.bots import coach
from pacenote.games.rallyman.drawing import Board, board
from pacenote.games.rallyman.narration import where
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.ui.web.curve import chart
from pacenote.kit import svg
from pacenote.kit.web.templating import render

if TYPE_CHECKING:
    from pacenote.games.rallyman.solver.notes import PaceNotes, Spread

_MOST_BARS = 30
_SHOWN = 0.995
"""This share of the drives is charted. The slowest few would stretch the chart for nothing."""


class Bars(Struct, frozen=True):
    first: int
    seconds: int
    shares: list[float]
    """The last holds all slower drives too."""

    def across(self, seconds: float) -> float:
        share = (seconds - self.first) / (self.seconds * len(self.shares))
        return round(100 * min(max(share, 0), 1), 2)


def bars(spread: "Spread") -> Bars | None:
    if not spread.times:
        return None
    fastest, slowest = spread.times[0][0], spread.within(_SHOWN) or spread.times[-1][0]
    needed = (slowest - fastest + 1) / _MOST_BARS
    seconds = next((width for width in (1, 2, 5) if width >= needed), 10 * ceil(needed / 10))
    first = fastest // seconds * seconds
    shares = Counter[int]()
    for time, share in spread.times:
        shares[(min(time, slowest) - first) // seconds] += round(share * spread.drives)
    count = max(max(shares) + 1, 6)
    return Bars(first, seconds, [shares[bar] / spread.drives for bar in range(count)])


def ideal_line(drawn: Board, notes: "PaceNotes") -> Markup:
    legs, ends, gear = [], [], 0
    for call in notes.line:
        space = call.start
        for step in call.steps:
            points = drawn.path(space, step.space)
            change = points[len(points) // 2] if step.gear != gear else None
            legs.append((svg.line(complex(*point) for point in points), step.gear, change))
            space, gear = step.space, step.gear
        ends.append(drawn.spots[space])
    return render("rallyman/ideal_line.html", legs=legs, ends=ends)


def page(match: Match[Rallyman], stage: int) -> Markup:
    road, notes = match.rules.setup.roads[stage - 1], coach(match.rules).pace_notes(stage)
    drawn = board(road, notes.weather)
    return render(
        "rallyman/pace_notes.html",
        road=road,
        notes=notes,
        board=drawn,
        art=Markup(drawn.art),
        line=ideal_line(drawn, notes),
        bars=bars(notes.spread),
        variable=match.options.weather == "variable",
        where=lambda space: where(road, space),
        chance=Fraction,
    )


def targets(match: Match[Rallyman], stage: int) -> Markup:
    # As a position, the start has the clear weather that the rest of the notes suppose.
    return targets_from(match, stage, "space=0", coach(match.rules).pace_notes(stage).par)


def targets_from(match: Match[Rallyman], stage: int, position: str, par: float) -> Markup:
    """Chart the chance of each time, up to par and one loss of control."""
    from pacenote.games.rallyman.solver.coach import RallyQuestion  # It needs Numba.

    question = RallyQuestion(stage, position=position, target=par + match.options.loss_seconds)
    try:
        return chart(coach(match.rules).curve(question))
    except BadInput:
        return render("rallyman/curve.html", points=None)
