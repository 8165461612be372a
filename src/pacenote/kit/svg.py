"""Writing SVG elements, briefly. A place, a size or a heading is a complex number."""

from cmath import phase, rect
from collections.abc import Iterable, Sequence
from html import escape
from itertools import pairwise
from math import degrees, radians
from unicodedata import combining, east_asian_width

from pacenote.core.language import tr_as

INK = "#23272e"
PAPER = "#f6efdd"
RED = "#d2382c"
YELLOW = "#f8c630"
BASELINE = 0.36
"""A text stands so many ems below the middle of its letters."""
FONT = "'Avenir Next','Segoe UI',Roboto,'Helvetica Neue',Arial,sans-serif"
LIVERIES = (
    ("#cf2a20", "#fff"),
    ("#1a68cc", "#fff"),
    ("#fcc419", "#1f1b17"),
    ("#108048", "#fff"),
    ("#7b3fb5", "#fff"),
    ("#ff9238", "#1f1b17"),
    ("#23272e", "#fff"),
    ("#f7a1c9", "#1f1b17"),
)
"""These are each seat's colour and ink, as `base.css` has them, unless a game has its own."""


def number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def pair(point: complex) -> str:
    return f"{number(point.real)} {number(point.imag)}"


def point(place: complex) -> tuple[float, float]:
    """Return a place as the browser takes it, in a beat, a trace or a scene's focus."""
    return round(place.real, 1), round(place.imag, 1)


def tag(name: str, /, *children: str, **attributes: str | float) -> str:
    """Write an element. In an attribute's name, `_` stands for `-` and is dropped from the end."""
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
    """Return path data through the points, in relative steps, which are shorter to write."""
    tenths = [complex(round(point.real * 10), round(point.imag * 10)) for point in points]
    if len(tenths) < 2:
        return ""
    steps = " ".join(f"{(b - a).real / 10:g} {(b - a).imag / 10:g}" for a, b in pairwise(tenths))
    return f"M{pair(tenths[0] / 10)}l{steps}".replace(" -", "-")


def polygon(points: Iterable[complex]) -> str:
    return line(points) + "z"


def star(centre: complex, outer: float, inner: float, points: int, turn: float = 0) -> str:
    """Return path data for a star, whose first point is `turn` degrees clockwise from the top."""
    return polygon(
        centre + rect(inner if n % 2 else outer, radians(turn + 180 * n / points - 90))
        for n in range(2 * points)
    )


def blob(points: Sequence[complex]) -> str:
    """Return path data for a closed shape with its corners rounded off."""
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
    """Return a transform to a point, which turns and scales as multiplying by `heading` would."""
    transform = f"translate({pair(point)})"
    if angle := round(degrees(phase(heading)), 1):
        transform += f"rotate({number(angle)})"
    if (scale := round(abs(heading), 2)) != 1:
        transform += f"scale({scale})"
    return transform


def layers(*parts: str) -> str:
    """Paint each part over the ones before it."""
    return "".join(parts)


def rounded(*children: str) -> str:
    """Give every stroke within round ends and corners."""
    return tag("g", *children, stroke_linecap="round", stroke_linejoin="round")


def put(place: complex, *children: str, heading: complex = 1, **attributes: str | float) -> str:
    """Move what is drawn about the origin to a place, turned and scaled as by `placed`."""
    return tag("g", *children, **attributes, transform=placed(place, heading))


def text(words: str, centre: complex, size: float, colour: str, **attributes: str | float) -> str:
    """Centre words on a point, inside a `lettering` group."""
    x, y = round(centre.real, 1), round(centre.imag + size * BASELINE, 1)
    return tag("text", escape(words), x=x, y=y, font_size=size, fill=colour, **attributes)


def fitted(words: str, centre: complex, size: float, colour: str, width: float = 0) -> str:
    """Hold text to a width, or else to `text_width`, so that it fits its sign in any font."""
    width = width or text_width(words, size)
    return text(words, centre, size, colour, textLength=width, lengthAdjust="spacingAndGlyphs")


def plate(
    words: str,
    centre: complex,
    size: float,
    margin: complex,
    ink: str,
    ground: str,
    **edge: str | float,
) -> str:
    """Letter words on a sign that is `margin` wider and taller."""
    extent = complex(text_width(words, size), size) + margin
    sign = box(centre - extent / 2, extent, ground, **edge)
    return sign + lettering(fitted(words, centre, size, ink))


def size_to_fit(words: str, room: float, most: float) -> float:
    """Return the largest size of letters, up to `most`, at which the words fit in their room."""
    return min(most, room / max(text_width(words, 1), 1))


def text_width(words: str, size: float) -> float:
    return size * sum(map(_letter_width, words))


def widest(words: str, size: float) -> float:
    """Return the most that text may take unless `fitted`, since the browser chooses the font."""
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


def view(corner: complex, size: complex, *children: str, **attributes: str | float) -> str:
    """Return an `svg` element, to stand in a page, that shows one rectangle of a drawing."""
    return tag("svg", *children, viewBox=f"{pair(corner)} {pair(size)}", **attributes)


def picture(label: str, corner: complex, size: complex, *children: str, **attributes: str) -> str:
    """Return a `view` that has a name for a screen reader."""
    return view(corner, size, *children, role="img", aria_label=label, **attributes)


def pipped_die(face: int, kind: str = "") -> str:
    """Draw one face of a die, to stand in a page. `kind` is a class for its stylesheet."""
    places = ("4", "26", "246", "0268", "02468", "023568")[face - 1]
    pips = (disc(complex(10 + n % 3 * 10, 10 + n // 3 * 10), 3.7, INK) for n in map(int, places))
    cube = box(1 + 1j, 38 + 38j, "#fffdf5", rx=7, stroke=INK, stroke_width=1.5)
    label = tr_as("the face that a die shows", "die {face}", face=face)
    return picture(label, 0j, 40 + 40j, cube, *pips, class_=f"pipped {kind}".strip())
