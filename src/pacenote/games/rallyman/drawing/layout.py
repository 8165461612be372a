"""Chooses a shape for every place, so that the road is compact and never touches itself.

A beam search lays piece after piece, loosely following a serpentine guide, and drops any road
that comes too near itself. Points less than `NEAR` apart along the road need no check: no piece
curves tightly enough to bring them together. If every search dies, the road is laid from left to
right in pieces that always gain ground, which cannot meet.
"""

from cmath import phase, rect
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import ceil, inf, pi, prod, sqrt
from operator import is_, itemgetter
from random import Random
from typing import NamedTuple
from zlib import crc32

from pacenote.games.rallyman.drawing import pieces
from pacenote.games.rallyman.drawing.pieces import Piece, Shape
from pacenote.games.rallyman.road import Road

NEAR = 260.0
ASPECT = 1.55

_ROOM = 180.0
"""Centre lines far apart along the road keep this gap. The legs of a hairpin get less."""
_CELL = 2 * _ROOM
_GUIDE_STEP = 70.0
_SHORT = 50
"""Up to this many pieces, there is time to try several guides."""
_SNUG = (270, 330, 400)
"""These are gaps between the rows of a guide, for a short road."""
_ROOMY = ((540, 0.6), (720, 0.03), (1100, 0.005))
"""A long or awkward road tries these gaps, each with how much looks count against steering."""
_STEADY = (340, 0.3)
_STEADY_ROWS = ((9000, 1050), (30_000, 2800), (inf, 5500))
"""Each pair is the longest road, and the length of a row for it."""
_HINDSIGHT = 3
_LOST = 800.0
_BEAM = 12
_MOST_TROUBLE = 4

_Probes = dict[tuple[int, int], tuple[tuple[float, complex], ...]]
_Choices = list[tuple[Piece, ...]]


class Layout(NamedTuple):
    heading: complex
    """The start, which is at the origin, faces this way."""
    shapes: tuple[Shape, ...]
    """There is one for each of `Road.places`."""


@dataclass(slots=True)
class _Tip:
    cost: float
    point: complex
    heading: complex
    distance: float
    guide_index: int
    probes: _Probes
    laid: tuple[Piece, ...]


def seed_of(road: Road) -> int:
    """Return a number that is the same for the same road, whatever it is named."""
    return crc32(repr([(space.kind, space.corner) for space in road.places]).encode())


