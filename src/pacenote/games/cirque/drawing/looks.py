"""What stands or grows on a piece of terrain. All of it keeps within the outline."""

from cmath import phase
from collections.abc import Callable
from itertools import pairwise
from math import degrees
from random import Random
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from pacenote.games.cirque.course import Area, Look, Theme
from pacenote.games.cirque.drawing import pen, shapes
from pacenote.games.cirque.drawing.pen import INK, stamps, wire
from pacenote.games.cirque.drawing.shapes import area_data, inset, line_data
from pacenote.games.cirque.drawing.themes import COUNTRIES, Shades
from pacenote.kit import svg

_BOULDERS = ("m-9 3l2-8l8-3l8 5l-1 8l-9 3z", "m-6 2l3-7l7 1l2 6l-6 4z")
_FRONDS = "".join(
    f"q{svg.pair(pen.toward(n - 22) * 12)} {svg.pair(pen.toward(n) * 18)}"
    f"m{svg.pair(pen.toward(n) * -18)}"
    for n in range(10, 360, 51)
)


class Patch(NamedTuple):
    area: Area
    shape: BaseGeometry
    seen: BaseGeometry
    """This is the part that nothing later covers."""
    theme: Theme
    rng: Random

    @property
    def shades(self) -> Shades:
        return COUNTRIES[self.theme].shades(self.area.look)

    def scatter(self, step: float, clear: float) -> list[complex]:
        return shapes.scatter(inset(self.seen, clear), step, self.rng)

    def strewn(self, step: float, clear: float, motif: str = "h0") -> str:
        """Return path data that repeats a motif all over it, `clear` of its edge."""
        return stamps(self.scatter(step, clear), motif)


def _plain(patch: Patch) -> str:
    motif = {
        "rough": "m-6 4l3-8m3 8v-10m3 10l3-8",
        "treacherous": "m-9 3l5-6l4 6l5-6l4 6",
        "impassable": "m-7-7l14 14m0-14l-14 14",
    }.get(patch.area.kind)
    return wire(patch.strewn(26, 10, motif), patch.shades[0], 2) if motif else ""


def _palms(points: list[complex], shades: Shades) -> str:
    fronds = stamps(points, _FRONDS)
    return (
        wire(fronds, shades[0], 6.5)
        + wire(fronds, shades[2], 3.5)
        + wire(stamps(points), pen.WOOD, 6)
    )


def _trees(patch: Patch) -> str:
    dark, middle, light = patch.shades
    if patch.theme == "desert":
        palms = shapes.along_edge(inset(patch.seen, 18), 34) + patch.scatter(40, 44)
        return _palms(palms, patch.shades)
    close = patch.area.kind == "impassable"
    if close:
        crowns = shapes.along_edge(inset(patch.seen, 17), 27) + patch.scatter(30, 36)
    else:
        crowns = patch.scatter(52, 18)
    patch.rng.shuffle(crowns)
    parts = [svg.fill(area_data(patch.shape), dark)] if close else []
    for layer in range(3):
        some = crowns[layer::3]
        glints = stamps((p - 5 - 5j for p in some), "h0m7-2h0m-7 9h0")
        parts += [
            wire(stamps(some), dark, 37),
            wire(stamps(p - 1 - 1j for p in some), middle, 32),
            svg.stroke(glints, light, 12, opacity=0.3 + layer * 0.25),
        ]
    if patch.theme == "jungle":
        parts += [
            _palms(patch.scatter(95, 22), (dark, middle, "#9bd162")),
            wire(patch.strewn(70, 12, "h0m6 3h0m-7 4h0"), "#f58aa5", 4),
        ]
    return "".join(parts)


def _water(patch: Patch) -> str:
    dark, _, light = patch.shades
    deeps = (
        svg.fill(area_data(inset(patch.shape, depth)), dark, opacity=0.25) for depth in (12, 34)
    )
    shore = svg.stroke(area_data(inset(patch.shape, 5)), light, 3, opacity=0.6)
    ripples = wire(patch.strewn(42, 18, "m-10 0q5-5 10 0q5 5 10 0"), light, 1.6)
    shallow = patch.area.kind != "impassable"
    lilies = patch.strewn(60, 14, "l6-3a7 7 0 1 0 0 6z") if shallow else ""
    return "".join(deeps) + shore + ripples + svg.fill(lilies, "#8fcb62")


