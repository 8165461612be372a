"""Paints the road itself: its surface, its spaces, its kerbs and its notes."""

from itertools import groupby
from typing import NamedTuple

from pacenote.games.rallyman.drawing.canvas import Canvas
from pacenote.games.rallyman.drawing.ribbon import LEFT, RIGHT, TRACK, WIDE, Ribbon, Stretch
from pacenote.games.rallyman.drawing.spots import station
from pacenote.games.rallyman.road import Space
from pacenote.kit import svg
from pacenote.kit.geometry import heading_at
from pacenote.kit.svg import INK, RED, YELLOW, fill, line, polygon, stroke, tag


class Surface(NamedTuple):
    road: str
    slide: str
    paint: str
    shoulder: str
    rim: str
    wear: str
    track: str


TARMAC = Surface("#565b64", "#72747a", "#f4f1e6", "#d8c9a3", "#00000026", "#4b5059", "#b98a55")
SNOW = Surface("#8fa9c4", "#a9bfd4", "#ffffff", "#ffffff", "#5f83ad66", "#7893b1", "#c2ab90")


def road_art(canvas: Canvas) -> str:
    ribbon = canvas.ribbon
    runs = [
        (SNOW if snowy else TARMAC, list(run))
        for snowy, run in groupby(ribbon.stretches, lambda each: canvas.land(each).snowy)
    ]
    bands = [
        (surface, canvas.define(f"road{n}", "path", d=_band(run)))
        for n, (surface, run) in enumerate(runs)
    ]
    return tag(
        "g",
        *(tag("use", href=band, stroke=each.rim, stroke_width=15) for each, band in bands),
        *(tag("use", href=band, stroke=each.shoulder, stroke_width=11) for each, band in bands),
        *(_track(each, surface) for surface, run in runs for each in run if each.track),
        *(
            tag("use", href=band, fill=each.road, stroke=each.road, stroke_width=3)
            for each, band in bands
        ),
        *(_markings(run, surface) for surface, run in runs),
        _kerbs(ribbon),
        *(_bump(each) for each in ribbon.stretches if each.space.kind == "bump"),
        stroke_linejoin="round",
        fill="none",
    )


def _band(run: list[Stretch]) -> str:
    """Return the outline of a run of places, rounded off where the road ends."""
    first, last = run[0], run[-1]
    cap = [WIDE * 1j ** (n / 6) for n in range(-5, 6)]
    behind = [first.origin - first.heading * point for point in cap]
    beyond = [last.point(last.length) + last.heading * point for point in cap]
    return polygon(
        behind * (first.space.kind == "start")
        + _joined(run, LEFT)
        + beyond * (last.space.kind == "finish")
        + _joined(run, RIGHT)[::-1]
    )


def _joined(run: list[Stretch], share: float) -> list[complex]:
    return run[0].line(share)[:1] + [point for each in run for point in each.line(share)[1:]]


def _track(stretch: Stretch, surface: Surface) -> str:
    track = stretch.track
    ruts = "".join(
        line([point + heading_at(track, n) * offset for n, point in enumerate(track)][::2])
        for offset in (-5.5j, 5.5j)
    )
    return (
        stroke(line(track), "#6b4a26", 2 * TRACK + 3, stroke_opacity=0.45)
        + stroke(line(track), surface.track, 2 * TRACK)
        + stroke(ruts, "#6b4a26", 3, stroke_opacity=0.4, stroke_dasharray="22 4 9 3")
    )


def _markings(run: list[Stretch], surface: Surface) -> str:
    slides = divides = lanes = cuts = ""
    for each in run:
        if each.space.place > 1:
            cuts += line([each.beside(0, LEFT), each.beside(0, RIGHT)])
        if each.slides:
            divide = each.line(0)
            slides += polygon(divide + each.line(-each.inward)[::-1])
            divides += line(divide)
            for first, _ in each.slides[1:]:
                cuts += line([each.across(first, 0), each.beside(first, -each.inward)])
        elif each.space.kind == "straight" and not each.space.part.narrow:
            lanes += line([each.point(21), each.point(39)])
    wear = line(_joined(run, -0.5)) + line(_joined(run, 0.5))
    edges = line(_joined(run, LEFT)) + line(_joined(run, RIGHT))
    return (
        stroke(wear, surface.wear, 9, stroke_opacity=0.55)
        + fill(slides, surface.slide)
        + stroke(lanes, surface.paint, 1.4, stroke_opacity=0.45)
        + stroke(edges, surface.paint, 1.4, stroke_opacity=0.9)
        + stroke(cuts + divides, surface.paint, 1.8)
    )


