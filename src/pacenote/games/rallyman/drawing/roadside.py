"""What a car hits when it leaves the road: nothing, a fence and bushes, or a wall and worse."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from pacenote.games.rallyman.drawing.canvas import Canvas
from pacenote.games.rallyman.drawing.ribbon import LEFT, RIGHT, TRACK, Stretch
from pacenote.kit import svg
from pacenote.kit.geometry import heading_at
from pacenote.kit.svg import INK, fill, line, polygon, stroke

_BARRIER = 13.0
_MARK_EVERY = 5
_SOFT = {"farmland": "bush", "forest": "bush", "mountain": "bush", "coast": "gorse"}
_HARD = {
    "farmland": ("oak", "rock"),
    "forest": ("pine", "fir", "rock"),
    "mountain": ("rock",),
    "coast": ("rock",),
}


def _damage(side: int, stretch: Stretch) -> int:
    return stretch.space.part.damage[side == RIGHT]


def _runs(canvas: Canvas) -> Iterator[tuple[int, int, list[Stretch]]]:
    """Yield each side, its damage and its places, wherever the damage is the same and not 0."""
    places = canvas.ribbon.stretches[1:-1]
    for side in (LEFT, RIGHT):
        for damage, run in groupby(places, partial(_damage, side)):
            if damage:
                yield side, damage, list(run)


def _verge(stretch: Stretch, side: int, gap: float) -> list[complex]:
    """Return a line beside the road, which goes round the far side of a shortcut."""
    track = stretch.track
    if not track or side != stretch.inward:
        return stretch.side(side, gap)
    beyond = (p + heading_at(track, n) * 1j * side * (TRACK + gap - 5) for n, p in enumerate(track))
    clear = [point for point in beyond if stretch.off_road(point, gap - 1)]
    return clear or [track[len(track) // 2] + heading_at(track, len(track) // 2) * 1j * side * 24]


def barriers(canvas: Canvas) -> str:
    lines: dict[int, str] = defaultdict(str)
    for side, damage, run in _runs(canvas):
        points: list[complex] = []
        for each in run:
            verge = _verge(each, side, _BARRIER)
            if points and abs(verge[0] - points[-1]) > 30:
                lines[damage] += line(points)
                points = []
            points += verge
        lines[damage] += line(points)
    fence, wall = lines[1], lines[2]
    return svg.layers(
        stroke(fence, "#7a5230", 1.8),
        stroke(fence, "#5c3b1e", 4.4, stroke_dasharray="3 10"),
        stroke(wall, "#55545a", 7.6, stroke_linecap="round", stroke_linejoin="round"),
        stroke(wall, "#bdb8ae", 5, stroke_dasharray="8 1.4 5 1.4 10 1.4"),
    )


def damage_marks(canvas: Canvas) -> str:
    marks = []
    for side, damage, run in _runs(canvas):
        count = -(-len(run) // _MARK_EVERY)
        for n in range(count):
            verge = _verge(run[len(run) * (2 * n + 1) // (2 * count)], side, _BARRIER + 3)
            point = verge[len(verge) // 2]
            canvas.take(point, 9)
            marks.append(damage_mark(damage, point))
    return "".join(marks)


def damage_mark(damage: int, centre: complex) -> str:
    """Draw a pale diamond for 1 and a dark burst for 2, unlike any note's plate."""
    if damage == 1:
        diamond = polygon(centre + 8.5 * 1j**n for n in range(4))
        plate = fill(diamond, "#fff3d1", stroke="#5c3b1e", stroke_width=1.2)
        return plate + svg.text("1", centre, 10, INK)
    burst = svg.star(centre, 10.5, 7.4, 8, turn=90)
    return fill(burst, "#7d1d17", stroke="#fff", stroke_width=1) + svg.text("2", centre, 10, "#fff")


def _sparseness(canvas: Canvas) -> int:
    """A road of hundreds of corners gets ornaments at only some places, to stay light."""
    return 1 + len(canvas.ribbon.road.spaces) // 1500


def obstacles(canvas: Canvas) -> str:
    stamps = []
    for side, damage, run in _runs(canvas):
        for each in run[:: _sparseness(canvas)]:
            land = canvas.land(each)
            for share in (0.17, 0.5, 0.83) if each.space.corner else (0.25, 0.75):
                distance = each.length * share + canvas.between(-8, 8)
                name = canvas.pick(_HARD[land.scenery]) if damage == 2 else _SOFT[land.scenery]
                gap = canvas.between(23, 28) + 5 * (damage - 1)
                point, size = each.beside(max(0, distance), side, gap), canvas.between(0.7, 1.05)
                wanted = canvas.rng.random() < 0.45 + 0.25 * damage
                if wanted and canvas.claim(point, 5 + 3 * damage):
                    stamps.append(canvas.stamp(name, land.snowy, point, size))
    return "".join(stamps)


def spectators(canvas: Canvas) -> str:
    """People gather round the slow corners and the bumps, and at both ends."""
    start = canvas.ribbon.stretches[0]
    stamps = [
        canvas.stamp("van", canvas.land(start).snowy, point, start.heading)
        for distance in (10, 62)
        if canvas.claim(point := start.beside(distance, LEFT, 42), 24)
    ]
    for each in canvas.ribbon.stretches[:: _sparseness(canvas)]:
        space = each.space
        if space.kind == "straight" or (space.corner and space.corner.inside_note > 2):
            continue
        for side in (-each.inward,) if space.corner else (LEFT, RIGHT):
            for offset in (-36, -12, 12, 36):
                distance = min(each.length, max(0, each.middle + offset))
                point, ahead = each.beside(distance, side, 34), each.ahead(distance)
                if canvas.rng.random() < 0.85 and canvas.claim(point, 13):
                    name = canvas.pick(("fans", "crowd"))
                    stamps.append(canvas.stamp(name, False, point, ahead * side))
    return "".join(stamps)
