"""Writes SVG elements, briefly."""

from cmath import phase
from collections.abc import Iterable, Sequence
from html import escape
from itertools import pairwise
from math import degrees
from unicodedata import combining, east_asian_width

INK = "#23272e"
PAPER = "#f6efdd"
RED = "#d2382c"
YELLOW = "#f8c630"
BASELINE = 0.36
"""How far below the middle of its letters a text stands, in ems."""
FONT = "'Avenir Next','Segoe UI',Roboto,'Helvetica Neue',Arial,sans-serif"


def number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def pair(point: complex) -> str:
    return f"{number(point.real)} {number(point.imag)}"


def tag(name: str, /, *children: str, **attributes: str | float) -> str:
    """An element. In an attribute's name, `_` stands for `-` and is dropped from the end."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_value(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def _value(value: str | float) -> str:
    if isinstance(value, str):
        return escape(value, quote=False).replace('"', "&quot;")
    return f"{value:.2f}".rstrip("0").rstrip(".")


def line(points: Iterable[complex]) -> str:
    """Path data through the points, in relative steps, which are shorter to write."""
    tenths = [complex(round(point.real * 10), round(point.imag * 10)) for point in points]
    if len(tenths) < 2:
        return ""
    steps = " ".join(f"{(b - a).real / 10:g} {(b - a).imag / 10:g}" for a, b in pairwise(tenths))
    return f"M{pair(tenths[0] / 10)}l{steps}".replace(" -", "-")


def polygon(points: Iterable[complex]) -> str:
    return line(points) + "z"


def blob(points: Sequence[complex]) -> str:
    """Path data for a closed shape with its corners rounded off."""
    curves = (
        f"{point.real:.0f} {point.imag:.0f} {pair((point + after) / 2)}"
        for point, after in zip(points, [*points[1:], points[0]], strict=True)
    )
    return f"M{pair((points[-1] + points[0]) / 2)}Q{' '.join(curves)}z"


def fill(data: str, colour: str, **attributes: str | float) -> str:
    return tag("path", d=data, fill=colour, **attributes) if data else ""


def stroke(data: str, colour: str, width: float, **attributes: str | float) -> str:
    return fill(data, "none", stroke=colour, stroke_width=width, **attributes)


def disc(centre: complex, radius: float, colour: str, **attributes: str | float) -> str:
    return tag("circle", cx=centre.real, cy=centre.imag, r=radius, fill=colour, **attributes)


def box(corner: complex, size: complex, colour: str, **attributes: str | float) -> str:
    x, y = corner.real, corner.imag
    return tag("rect", x=x, y=y, width=size.real, height=size.imag, fill=colour, **attributes)


def placed(point: complex, heading: complex = 1) -> str:
    """A transform to a point, which turns and scales as multiplying by `heading` would."""
    transform = f"translate({pair(point)})"
    if angle := round(degrees(phase(heading)), 1):
        transform += f"rotate({number(angle)})"
    if (scale := round(abs(heading), 2)) != 1:
        transform += f"scale({scale})"
    return transform


def text(words: str, centre: complex, size: float, colour: str, **attributes: str | float) -> str:
    """Words centred on a point, inside a `lettering` group."""
    x, y = round(centre.real, 1), round(centre.imag + size * BASELINE, 1)
    return tag("text", escape(words), x=x, y=y, font_size=size, fill=colour, **attributes)


def fitted(words: str, centre: complex, size: float, colour: str) -> str:
    """Text held to `text_width`, so that it fits its sign in whatever font the reader has."""
    width = text_width(words, size)
    return text(words, centre, size, colour, textLength=width, lengthAdjust="spacingAndGlyphs")


def text_width(words: str, size: float) -> float:
    return size * sum(map(_letter_width, words))


def widest(words: str, size: float) -> float:
    """The most that text may take if it is not `fitted`, since the browser chooses the font."""
    return 1.25 * text_width(words, size)


def _letter_width(letter: str) -> float:
    if combining(letter):
        return 0
    if east_asian_width(letter) in "WF" or letter in "MWmw":
        return 0.95
    if letter in " iIjlft.,:;'’!r-":
        return 0.33
    return 0.72 if letter.isupper() else 0.59


def lettering(*children: str) -> str:
    return tag("g", *children, font_family=FONT, font_weight=700, text_anchor="middle")


def document(title: str, size: complex, *children: str) -> str:
    return tag(
        "svg",
        tag("title", escape(title)),
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {pair(size)}",
        role="img",
    )


def pipped_die(face: int) -> str:
    """One face of a die, to stand in a page."""
    places = ("4", "26", "246", "0268", "02468", "023568")[face - 1]
    pips = (disc(complex(10 + n % 3 * 10, 10 + n // 3 * 10), 3.7, INK) for n in map(int, places))
    cube = box(1 + 1j, 38 + 38j, "#fffdf5", rx=7, stroke=INK, stroke_width=1.5)
    return tag(
        "svg", cube, *pips, class_="pipped", viewBox="0 0 40 40", role="img", aria_label=str(face)
    )
