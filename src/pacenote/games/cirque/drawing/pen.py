"""The board's scale, its paints, and the few strokes that every picture is made of."""

from cmath import rect
from collections.abc import Iterable
from html import escape
from math import radians

from pacenote.kit import svg

SCALE = 20
"""So many board units make an inch."""
MARGIN = 60
"""The frame round the table is so many units wide."""

INK = "#2a1c14"
CREAM = "#f8efd6"
WHITE = "#fffdf5"
CRIMSON = "#8c1c1c"
RED = "#cf3527"
GOLD = "#f2c23e"
BRASS = "#dba637"
COPPER = "#c8683a"
IRON = "#3d4148"
STEEL = "#b4bec6"
WOOD = "#9a6234"
PINE = "#dcb679"
SKIN = "#e9b48c"
GREEN = "#2e7d4a"
SPARK = "#35c6f4"
LIVERY = "currentColor"
SERIF = "Rockwell,Georgia,'Liberation Serif','Times New Roman',serif"


def spot(x: float, y: float) -> complex:
    """Return in board units a place on the table that is given in inches."""
    return complex(MARGIN + SCALE * x, MARGIN + SCALE * y)


def toward(heading: float) -> complex:
    return rect(1, radians(heading - 90))


def clamped(point: complex, near: complex, far: complex) -> complex:
    """Return the nearest point of the box that has these two corners."""
    x, y = min(point.real, far.real), min(point.imag, far.imag)
    return complex(max(x, near.real), max(y, near.imag))


def wire(data: str, colour: str = INK, width: float = 2) -> str:
    return svg.stroke(data, colour, width)


def rod(data: str, colour: str, width: float) -> str:
    """Draw a thick line with an inked edge."""
    return wire(data, INK, width + 2.4) + wire(data, colour, width)


def ball(x: float, y: float, radius: float, colour: str) -> str:
    return svg.disc(complex(x, y), radius, colour)


def oval(x: float, y: float, across: float, along: float, colour: str) -> str:
    return svg.tag("ellipse", cx=x, cy=y, rx=across, ry=along, fill=colour)


def slab(x: float, top: float, width: float, length: float, colour: str, corner: float = 2) -> str:
    """Draw a box centred on `x`."""
    return svg.box(complex(x - width / 2, top), complex(width, length), colour, rx=corner)


def both(*parts: str) -> str:
    """Draw the parts, and their mirror image."""
    return "".join(parts) + svg.tag("g", *parts, transform="scale(-1 1)")


def put(point: complex, *parts: str, turn: float = 0, size: float = 1) -> str:
    return svg.put(point, *parts, heading=rect(size, radians(turn)))


def inked(*parts: str, width: float = 1.3, **attributes: str | float) -> str:
    pen = {"stroke": INK, "stroke_linejoin": "round", "stroke_linecap": "round"}
    return svg.tag("g", *parts, stroke_width=width, **pen, **attributes)


def stamps(points: Iterable[complex], motif: str = "h0") -> str:
    """Return path data that repeats relative strokes at each point: one element, however many."""
    return "".join(f"M{point.real:.0f} {point.imag:.0f}{motif}" for point in points)


def lettering(*parts: str, **attributes: str | float) -> str:
    style = {"font_family": SERIF, "font_weight": "700", "text_anchor": "middle"}
    return svg.tag("g", *parts, **style, **attributes)


def caption(words: str, centre: complex, size: float, colour: str = INK) -> str:
    """Write words that can be read over any ground."""
    edge = {"stroke": CREAM, "stroke_linejoin": "round", "paint_order": "stroke"}
    return lettering(svg.text(words, centre, size, colour), stroke_width=size / 4.5, **edge)


def titled(title: str, *parts: str) -> str:
    return svg.tag("g", svg.tag("title", escape(title)), *parts)
