"""A hazard lies on the dirt, and a plate beside it gives its name and both effects."""

from cmath import rect
from dataclasses import dataclass
from math import tau
from random import Random
from textwrap import wrap

from pacenote.games.grandprix.course import Hazard
from pacenote.games.grandprix.drawing.oval import HALF_WIDTH, Oval
from pacenote.games.grandprix.drawing.palette import CHALK, GOLD, NAVY, SHADE, SPEED_COLOURS
from pacenote.games.grandprix.effects import SPEEDS, Effect, Speed
from pacenote.kit import svg

_WIDTH = 92
_ROW = 20
_LINE = 13


@dataclass(frozen=True)
class Plate:
    """This is an upright sign, clear of the wall."""

    centre: complex
    size: complex
    foot: complex
    lines: tuple[str, ...] = ()


def plate_beside(
    oval: Oval, distance: float, side: int, size: complex, lines: tuple[str, ...] = ()
) -> Plate:
    outward = oval.heading(distance) * 1j * side
    reach = (abs(outward.real) * size.real + abs(outward.imag) * size.imag) / 2
    foot = oval.at(distance, side * (HALF_WIDTH - 2))
    return Plate(foot + outward * (reach + 23), size, foot, lines)


def plate_for(oval: Oval, hazard: Hazard) -> Plate:
    tries = (wrap(hazard.label, width) for width in (12, 16, 22, 40))
    lines = tuple(next(lines for lines in tries if len(lines) <= 3))
    size = complex(_WIDTH, 2 * _ROW + 10 + _LINE * len(lines))
    space = hazard.space
    return plate_beside(oval, oval.middle(space), oval.marker_side(space), size, lines)


def squeezed(words: str, centre: complex, size: float, colour: str, room: float) -> str:
    """Draw text that fits its room in any font, and is stretched only if it is nearly full."""
    width = svg.text_width(words, size)
    if width < room * 0.85:
        return svg.text(words, centre, size, colour)
    return svg.fitted(words, centre, size, colour, min(width * 0.95, room))


def signboard(plate: Plate, colour: str) -> str:
    corner = plate.centre - plate.size / 2
    return svg.layers(
        svg.stroke(svg.line([plate.foot, plate.centre]), colour, 4),
        svg.disc(plate.foot, 6, GOLD, stroke=colour, stroke_width=2.5),
        svg.box(corner + 2 + 4j, plate.size, SHADE, rx=6, opacity=0.3),
        svg.box(corner, plate.size, colour, rx=6),
    )


def marker(plate: Plate, hazard: Hazard) -> str:
    top = plate.centre - plate.size.imag / 2 * 1j
    name = (
        squeezed(words, top + (10.5 + _LINE * row) * 1j, 13, CHALK, _WIDTH - 8)
        for row, words in enumerate(plate.lines)
    )
    first_row = top + (8 + _LINE * len(plate.lines)) * 1j
    rows = (
        _effect_row(first_row + row * _ROW * 1j, speed, hazard.effect(speed))
        for row, speed in enumerate(SPEEDS)
    )
    return signboard(plate, NAVY) + svg.lettering(*name, *rows)


def _effect_row(top: complex, speed: Speed, effect: Effect) -> str:
    left, middle = top - _WIDTH / 2 + 2, _ROW / 2 * 1j - 0.5j
    clear = effect.kind == "clear"
    return svg.layers(
        svg.box(left, complex(_WIDTH - 4, _ROW - 1), CHALK if clear else "#ffd968", rx=3),
        svg.box(left, complex(19, _ROW - 1), SPEED_COLOURS[speed], rx=3),
        svg.text(speed[0].upper(), left + 9.5 + middle, 14, "#fff"),
        squeezed(effect.label, left + 53.5 + middle, 14, "#5d6470" if clear else NAVY, 63),
    )


def ground(oval: Oval, hazard: Hazard, chance: Random) -> str:
    """A ramp punishes only the slow. Otherwise the effect at High Speed picks the picture."""
    high, controlled = (hazard.effect(speed) for speed in SPEEDS)
    if high.kind == "clear" and controlled.kind != "clear":
        art = _ramp()
    else:
        art = {"stop": _water, "wear": _stones}.get(high.kind, _ruts)(chance)
    middle = oval.middle(hazard.space)
    tint = svg.fill(svg.polygon(oval.outline(hazard.space)), "#4a230d", opacity=0.22)
    return tint + svg.put(oval.at(middle, 8), art, heading=oval.heading(middle))


def _patch(chance: Random, size: complex) -> list[complex]:
    spokes = (rect(chance.uniform(0.78, 1.1), tau * step / 11) for step in range(11))
    return [complex(spoke.real * size.real, spoke.imag * size.imag) for spoke in spokes]


def _water(chance: Random) -> str:
    shore = _patch(chance, 41 + 47j)
    return svg.layers(
        svg.fill(svg.blob(shore), "#5b3720"),
        svg.fill(svg.blob([point * 0.82 for point in shore]), "#5f93a0"),
        svg.fill(svg.blob([point * 0.52 for point in shore]), "#77adb8"),
        svg.stroke("M-16-14q6-4 12 0t12 0M-8 12q6-4 12 0t12 0", "#d9f0ee", 2, opacity=0.8),
    )


def _stones(chance: Random) -> str:
    stones = ""
    for column in (-26, 0, 26):
        for row in (-26, -5, 16, 36):
            centre = complex(column + chance.uniform(-7, 7), row + chance.uniform(-6, 6))
            size = complex(chance.uniform(5, 10), chance.uniform(4, 8))
            stones += svg.polygon(centre + point for point in _patch(chance, size)[::2])
    shadow = svg.fill(stones, SHADE, opacity=0.35, transform="translate(1.5 2)")
    return shadow + svg.fill(stones, "#c8b8a0", stroke="#77624b", stroke_width=1)


def _ruts(chance: Random) -> str:
    ruts = "".join(
        f"M-35 {row + chance.randint(-2, 2)}q17 {chance.choice((-12, -8, 9))} 35 0t35 0"
        for row in (-26, -10, 6, 22, 38)
    )
    return svg.tag(
        "g",
        svg.stroke(ruts, "#dba46c", 5, transform="translate(0 3)", opacity=0.8),
        svg.stroke(ruts, "#552b13", 4.5),
        stroke_linecap="round",
    )


def _ramp() -> str:
    planks = "".join(f"M{x} -32v76" for x in range(-24, 28, 10))
    return svg.layers(
        svg.box(26 - 32j, 13 + 76j, SHADE, opacity=0.45),
        svg.box(-34 - 32j, 62 + 76j, "#dcb377", stroke="#6d4826", stroke_width=2),
        svg.stroke(planks, "#a67c47", 1.2),
        svg.stroke("M-22-14l15 20-15 20M-2-14l15 20-15 20", SPEED_COLOURS["high"], 6),
    )