def _rocks(patch: Patch) -> str:
    dark, middle, light = patch.shades
    if patch.area.kind != "impassable":
        points = patch.scatter(21, 11)
        data = stamps(points[::2], _BOULDERS[0]) + stamps(points[1::2], _BOULDERS[1])
        return svg.fill(data, light, stroke=dark, stroke_width=1.6)
    parts = []
    for depth, glow in ((13, 0.35), (32, 0.65), (56, 1)):
        for piece in shapes.pieces(inset(patch.shape, depth)):
            edge, jitter = shapes.along_edge(piece, 19), patch.rng.uniform
            ledge = [p + complex(jitter(-4, 4), jitter(-4, 4)) for p in edge]
            if len(ledge) > 3:
                top = svg.polygon(p - 2 - 2j for p in ledge)
                parts += [
                    svg.fill(svg.polygon(p + 3 + 4j for p in ledge), dark, opacity=0.7),
                    svg.fill(top, middle, stroke=dark),
                    svg.fill(top, light, opacity=glow),
                ]
    cracks = svg.stroke(patch.strewn(52, 20, "m-8-3l6 4l4-3l7 5"), dark, 1.2, opacity=0.6)
    return "".join(parts) + cracks


def _scrub(patch: Patch) -> str:
    dark, _, light = patch.shades
    plants = patch.strewn(27, 12, COUNTRIES[patch.theme].plant)
    width = 4.5 if patch.theme == "west" else 2
    return wire(patch.strewn(22, 7), light, 5) + wire(plants, dark, width)


def _mud(patch: Patch) -> str:
    dark, _, light = patch.shades
    pools = patch.strewn(34, 14, "m-11 0a11 6 0 1 0 22 0a11 6 0 1 0-22 0")
    jungle = patch.theme == "jungle"
    reeds = patch.strewn(38, 11, "m-4 6l-2-10m6 10v-14m4 14l2-10") if jungle else ""
    bubbles = wire(patch.strewn(25, 7), dark, 3)
    return (
        bubbles
        + svg.fill(pools, dark, stroke=light, stroke_width=2.5, fill_opacity=0.65)
        + wire(reeds, "#d5e08a", 1.8)
    )


def _sand(patch: Patch) -> str:
    dark, _, light = patch.shades
    crests = patch.scatter(40, 19)
    return (
        wire(patch.strewn(19, 6), dark, 1.6)
        + svg.fill(stamps(crests, "m-18 5q16-22 36 0q-18-9-36 0"), light)
        + svg.fill(stamps(crests, "m-18 5q18-13 36 0q-18-4-36 0"), dark)
    )


def _bridge(patch: Patch) -> str:
    axis = shapes.axis(patch.shape)
    planks = wire(line_data(axis.rungs(11) & patch.shape), patch.shades[0], 1.3)
    side = axis.breadth / 2 - 3
    rails = "".join(line_data(axis.rail(y) & patch.shape) for y in (-side, side))
    posts = svg.stroke(rails, INK, 10, stroke_dasharray="0 36")
    return planks + pen.rod(rails, pen.WOOD, 4) + posts


def _road(patch: Patch) -> str:
    axis = shapes.axis(patch.shape)
    ruts = (axis.rail(axis.breadth * y) for y in (-0.3, -0.14, 0.14, 0.3))
    data = "".join(line_data(rut & patch.shape) for rut in ruts)
    return svg.stroke(data, patch.shades[0], 2.5, opacity=0.4, stroke_dasharray="46 9 20 12")


