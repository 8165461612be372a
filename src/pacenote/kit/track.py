"""The plain track, drawn for any game whose rules say where its pieces stand."""

from cmath import rect
from collections.abc import Sequence
from itertools import cycle
from math import ceil, pi, sqrt
from typing import Any

from pacenote.core.game import BaseGame
from pacenote.core.language import tr_as, translated
from pacenote.core.protocol import Progress
from pacenote.kit import svg

GROUND = "#27635f"
PITCH = 92
"""It is the distance from the middle of one space to the next."""

_ROW, _MARGIN, _RADIUS = 128, 132 + 84j, 37
_ROAD = "#1b4744"
_MARKED = ("#f3c14b", "#9fd3f0", "#f4a996", "#b5dd8f", "#d3b8f0", "#c4c0b6")
"""Each kind of special space has one of these colours."""
_PAWN = "M-9-15A15 15 0 1 1 9-15Q12 4 23 18Q24 28 0 28Q-24 28-23 18Q-12 4-9-15z"
_MOST_DRAWN = 120
"""On a longer track, each space that is drawn stands for several."""


class Track:
    """Its spaces wind to and fro, from the start at the top left."""

    def __init__(self, progress: Progress) -> None:
        self._length, self._marks = max(progress.length, 1), progress.marks
        self._stride = ceil(self._length / _MOST_DRAWN)
        self._last = ceil(self._length / self._stride)
        self._columns = min(self._last + 1, ceil(sqrt(2 * (self._last + 1))))
        across = (self._columns - 1) * PITCH
        self.size = 2 * _MARGIN + complex(across, self._last // self._columns * _ROW)

    def _drawn_as(self, space: int) -> int:
        return self._last if space >= self._length else max(space, 0) // self._stride

    def _centre(self, drawn: int) -> complex:
        row, column = divmod(drawn, self._columns)
        column = self._columns - 1 - column if row % 2 else column
        return _MARGIN + complex(column * PITCH, row * _ROW)

    def spots(self, spaces: Sequence[int]) -> list[tuple[complex, float]]:
        """Return where each seat's piece stands, and its scale. Those on one space form a ring."""
        drawn, spots = [self._drawn_as(space) for space in spaces], []
        for seat, here in enumerate(drawn):
            crowd, before = drawn.count(here), drawn[:seat].count(here)
            bearing = 2 * pi * (before + 0.5) / crowd
            aside = rect(min(11 * crowd, 30), pi / 2 + bearing) if crowd > 1 else 0
            spots.append((self._centre(here) + aside, min(1, 1.5 / sqrt(crowd))))
        return spots

    def ways(self, before: Sequence[int], after: Sequence[int]) -> list[tuple[int, list[complex]]]:
        """Return each seat whose piece moves, with the points that it goes by."""
        ways = []
        ends = zip(self.spots(before), self.spots(after), strict=False)
        for seat, (start, end) in enumerate(ends):
            first, last = self._drawn_as(before[seat]), self._drawn_as(after[seat])
            step = 1 if last > first else -1
            if start != end:
                passed = map(self._centre, range(first + step, last, step))
                ways.append((seat, [start[0], *passed, end[0]]))
        return ways

    def corners(self) -> list[complex]:
        """Return two points, between which the whole track lies."""
        return [_MARGIN - _RADIUS, self.size - _MARGIN + _RADIUS]

    def art(self) -> str:
        """Return the track as SVG, without its ground or any piece."""
        road = f"M{svg.pair(self._centre(0))}"
        for drawn in range(1, self._last + 1):
            row, column = divmod(drawn, self._columns)
            road += "L" if column else f"A{_ROW / 2} {_ROW / 2} 0 0 {row % 2} "
            road += svg.pair(self._centre(drawn))
        edge = svg.stroke(road, "#ffffff26", 2 * _RADIUS + 22, stroke_linecap="round")
        surface = svg.stroke(road, _ROAD, 2 * _RADIUS + 16, stroke_linecap="round")
        marks = {space: translated(word) for space, word in self._marks.items()}
        labels = {self._drawn_as(space): word for space, word in marks.items()}
        labels |= {0: tr_as("a space", "start"), self._last: tr_as("a space", "finish")}
        colours = dict(zip(dict.fromkeys(marks.values()), cycle(_MARKED)))
        spaces = []
        for drawn in range(self._last + 1):
            label = labels.get(drawn, "")
            spaces.append(self._space(drawn, label, colours.get(label, svg.PAPER)))
        return edge + surface + svg.lettering(*spaces)

    def _space(self, drawn: int, label: str, colour: str) -> str:
        centre, number = self._centre(drawn), min(drawn * self._stride, self._length)
        art = svg.disc(centre, _RADIUS, colour)
        if drawn == self._last:
            art += _chequers(centre)
        art += svg.text(str(number) if drawn else "→", centre, 22, "#7d7360")
        if label:
            below = centre + (_RADIUS + 8) * 1j
            art += svg.plate(label, below, 17, 16 + 7j, svg.PAPER, svg.INK, rx=12)
        return art


def _chequers(centre: complex) -> str:
    """Return two rings of dashes, one out of step with the other."""
    rings = ""
    for ring, radius in enumerate((_RADIUS - 3.5, _RADIUS - 10.5)):
        dash = pi * radius / 12
        dashes = {"stroke_dasharray": dash, "stroke_dashoffset": ring * dash}
        rings += svg.disc(centre, radius, "none", stroke=svg.INK, stroke_width=7, **dashes)
    return rings


def pawn(seat: int) -> str:
    """Return a seat's piece as SVG: a pawn of its colour, with its number."""
    colour, ink = svg.LIVERIES[seat % len(svg.LIVERIES)]
    shadow = svg.tag("ellipse", cy=24, rx=28, ry=9, opacity=0.35)
    body = svg.fill(_PAWN, colour, stroke=svg.INK, stroke_width=2.5, stroke_linejoin="round")
    return shadow + body + svg.lettering(svg.text(str(seat + 1), 10j, 23, ink))


def empty_track(game: BaseGame, layout: Any) -> Progress | None:
    """Return the track of a course as a race on it opens, if the rules tell of one."""
    rules = game.rules(layout, game.options({}), game.seats[0])
    progress: Progress | None = rules.progress(rules.view(rules.opening(), None))
    return progress


def draw_course(game: BaseGame, layout: Any) -> str:
    """Return an SVG document of a course's plain track, or of its name if it has none."""
    if progress := empty_track(game, layout):
        size, art = (track := Track(progress)).size, track.art()
    else:
        size, letters = 640 + 260j, svg.size_to_fit(layout.name, 480, 44)
        art = svg.plate(layout.name, 320 + 100j, letters, 60 + 44j, svg.INK, svg.PAPER, rx=14)
    return svg.document(layout.name, size, svg.box(0j, size, GROUND), art)
