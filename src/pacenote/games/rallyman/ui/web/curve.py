"""The chance of making each time, as a chart."""

from fractions import Fraction
from math import ceil
from typing import TYPE_CHECKING

from markupsafe import Markup

from pacenote.kit.web.templating import render

if TYPE_CHECKING:
    from pacenote.games.rallyman.solver.target.questions import Curve, Point

_MOST_TICKS = 5
_LEAST_SECONDS = 10
_LANDMARKS = (0.1, 0.5, 0.9, 0.99)
_NOTICEABLE = 0.0005


def chart(curve: "Curve") -> Markup:
    """Draw the curve in steps, with its landmarks in words and its figures in a table."""
    points = curve.points
    if not points:
        return render("rallyman/curve.html", points=points)
    span = max(points[-1].target + 1 - points[0].target, _LEAST_SECONDS)
    needed = span / _MOST_TICKS
    tick = next((each for each in (2, 5, 10, 20) if each >= needed), 30 * ceil(needed / 30))
    first = points[0].target - 1

    def across(target: int) -> float:
        return round(100 * (target - first) / (span + 1), 2)

    def down(chance: float) -> float:
        return round(100 * (1 - chance), 2)

    reached = (next((it for it in points if it.chance >= least), None) for least in _LANDMARKS)
    return render(
        "rallyman/curve.html",
        points=points,
        path="M0 100" + "".join(f"H{across(it.target)}V{down(it.chance)}" for it in points),
        ticks=range(tick * ceil(first / tick), first + span + 2, tick),
        landmarks=list(dict.fromkeys(filter(None, reached))) or points[-1:],
        rises=_rises(points),
        mixed=len({it.tyres for it in points}) > 1,
        estimate=curve.estimate,
        across=across,
        down=down,
        chance=Fraction,
    )


def _rises(points: "tuple[Point, ...]") -> "list[Point]":
    """Return the first and last points, and those that add enough to show in a percentage."""
    kept = [points[0]]
    for point in points[1:]:
        if point.chance - kept[-1].chance >= _NOTICEABLE or point is points[-1]:
            kept.append(point)
    return kept