def _kerbs(ribbon: Ribbon) -> str:
    kerbs = ""
    for each in ribbon.stretches:
        if each.space.corner:
            steps = each.steps(*each.turning)
            kerbs += line(each.beside(distance, -each.inward, 3) for distance in steps)
            inside = [each.beside(distance, each.inward, 3) for distance in steps]
            kerbs += line(_on_the_island(inside, each.track))
    return stroke(kerbs, "#fff", 5.5) + stroke(kerbs, RED, 5.5, stroke_dasharray="8 8")


def _on_the_island(kerb: list[complex], track: list[complex]) -> list[complex]:
    """Return the middle of an inner kerb, up to where a shortcut crosses it."""
    half = len(kerb) // 2
    crossed = [n for n in range(half) if any(abs(kerb[n] - on) < TRACK + 2 for on in track)]
    cut = max(crossed, default=-1) + 1
    return kerb[cut : len(kerb) - cut]


def _bump(stretch: Stretch) -> str:
    half = stretch.halves[1] - 1
    teeth = "".join(
        polygon([complex(x, y - 4), complex(x + 8, y), complex(x, y + 4)])
        for x in (-25, 17)
        for y in ((-18, -6, 6, 18) if half > 20 else (-6, 6))
    )
    return svg.put(
        stretch.point(stretch.middle),
        *(svg.box(complex(-x, -half), complex(x, 2 * half), "#fff", opacity=0.12) for x in (14, 7)),
        *(svg.box(complex(0, -half), complex(x, 2 * half), "#000", opacity=0.13) for x in (14, 7)),
        fill(teeth, YELLOW, stroke=INK, stroke_width=0.5),
        heading=stretch.ahead(stretch.middle),
    )


def notes(ribbon: Ribbon) -> str:
    """Draw every note, upright, on a plate whose shape says what kind of space it is."""
    return "".join(
        _note(ribbon.stretches[space.place], space)
        for space in ribbon.road.spaces
        if space.corner or space.kind == "bump"
    )


def _note(stretch: Stretch, space: Space) -> str:
    part = space.part
    if space.kind == "shortcut":
        centre, note = stretch.track[len(stretch.track) // 2], part.shortcut
    else:
        distance, share = station(stretch, space)
        if space.kind == "inside":
            # Before the apex, so that a car in the corner does not hide it from the next.
            distance -= 34
        centre = stretch.across(distance, share)
        note = part.slide if space.kind == "slide" else part.inside or part.bump
    return note_plate(space.kind, centre, note or 0, class_="note", data_space=space.id)


def note_plate(kind: str, centre: complex, note: int, **attributes: str | float) -> str:
    colour = INK
    if kind == "inside":
        plate = svg.disc(centre, 11.5, "#fff", stroke=RED, stroke_width=3)
    elif kind == "slide":
        plate, colour = svg.disc(centre, 10, "#1d5fb8", stroke="#fff", stroke_width=1.3), "#fff"
    elif kind == "shortcut":
        corner, colour = centre - 10 - 10j, "#fff"
        plate = svg.box(corner, 20 + 20j, "#5d3a17", rx=3, stroke="#f6e3c0", stroke_width=1.3)
    else:
        triangle = polygon(centre + point for point in (-17j, 14.5 + 9j, -14.5 + 9j))
        plate = fill(triangle, YELLOW, stroke=INK, stroke_width=1.4, stroke_linejoin="round")
    return plate + svg.text(str(note), centre, 16 if kind == "inside" else 15, colour, **attributes)