def lay_out(road: Road) -> Layout:
    choices = _choices(road, seed_of(road))
    length = _likely_length(choices)
    if len(choices) <= _SHORT:
        guides = (guide for pitch in _SNUG for guide in _guides(length, pitch))
        if found := [laid for guide in guides if (laid := _search(choices, guide, 1, 0))]:
            return _squared_up(found)
    for pitch, vanity in _ROOMY:
        if laid := _search(choices, next(_guides(length, pitch)), vanity, 4 + len(choices) // 40):
            return _squared_up([laid])
    return level_layout(road)


def steady_layout(road: Road) -> Layout:
    """Lay out a road that is being edited along one guide, which a change seldom alters.

    It is less snug than `lay_out`, but far quicker, and what comes before a change stays put.
    """
    choices = _choices(road, 0)
    length = _likely_length(choices)
    run = next(run for longest, run in _STEADY_ROWS if length < longest)
    for pitch, vanity in (_STEADY, *_ROOMY):
        guide = _serpentine(run, pitch, length * 3 + 2000)
        if laid := _search(choices, guide, vanity, 4 + len(choices) // 20, _HINDSIGHT):
            return Layout(laid[0], tuple(shape for each in laid[1].laid for shape in each.shapes))
    return level_layout(road)


def level_layout(road: Road) -> Layout:
    """Lay the road out long and thin. This is the last resort, and fits any road."""
    return Layout(1, tuple(pieces.level_piece(space).shapes[0] for space in road.places))


def _choices(road: Road, seed: int) -> _Choices:
    rng = Random(seed)
    choices: _Choices = [(pieces.apron(),)]
    for corner, run in groupby(road.places[1:-1], lambda space: space.corner):
        if corner:
            choices.append(pieces.corners(corner))
            continue
        spaces = len(list(run))
        count = ceil(spaces / 3)
        for n in range(count):
            liked = pieces.BENDS[int(rng.random() * 5)]
            choices.append(pieces.straights((spaces + n) // count, liked))
    return [*choices, (pieces.apron(),)]


def _likely_length(choices: _Choices) -> float:
    """Corners that follow each other are longer, as many of them must swing wide."""
    crowded = sum(len(a[0].shapes[0]) > 1 and len(b[0].shapes[0]) > 1 for a, b in pairwise(choices))
    return sum(ways[0].length for ways in choices) + 70 * crowded


def _guides(length: float, pitch: float) -> Iterator[list[complex]]:
    """Yield serpentines that fill a landscape board, by rows or by columns, either way round."""
    area = 0.8 * length * pitch
    for across in (sqrt(area / ASPECT), sqrt(area * ASPECT)):
        rows = max(1, round(across / pitch))
        run = max(pitch / 3, (0.8 * length - (rows - 1) * pitch * pi / 2) / rows)
        guide = _serpentine(run, pitch, length * 3 + 2000)
        yield guide
        yield [point.conjugate() for point in guide]


def _serpentine(run: float, pitch: float, length: float) -> list[complex]:
    points = [0j]
    ahead = 1
    while len(points) * _GUIDE_STEP < length:
        # The first row has no bend at its near end, so it starts further back.
        row = run + pitch / 3 if len(points) == 1 else run
        first, count = points[-1], ceil(row / _GUIDE_STEP)
        points += [first + ahead * row * n / count for n in range(1, count + 1)]
        centre, count = points[-1] + 0.5j * pitch, ceil(pitch * pi / 2 / _GUIDE_STEP)
        points += [
            centre + rect(pitch / 2, ahead * pi * n / count - pi / 2) for n in range(1, count + 1)
        ]
        ahead = -ahead
    return points


def _search(
    choices: _Choices, guide: list[complex], vanity: float, retreats: int, hindsight: int = 0
) -> tuple[complex, _Tip] | None:
    """Return the start's heading and the best whole road, unless every road ran into itself.

    From a dead end it may retreat, and try again with a wider beam and less care for looks.
    With `hindsight`, a piece is settled once so many more are laid, unless there is trouble.
    """
    starts = [_Tip(0, 0j, rect(1, angle), 0, 0, {}, ()) for angle in (0, 0.6, -0.6, 1.2, -1.2)]
    beams = deque([starts[:1] if hindsight else starts], maxlen=40)
    trouble = troubled_until = 0
    while (step := len(beams[-1][0].laid)) < len(choices):
        if step > troubled_until:
            trouble = 0
        if beam := _extended(
            beams[-1], choices[step], guide, vanity / 4**trouble, _BEAM * (1 + trouble)
        ):
            if hindsight and not trouble and step >= hindsight:
                settled = beam[0].laid[:-hindsight]
                beam = [tip for tip in beam if all(map(is_, tip.laid, settled))]
            beams.append(beam)
            continue
        if not retreats or trouble == _MOST_TROUBLE:
            return None
        retreats, trouble = retreats - 1, trouble + 1
        troubled_until = max(troubled_until, step + 4)
        for _ in range(min(7 * trouble, len(beams) - 1)):
            beams.pop()
    best = beams[-1][0]
    return best.heading / prod(piece.heading for piece in best.laid), best


def _extended(
    beam: list[_Tip], ways: tuple[Piece, ...], guide: list[complex], vanity: float, width: int
) -> list[_Tip]:
    """Return the best roads that are one piece longer."""
    options = [_option(tip, piece, guide, vanity) for tip in beam for piece in ways]
    options.sort(key=itemgetter(0))
    longer: dict[tuple[float, ...], _Tip] = {}
    for cost, index, tip, piece in options:
        point, heading = tip.point + tip.heading * piece.end, tip.heading * piece.heading
        # Near twins would crowd out the odd road that suits the next hairpin.
        pose = (point.real // 110, point.imag // 110, phase(heading) // 0.45)
        if pose in longer or abs(point - guide[index]) > _LOST:
            continue
        if (probes := _with_piece(tip, piece)) is None:
            continue
        distance = tip.distance + piece.length
        longer[pose] = _Tip(cost, point, heading, distance, index, probes, (*tip.laid, piece))
        if len(longer) == width:
            break
    return list(longer.values())


def _option(
    tip: _Tip, piece: Piece, guide: list[complex], vanity: float
) -> tuple[float, int, _Tip, Piece]:
    point = tip.point + tip.heading * piece.end
    index = tip.guide_index
    astray = abs(point - guide[index])
    while index + 2 < len(guide) and (gap := abs(point - guide[index + 1])) < astray:
        index, astray = index + 1, gap
    ahead = guide[index + 1] - guide[index]
    against = 1 - (tip.heading * piece.heading / ahead).real * abs(ahead)
    cost = tip.cost + vanity * piece.ugliness + (astray / 190) ** 2 + 0.3 * against**2
    return cost, index, tip, piece


def _with_piece(tip: _Tip, piece: Piece) -> _Probes | None:
    """Return the road's probes with the piece's added, or None if it comes too near them."""
    fresh = [
        (tip.distance + distance, tip.point + tip.heading * point)
        for distance, point in piece.probes[1 if tip.laid else 0 :]
    ]
    for distance, point in reversed(fresh):
        x, y = int((point.real - _ROOM) // _CELL), int((point.imag - _ROOM) // _CELL)
        for cell in ((x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)):
            for earlier, other in tip.probes.get(cell, ()):
                apart = distance - earlier
                if apart < NEAR:
                    break
                gap = abs(point - other)
                if gap < _ROOM and gap < 100 + apart / 10:
                    return None
    probes = tip.probes.copy()
    for probe in fresh:
        cell = int(probe[1].real // _CELL), int(probe[1].imag // _CELL)
        probes[cell] = (*probes.get(cell, ()), probe)
    return probes


def _squared_up(found: list[tuple[complex, _Tip]]) -> Layout:
    """Return the road, and the way round, that best fills a landscape board."""
    options = []
    for heading, tip in found:
        points = [point for cell in tip.probes.values() for _, point in cell[::2]]
        for degrees in range(-90, 90, 6):
            turn = rect(1, degrees * pi / 180)
            turned = [point * turn for point in points]
            xs, ys = [point.real for point in turned], [point.imag for point in turned]
            width, height = max(xs) - min(xs) + 300, max(ys) - min(ys) + 300
            size = max(width / ASPECT, height) ** 2 * ASPECT + width * height
            options.append((size * (1 + 0.2 * tip.cost / len(tip.laid)), heading * turn, tip))
    _, heading, tip = min(options, key=itemgetter(0))
    return Layout(heading, tuple(shape for piece in tip.laid for shape in piece.shapes))
