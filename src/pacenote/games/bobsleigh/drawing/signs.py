"""Each corner has a signboard, which stands clear of the ice."""

from collections.abc import Sequence
from dataclasses import dataclass

from pacenote.games.bobsleigh.course import Corner, Kind, kind_name
from pacenote.games.bobsleigh.drawing.route import HALF_WIDTH, Route
from pacenote.kit import svg

NAVY = "#10243a"
COLOURS: dict[Kind, str] = {
    "standard": "#1a68b8",
    "easy": "#0f7f5c",
    "low": "#5b46a8",
    "high": "#a9560b",
    "combination": "#b0287a",
    "slingshot": "#cf2a20",
}
_LETTERS = 23
_LONGEST = 18
_BOARD = 58
_TALL = 92
"""This leaves room under the board for the orders, or the best line."""


@dataclass(frozen=True)
class Plot:
    centre: complex
    size: complex

    def within(self, point: complex, margin: complex) -> bool:
        gap, reach = point - self.centre, self.size / 2 + margin
        return abs(gap.real) < reach.real and abs(gap.imag) < reach.imag

    @property
    def top_left(self) -> complex:
        return self.centre - self.size / 2

    @property
    def foot(self) -> complex:
        return self.centre + 1j * (self.size.imag / 2 - 15)


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST else name[: _LONGEST - 1].rstrip() + "…"


def _words_width(corner: Corner) -> float:
    return min(max(svg.text_width(_short(corner.name), _LETTERS), 112), 190)


def place_signs(route: Route, corners: Sequence[Corner], taken: Sequence[Plot]) -> list[Plot]:
    """Return a plot for each sign, as near to its corner as it can be."""
    around = [complex(x, y) for x in range(-510, 511, 15) for y in range(-360, 361, 15)]
    around.sort(key=lambda step: abs(complex(step.real * 0.8, step.imag)))
    margin, plots = (HALF_WIDTH + 20) * (1 + 1j), list(taken)
    for bend, corner in zip(route.bends, corners, strict=True):
        size = complex(_words_width(corner) + 62, _TALL)
        middle = (route.points[bend.entry] + route.points[bend.exit]) / 2
        # The corner's own points come first, since they rule out most places.
        near = sorted(route.points[::2], key=lambda point: abs(point - middle))
        board = Plot(route.size / 2, route.size - size)
        free = (
            plot
            for plot in (Plot(middle + step, size) for step in around)
            if board.within(plot.centre, 0)
            and not any(plot.within(point, margin) for point in near)
            and not any(plot.within(other.centre, other.size / 2 + 6 + 6j) for other in plots)
        )
        plots.append(next(free, Plot(middle, size)))
    return plots[len(taken) :]


def signboards(route: Route, corners: Sequence[Corner], plots: Sequence[Plot]) -> str:
    named = enumerate(zip(corners, plots, route.bends, strict=True), 1)
    return "".join(_sign(n, it, plot, route.points[bend.apex]) for n, (it, plot, bend) in named)


def _sign(number: int, corner: Corner, plot: Plot, apex: complex) -> str:
    colour, at, width = COLOURS[corner.kind], plot.top_left, plot.size.real
    words = at + 44 + (width - 44) / 2
    name = _short(corner.name)
    length = min(svg.text_width(name, _LETTERS), _words_width(corner))
    tether = svg.line([at + complex(width / 2, _BOARD / 2), apex])
    return (
        svg.stroke(tether, colour, 3, stroke_dasharray="1 7", stroke_linecap="round")
        + svg.box(at + 3 + 5j, complex(width, _BOARD), NAVY, rx=9, opacity=0.18)
        + svg.box(at, complex(width, _BOARD), colour, rx=9)
        + svg.box(at + 44 + 3j, complex(width - 47, _BOARD - 6), "#fff", rx=6)
        + svg.lettering(
            svg.text(str(number), at + complex(23, _BOARD / 2), 28, "#fff"),
            svg.fitted(name, words + 20j, _LETTERS, NAVY, length),
            svg.text(kind_name(corner.kind).upper(), words + 43j, 15, colour, letter_spacing=0.6),
        )
    )
