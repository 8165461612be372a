"""The ground, the trail and the terrain. An edge and a sign tell each kind, whatever its look."""

from itertools import pairwise
from random import Random

import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry
from shapely.ops import polylabel

from pacenote.core.language import (
    tr,
    tr_as,
)
from pacenote.games.cirque.course import Circuit, Ground
from pacenote.games.cirque.drawing import pen, shapes
from pacenote.games.cirque.drawing.looks import LOOKS, Patch
from pacenote.games.cirque.drawing.pen import CREAM, GOLD, INK, RED, WHITE, spot, stamps, wire
from pacenote.games.cirque.drawing.shapes import area_data
from pacenote.games.cirque.drawing.themes import COUNTRIES
from pacenote.games.cirque.words import shown
from pacenote.kit import svg

NAME_SIZE = 15
SIGNS: dict[Ground, str] = {
    "rough": pen.slab(0, -9, 22, 18, CREAM, 3)
    + wire("M-7-1q3.5-6 7-1t7-2M-7 5q3.5-6 7-1t7-2", INK, 1.8),
    "treacherous": svg.fill("M0-12l12 21h-24z", GOLD) + wire("M0-4v5m0 4.5v0", INK, 2.6),
    "impassable": pen.ball(0, 0, 10, RED) + wire("M-5 0h10", WHITE, 4),
}


def table_top(circuit: Circuit) -> BaseGeometry:
    return shapes.rectangle(spot(0, 0), spot(circuit.width, circuit.depth))


def patches(circuit: Circuit) -> list[Patch]:
    found = []
    cover: BaseGeometry = shapely.Polygon()
    for number, area in reversed(list(enumerate(circuit.terrain))):
        shape = shapely.make_valid(shapes.polygon([spot(*point) for point in area.outline]))
        rng = Random(f"{circuit.name} {number}")
        found.append(Patch(area, shape, shape - cover, circuit.theme, rng))
        cover |= shape
    return found[::-1]


def trail_data(circuit: Circuit) -> str:
    """Return path data for a curve through the middle of each gate, kept on the table."""
    near, far = spot(2, 2), spot(circuit.width - 2, circuit.depth - 2)

    def held(p: complex) -> str:
        return svg.pair(pen.clamped(p, near, far))

    data = f"M{held(spot(*circuit.start.at))}"
    for a, b in pairwise((circuit.start, *circuit.lap)):
        start, end = spot(*a.at), spot(*b.at)
        pull = abs(end - start) * 0.36
        leaving, arriving = pull * pen.toward(a.heading), pull * pen.toward(b.heading)
        data += f"C{held(start + leaving)} {held(end - arriving)} {held(end)}"
    return data


def ground(circuit: Circuit) -> str:
    country, top, rng = COUNTRIES[circuit.theme], table_top(circuit), Random(circuit.name)
    mottles = "".join(
        svg.blob([centre + pen.toward(n * 51) * rng.uniform(25, 85) for n in range(7)])
        for centre in shapes.scatter(shapes.inset(top, 50), 165, rng)
    )
    tufts = stamps(
        shapes.scatter(shapes.inset(top, 10), 85, rng),
        "m-4 0l-2-5m6 5v-7m4 7l2-5" if circuit.theme != "desert" else "m-9 0q5-4 9 0t9 0",
    )
    grit = stamps(shapes.scatter(shapes.inset(top, 10), 75, rng), "h0m7 4h0")
    trail = trail_data(circuit)
    return (
        svg.fill(area_data(top), country.ground)
        + svg.fill(mottles, country.mottle, opacity=0.6)
        + svg.stroke(tufts, country.scrub[0], 1.3, opacity=0.3)
        + "".join(svg.stroke(trail, country.trail, width, opacity=0.35) for width in (150, 124, 92))
        + svg.stroke(grit, country.mud[0], 2.2, opacity=0.25)
        + svg.stroke(trail, country.mud[0], 3, opacity=0.35, stroke_dasharray="1 15")
    )


def edge(data: str, kind: Ground) -> str:
    match kind:
        case "impassable":
            return wire(data, INK, 3.5)
        case "treacherous":
            bars = svg.stroke(data, GOLD, 3.4, stroke_dasharray="7 7", stroke_linecap="butt")
            return wire(data, INK, 5) + bars
        case "rough":
            return svg.stroke(data, INK, 3, stroke_dasharray="0 7")
        case "clear":
            return ""


def flat(patch: Patch) -> str:
    bare = patch.area.kind == "clear" and patch.area.look == "plain"
    colour = COUNTRIES[patch.theme].ground if bare else patch.shades[1]
    return svg.fill(area_data(patch.shape), colour, class_=patch.area.kind)


def painted(patch: Patch) -> str:
    area = patch.area
    kind = {
        "rough": tr_as("ground", "rough"),
        "treacherous": tr_as("ground", "treacherous"),
        "impassable": tr_as("ground", "impassable"),
        "clear": tr_as("ground", "clear"),
    }[area.kind]
    kind = tr("{ground}, and tall", ground=kind) if area.tall else kind
    shadow = area_data(translate(patch.shape, 9, 11)) if area.tall else ""
    return pen.titled(
        tr("{name}: {ground}", name=shown(area.name), ground=kind)
        if area.name
        else kind.capitalize(),
        svg.fill(shadow, "#000", opacity=0.28),
        flat(patch),
        "" if patch.seen.is_empty else LOOKS[area.look](patch),
        edge(area_data(patch.shape), area.kind),
    )


def signpost(patch: Patch, taken: BaseGeometry) -> str:
    """Draw the sign of its kind, clear of what is `taken`, with its name if there is room."""
    free = max(shapes.pieces(patch.seen - taken), key=lambda piece: piece.area, default=None)
    if free is None or patch.area.kind == "clear" or patch.area.look == "statues":
        return ""
    at = shapes.corners(polylabel(free, 2))[0]
    if patch.area.look == "pyramid":
        at += 1j * (free.bounds[3] - at.imag) * 0.6
    words = shown(patch.area.name).removeprefix("The ")
    half = svg.text_width(words, NAME_SIZE) * 0.42
    fits = patch.seen.buffer(12).contains(shapes.rectangle(at - half + 4j, at + half + 16j))
    sign = pen.inked(SIGNS[patch.area.kind])
    if words and fits:
        return pen.put(at - 10j, sign) + pen.caption(words, at + 11j, NAME_SIZE)
    return pen.put(at, sign)
