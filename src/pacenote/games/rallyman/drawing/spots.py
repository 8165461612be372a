"""Where cars stand in each space, and the lines that they drive between spaces."""

from cmath import phase
from dataclasses import dataclass
from math import ceil, degrees

from pacenote.games.rallyman.drawing.ribbon import LEFT, RIGHT, TRACK, Ribbon, Stretch
from pacenote.games.rallyman.road import Space
from pacenote.kit import svg
from pacenote.kit.geometry import heading_at

Point = tuple[float, float]

_LANE = 12.5
_OFF_ROAD = 20.0


@dataclass(frozen=True, slots=True)
class Spot:
    x: float
    y: float
    heading: float
    """This is degrees clockwise from +x, as SVG's `rotate` takes them."""
    outline: tuple[Point, ...]
    lanes: tuple[Point, ...]
    """The first car in this space stands at the first, and so on."""
    left: Point
    """A car that went off to the driver's left stands here; likewise `right`."""
    right: Point


def spot_of(ribbon: Ribbon, space: Space) -> Spot:
    stretch = ribbon.stretches[space.place]
    if space.kind == "shortcut":
        middle = len(stretch.track) // 2
        centre, ahead = stretch.track[middle], heading_at(stretch.track, middle)
        sides = [centre + ahead * 1j * side * (TRACK + 11) for side in (LEFT, RIGHT)]
    else:
        distance, share = station(stretch, space)
        centre, ahead = stretch.across(distance, share), stretch.ahead(distance)
        sides = [stretch.beside(distance, side, _OFF_ROAD) for side in (LEFT, RIGHT)]
    lanes = [centre]
    if space.kind == "start":
        lanes = [centre + ahead * complex(x, y) for x in (24, -20) for y in (-_LANE, _LANE)]
    elif space.kind in ("straight", "bump") and not space.part.narrow:
        lanes = [centre + ahead * 1j * y for y in (-_LANE, _LANE)]
    heading, outline = round(degrees(phase(ahead)), 1), _outline(stretch, space)
    return Spot(*svg.point(centre), heading, _pairs(outline), _pairs(lanes), *_pairs(sides))


def station(stretch: Stretch, space: Space) -> tuple[float, float]:
    """Return the centre of a space on the road: its distance, and its share of the width."""
    if not space.corner or not space.corner.slide:
        return stretch.middle, 0
    if space.kind == "inside":
        return stretch.middle, stretch.inward / 2
    return sum(stretch.slides[space.id - space.corner.slide[0]]) / 2, -stretch.inward / 2


def _outline(stretch: Stretch, space: Space) -> list[complex]:
    if space.kind == "shortcut":
        return _bank(stretch, LEFT) + _bank(stretch, RIGHT)[::-1]
    if not space.corner or not space.corner.slide:
        return stretch.line(LEFT) + stretch.line(RIGHT)[::-1]
    if space.kind == "inside":
        # The slide spaces' own points, so that the two sides of the line agree exactly.
        divide = [point for span in stretch.slides for point in stretch.line(0, span)[1:]]
        return stretch.line(stretch.inward) + divide[::-1] + stretch.line(0)[:1]
    span = stretch.slides[space.id - space.corner.slide[0]]
    return stretch.line(0, span) + stretch.line(-stretch.inward, span)[::-1]


def _bank(stretch: Stretch, side: int) -> list[complex]:
    """Return one edge of a shortcut, as far as it is clear of the road."""
    track = stretch.track
    bank = [point + heading_at(track, n) * 1j * side * TRACK for n, point in enumerate(track)]
    middle, reach = len(track) // 2, 1
    while reach < middle and stretch.off_road(bank[middle + reach + 1], 1.5):
        reach += 1
    return bank[middle - reach : middle + reach + 1]


def _pairs(points: list[complex]) -> tuple[Point, ...]:
    return tuple(map(svg.point, points))


def drive(ribbon: Ribbon, a: int, b: int) -> tuple[Point, ...]:
    """Return the line from the centre of one space to the centre of another, both included."""
    first, last = ribbon.road.spaces[a], ribbon.road.spaces[b]
    if first.place > last.place:
        return drive(ribbon, b, a)[::-1]
    leaving, reaching = ribbon.stretches[first.place], ribbon.stretches[last.place]
    if first.place == last.place:
        points = _within(leaving, first, last)
    else:
        points = _half(leaving, first, leaving.length)
        for stretch in ribbon.stretches[first.place + 1 : last.place]:
            points += _glide(stretch, (0, 0), (stretch.length, 0))
        points += _half(reaching, last, 0)[::-1]
    line = _pairs(points)
    return line[:1] + tuple(point for n, point in enumerate(line[1:]) if point != line[n])


def _within(stretch: Stretch, first: Space, last: Space) -> list[complex]:
    if "shortcut" in (first.kind, last.kind):
        return [_half(stretch, space, 0)[0] for space in (first, last)]
    return _glide(stretch, station(stretch, first), station(stretch, last))


def _half(stretch: Stretch, space: Space, end: float) -> list[complex]:
    if space.kind != "shortcut":
        return _glide(stretch, station(stretch, space), (end, 0))
    track = stretch.track if end else stretch.track[::-1]
    joins = stretch.turning[1 if end else 0]
    return track[len(track) // 2 : -2 : 2] + _glide(stretch, (joins, 0), (end, 0))


def _glide(
    stretch: Stretch, first: tuple[float, float], last: tuple[float, float]
) -> list[complex]:
    count = max(1, ceil(abs(last[0] - first[0]) / 12))
    points = []
    for n in range(count + 1):
        distance = first[0] + (last[0] - first[0]) * n / count if n < count else last[0]
        share = first[1] + (last[1] - first[1]) * (n / count) ** 2
        points.append(stretch.across(distance, share))
    return points