def _buildings(patch: Patch) -> str:
    axis = shapes.axis(patch.shape)
    columns, rows = (min(max(round(side / 80), 1), 8) for side in (axis.length, axis.breadth))
    long, wide = axis.length / columns, axis.breadth / rows
    parts = []
    for n in range(columns * rows):
        x, y = n % columns * long - axis.length / 2, n // columns * wide - axis.breadth / 2
        roof = axis.strip(x, x + long, y, y + wide) & patch.shape
        roofs = COUNTRIES[patch.theme].roofs
        parts.append(svg.fill(area_data(roof), roofs[n % len(roofs)], stroke=INK, stroke_width=2.5))
        if (room := inset(roof, 22)).is_empty:
            continue
        top = shapes.corners(room.representative_point())[0]
        if patch.theme == "desert":
            dome = (
                pen.ball(0, 0, 17, roofs[(n + 2) % len(roofs)])
                + wire("M-11-2a11 11 0 0 1 9-9", pen.WHITE)
                + pen.ball(0, 0, 2.5, pen.GOLD)
            )
            parts += [wire(area_data(inset(roof, 6)), pen.WOOD, 1), pen.put(top, pen.inked(dome))]
        else:
            slope = axis.strip(x, x + long / 2, y, y + wide) & patch.shape
            boards = line_data(shapes.axis(roof).rungs(9) & roof)
            parts += [
                svg.stroke(boards, INK, 0.8, opacity=0.35),
                svg.fill(area_data(slope), "#0004", stroke=INK),
                pen.inked(pen.slab(top.real + 12, top.imag - 18, 10, 10, pen.IRON, 0)),
            ]
    return "".join(parts)


def _pyramid(patch: Patch) -> str:
    dark, middle, light = patch.shades
    apex = shapes.corners(patch.shape.representative_point())[0]
    rim = shapes.corners(patch.shape.convex_hull)
    parts = []
    for a, b in pairwise(rim):
        facing = ((a + b) / 2 - apex) * (2 - 1.2j)
        sun = -facing.real / abs(facing)
        face = shapely.make_valid(shapes.polygon([a, b, apex])) & patch.shape
        shade = light if sun > 0 else dark
        parts.append(svg.fill(area_data(face), shade, fill_opacity=abs(sun), stroke=dark))
    reach = patch.shape.boundary.distance(shapely.Point(apex.real, apex.imag))
    steps = "".join(area_data(inset(patch.shape, reach * n / 9)) for n in range(1, 8))
    summit = inset(patch.shape, reach * (0.85 if patch.theme == "desert" else 0.66))
    cap = svg.fill(area_data(summit), pen.GOLD if patch.theme == "desert" else middle, stroke=INK)
    return "".join(parts) + svg.stroke(steps, INK, 1, opacity=0.35) + cap


def _ruins(patch: Patch) -> str:
    dark, _, light = patch.shades
    points = patch.scatter(31, 17)
    fallen = stamps(points[::3], "m-14 1l24-11l5 11l-24 11zm9-4l5 11m3-15l5 11")
    drums = stamps(
        points[1::3], "m-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0m5 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0"
    )
    rubble = stamps(points[2::3], _BOULDERS[1])
    return svg.fill(fallen + drums + rubble, light, stroke=dark, stroke_width=1.5)


def _statues(patch: Patch) -> str:
    light = patch.shades[2]
    sphinx = pen.inked(
        pen.both(pen.slab(7, -25, 6, 22, light, 3), pen.oval(9, 15, 5, 9, light)),
        pen.oval(0, 7, 9, 17, light),
        svg.fill("M-13 0l5-15h16l5 15q-13 6-26 0z", pen.GOLD),
        wire("M-10-8h20M-11-3h22", "#24467a", 2),
        pen.oval(0, -13, 5, 6, light),
    )
    axis = shapes.axis(patch.shape)
    count = min(max(int(axis.length / 38), 1), 40)
    room = inset(patch.seen, 16)
    row = (axis.at(axis.length * ((n + 0.5) / count - 0.5), 0) for n in range(count))
    turn, size = degrees(phase(axis.along)), min(axis.breadth / 56, 1.2)
    return "".join(
        pen.put(p, sphinx, turn=turn, size=size)
        for p in row
        if shapely.contains_xy(room, p.real, p.imag)
    )


LOOKS: dict[Look, Callable[[Patch], str]] = {
    "plain": _plain,
    "trees": _trees,
    "water": _water,
    "rocks": _rocks,
    "buildings": _buildings,
    "scrub": _scrub,
    "mud": _mud,
    "sand": _sand,
    "bridge": _bridge,
    "road": _road,
    "ruins": _ruins,
    "pyramid": _pyramid,
    "statues": _statues,
}
