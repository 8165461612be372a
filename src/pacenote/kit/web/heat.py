"""A heat map for the analysis board: a table of figures, coloured from green to red."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from markupsafe import Markup
from msgspec import Struct

from pacenote.kit.web.table import Point
from pacenote.kit.web.templating import render


class Cell(Struct, frozen=True):
    words: str
    heat: int
    """It is from 0, the best, to 5."""
    code: str = ""
    """A tap sets up the position that has this code."""
    option: int = 0
    """Without a code, a tap shows the overlay's trace of the kind `option option-N`."""
    title: str = ""


class Row(Struct, frozen=True):
    label: str
    note: str
    cells: Sequence[Cell | None]


def heat_of(loss: float, steps: Sequence[float]) -> int:
    """Return a colour. Each but the last ends at one of the five `steps`."""
    return sum(loss > step for step in steps)


def pace(figures: Mapping[int, float], place: int, around: int) -> float:
    """Return the mean figure near a place, from as many places before it as after."""
    reach = min(around, place - min(figures), max(figures) - place)
    return fmean(figures[it] for it in range(place - reach, place + reach + 1) if it in figures)


def heat_table(legend: str, headings: Sequence[str], rows: Sequence[Row]) -> Markup:
    """The first heading is that of the rows' labels."""
    return render("coaching/heat.html", legend=legend, headings=headings, rows=rows)


def heat_dots(dots: Sequence[tuple[Point, str, int]], size: float = 1) -> Markup:
    """Return SVG of a disc at each point, with its words and its heat."""
    return render("coaching/heat_dots.html", dots=dots, size=size)
