"""The start, the finish, checkpoints, place numbers and the names of corners."""

from collections.abc import Iterator
from math import ceil

from pacenote.core.language import tr_as
from pacenote.games.rallyman.drawing.canvas import Canvas
from pacenote.games.rallyman.drawing.ribbon import LEFT, RIGHT, Stretch
from pacenote.kit import svg
from pacenote.kit.svg import INK, PAPER, RED, YELLOW, box, disc, stroke

_NUMBER_EVERY = 5


def gantries(canvas: Canvas) -> str:
    start, finish = canvas.ribbon.stretches[0], canvas.ribbon.stretches[-1]
    bays = "".join(f"M{x - 8} {y - 10.5}h8v21h-8" for x in (109, 65) for y in (-12.5, 12.5))
    chequers = "".join(
        f"M{6.5 * x} {6.5 * y - 26}h6.5v6.5h-6.5z" for x in range(4) for y in range(x % 2, 8, 2)
    )
    flag = box(-26j, 26 + 52j, "#fff") + svg.fill(chequers, INK)
    return (
        svg.put(start.origin, stroke(bays, "#fff", 1.3), heading=start.heading)
        + svg.put(finish.origin, flag, heading=finish.heading)
        + _gantry(canvas, start, start.length - 9, tr_as("gantry", "START"), "#17804a")
        + _gantry(canvas, finish, 36, tr_as("gantry", "FINISH"), RED)
    )


def _gantry(canvas: Canvas, stretch: Stretch, distance: float, word: str, colour: str) -> str:
    centre, across = stretch.point(distance), stretch.heading * 1j
    for side in (LEFT, RIGHT):
        canvas.take(centre + across * side * 40, 11)
    across *= 1 if across.real >= 0 else -1
    offset = svg.placed(centre + 3 + 4j, across)
    return box(-46 - 8j, 92 + 16j, "#00000045", rx=3, transform=offset) + svg.put(
        centre,
        *(box(complex(x, -11), 10 + 22j, INK, rx=2) for x in (-47, 37)),
        box(-42 - 8j, 84 + 16j, colour, rx=2, stroke="#fff", stroke_width=1.3),
        svg.text(word, 1 + 0j, 12, "#fff", letter_spacing=2),
        heading=across,
    )


def _around(stretch: Stretch, gaps: range) -> Iterator[complex]:
    """Yield points beside a place, nearest first, and outside a corner before inside it."""
    for gap in gaps:
        for side in (-stretch.inward, stretch.inward):
            for share in (0, 0.3, -0.3):
                yield stretch.beside(stretch.middle + share * stretch.length, side, gap)


def checkpoints(canvas: Canvas) -> str:
    art = ""
    for place in canvas.ribbon.road.checkpoints:
        each = canvas.ribbon.stretches[place]
        beam = svg.line([each.beside(5, LEFT, 7), each.beside(5, RIGHT, 7)])
        art += stroke(beam, YELLOW, 5) + stroke(beam, INK, 5, stroke_dasharray="4 5")
        posts = [each.beside(5, side, gap) for gap in (20, 36) for side in (RIGHT, LEFT)]
        art += stopwatch(next((point for point in posts if canvas.claim(point, 13)), posts[0]))
    return art


def stopwatch(centre: complex) -> str:
    return svg.put(
        centre,
        disc(0j, 13, YELLOW, stroke=INK, stroke_width=1.4),
        disc(1.2j, 7, "#fff", stroke=INK, stroke_width=1.6),
        stroke("M0 1.2l3-3.4M0-6v-2.6M-2.4-8.8h4.8", INK, 1.6, stroke_linecap="round"),
    )


def milestones(canvas: Canvas) -> str:
    art = ""
    for each in canvas.ribbon.stretches[_NUMBER_EVERY:-1:_NUMBER_EVERY]:
        for point in _around(each, range(16, 40, 10)):
            if canvas.claim(point, 10):
                art += milestone(each.space.place, point)
                break
    return art


def milestone(place: int, centre: complex) -> str:
    half = max(8, 3 * len(str(place)) + 1)
    stone = f"M{-half} 7V-4a{half} 6 0 0 1 {2 * half} 0V7z"
    return svg.put(
        centre,
        svg.fill(stone, "#fffdf6", stroke="#00000070", stroke_width=0.8),
        svg.fill(f"M{-half}-4a{half} 6 0 0 1 {2 * half} 0z", "#5a6472"),
        svg.text(str(place), 1.5j, 9, INK),
    )


def names(canvas: Canvas) -> str:
    """Draw a name board near each named part. A name that finds no room is left off."""
    art = ""
    places = canvas.ribbon.stretches[1:-1]
    for n, each in enumerate(places):
        name = each.space.part.name
        if name and not (n and places[n - 1].space.part == each.space.part):
            art += _name_board(canvas, each, name)
    return art


def _name_board(canvas: Canvas, stretch: Stretch, name: str) -> str:
    size = 14 if len(name) < 24 else 10
    half = svg.text_width(name, size) / 2 + 9
    count = ceil(half / 12)
    row = [(half - 10) * n / count for n in range(-count, count + 1)]
    anchor = stretch.point(stretch.middle)
    centres = [
        point + shift for point in _around(stretch, range(34, 110, 14)) for shift in row[::count]
    ]
    for centre in sorted(centres, key=lambda c: min(abs(c + x - anchor) for x in row[::count])):
        if all(canvas.shows(centre + x, 14) and canvas.free(centre + x, 14) for x in row):
            for x in row:
                canvas.take(centre + x, 17)
            corner, plate = centre - half - 11j, complex(2 * half, 22)
            return (
                box(corner + 2 + 3j, plate, "#00000040", rx=4)
                + box(corner, plate, PAPER, rx=4, stroke="#5c3b1e", stroke_width=1.3)
                + svg.fitted(name, centre, size, INK)
            )
    return ""
