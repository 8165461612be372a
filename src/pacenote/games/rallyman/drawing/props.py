"""Small things seen from above, each centred on the origin and lit from the upper left."""

from cmath import rect
from collections.abc import Callable
from functools import cache, partial
from math import sin, tau

from pacenote.kit.svg import INK, RED, blob, box, disc, fill, polygon, stroke

_SHADE = "#10241f40"
_SNOW_SHADE = "#41658f45"
_COATS = ("#e0352b", "#1f74e0", "#fcc419", "#ffffff", "#f07f22", "#8e4bb5", "#18a5a7")


def _ring(centre: complex, outer: float, inner: float, points: int, spin: float) -> list[complex]:
    return [
        centre
        + rect((inner if n % 2 else outer) * (1 + 0.08 * sin(n * 2.4)), spin + tau * n / points / 2)
        for n in range(2 * points)
    ]


def _shadow(data: str, snowy: bool, reach: float) -> str:
    shade = _SNOW_SHADE if snowy else _SHADE
    return fill(data, shade, transform=f"translate({reach} {reach * 1.2:.1f})")


def _pine(colours: tuple[str, str, str], snowy: bool) -> str:
    tiers = [
        polygon(_ring(-n * (0.9 + 0.9j), radius, radius * 0.68, 11 - 2 * n, n))
        for n, radius in enumerate((20, 14, 7.5))
    ]
    if snowy:
        colours = ("#4f7f76", "#a9c9cb", "#f4f9fc")
    return _shadow(tiers[0], snowy, 4.5) + "".join(map(fill, tiers, colours))


def _tree(colours: tuple[str, str, str], radius: float, snowy: bool) -> str:
    crowns = [
        blob(_ring(-n * radius * (0.12 + 0.14j), radius * size, radius * size * 0.74, 8 - n, n))
        for n, size in enumerate((1.14, 0.86, 0.46))
    ]
    if snowy:
        colours = ("#7f9c9b", "#dde9f0", "#ffffff")
    return _shadow(crowns[0], snowy, round(radius / 4.5, 1)) + "".join(map(fill, crowns, colours))


def _rock(snowy: bool) -> str:
    whole = "M-12-3L-6-11L5-10L12-3L11 6L3 11L-8 9z"
    return (
        _shadow(whole, snowy, 2.5)
        + fill(whole, "#6f6f76")
        + fill("M-12-3L-6-11L5-10L12-3L5 2L-1 5L-8 9z", "#97969a")
        + fill("M-9-3L-5-9L4-8L5-2L-2 2z", "#fff" if snowy else "#c5c2bd")
    )


def _crag(snowy: bool) -> str:
    whole = "M-34-6L-24-22L-6-30L14-25L31-13L35 6L22 25L2 30L-20 24z"
    lit, half, dark = ("#fff", "#d3dfec", "#8296b1") if snowy else ("#dbd5c8", "#aaa59c", "#77757a")
    return (
        _shadow(whole, snowy, 4)
        + fill(whole, dark)
        + fill("M-34-6L-6-30L14-25L31-13L14-8L4 0L-4 14L-20 24z", half)
        + fill("M-34-6L-24-22L-6-30L-2-16L6-10L4 0L-10 1L-18 8z", lit)
        + fill("M4 0L16 9L22 25L2 30L7 15z", "#00000020")
    )


def _house(roof: tuple[str, str], snowy: bool) -> str:
    lit, dark = ("#fff", "#c9d8e8") if snowy else roof
    whole = "M-21-13H21V13H14V23H-4V13H-21z"
    tiles = "M-21-9H21M-21-4.5H21M-21 4.5H-1M11 4.5H21M-21 9H-3M13 9H21"
    return (
        stroke(whole, _SNOW_SHADE if snowy else _SHADE, 7, stroke_linejoin="round")
        + fill(whole, dark, stroke="#4a352b", stroke_width=1)
        + fill("M-20.5-12.5H20.5V0H-20.5zM5 2V22.5H-3.5V13z", lit)
        + stroke(tiles, "#00000022", 0.8)
        + stroke("M-21 0H21M5 23V2L14 13M5 2L-4 13", "#00000045", 1)
        + box(-14 - 8j, 5 + 5j, "#e8dfcd", stroke="#4a352b", stroke_width=0.8)
    )


def _fans(first: int, snowy: bool) -> str:
    """Draw a knot of spectators, who face -y."""
    people = ""
    for n, at in enumerate((-11 - 2j, -2 - 4j, 8 - 3j, -6 + 4j, 4 + 4j, 13 + 3j)):
        coat, hair = _COATS[(first + n) % len(_COATS)], ("#3b2a20", "#e9c08f", "#8a5526")[n % 3]
        people += box(at - 4 - 2.2j, 8 + 4.6j, coat, rx=2.3, stroke="#00000055", stroke_width=0.8)
        people += disc(at - 0.5j, 2.1, hair)
    return people


def _van(snowy: bool) -> str:
    return (
        box(-21 - 11j, 42 + 40j, _SNOW_SHADE if snowy else _SHADE, rx=4)
        + box(-20 - 10j, 40 + 18j, "#f7f7f4", rx=3, stroke=INK, stroke_width=0.8)
        + fill("M10-8l5-.5Q17-1 15 6.5L10 6z", "#1b2a38")
        + stroke("M-16-4H5M-16 2H5M-13-6V4M-6-6V4M1-6V4", "#8d939b", 1)
        + box(-18 + 8j, 30 + 19j, "#fff")
        + stroke("M-18 17.5H12", RED, 19, stroke_dasharray="4.3")
    )


def _boat(snowy: bool) -> str:
    return (
        stroke("M-40-9Q-25-4-14-4M-40 9Q-25 4-14 4", "#ffffff80", 1.5, stroke_linecap="round")
        + fill("M-15-5Q6-9 19 0Q6 9-15 5z", "#b5733c", stroke="#fff", stroke_width=1.8)
        + fill("M6 0Q-2 16-16 12zM18 0Q14 10 5 9z", "#fff", stroke="#8fa9b8", stroke_width=0.5)
    )


def _parasol(snowy: bool) -> str:
    return (
        box(4 + 2j, 7 + 14j, "#1f74e0", rx=1)
        + disc(2 + 2.5j, 8, _SHADE)
        + disc(0j, 8, "#fff")
        + disc(0j, 4, "none", stroke=RED, stroke_width=8, stroke_dasharray="3.14")
    )


def _lighthouse(snowy: bool) -> str:
    return (
        fill(blob(_ring(0j, 30, 23, 6, 0)), "#8b8a8c", stroke="#ffffffb0", stroke_width=3)
        + stroke("M0 0L18 22", _SHADE, 18, stroke_linecap="round")
        + "".join(
            disc(-n * (1.2 + 1.5j), 15 - 2.7 * n, colour)
            for n, colour in enumerate(("#fff", RED, "#fff", INK, "#ffe066"))
        )
    )


def _sheep(snowy: bool) -> str:
    return "".join(
        box(at - 4.5 - 3j, 9 + 6j, "#fbf8ee", rx=3, stroke=_SHADE) + disc(at + 5 * way, 2, INK)
        for at, way in ((-7 - 5j, 1), (7 + 1j, -1), (-4 + 8j, 1))
    )


def _tuft(snowy: bool) -> str:
    if snowy:
        return stroke("M-10 1q6-5 13-1M0 5q5-3 10-1", "#bdd0e4", 1.5, stroke_linecap="round")
    blades = stroke("M-2 2l-2-5M0 2v-6M2 2l2-5", "#3f6b2c66", 1.1, stroke_linecap="round")
    return blades + fill("M7 4h2v2h-2zM11-1h2v2h-2zM-9 5h2v2h-2z", "#fffbe0b0")


def _wave(snowy: bool) -> str:
    if snowy:
        return fill("M-11-2L-3-8L9-5L11 3L0 8L-8 5z", "#f2f8fc")
    return stroke("M-12 0q3 4 8 0q4 4 8 0q4 4 8 0", "#ffffff70", 1.5, stroke_linecap="round")


_PROPS: dict[str, Callable[[bool], str]] = {
    "pine": partial(_pine, ("#1f4f38", "#2e6b45", "#4b8c55")),
    "fir": partial(_pine, ("#28593a", "#3d7c48", "#68a35b")),
    "oak": partial(_tree, ("#3a6e35", "#568f3f", "#7bb052"), 18),
    "birch": partial(_tree, ("#9a8a2c", "#c4b23d", "#e3d465"), 15),
    "bush": partial(_tree, ("#4a7d38", "#69a046", "#90c060"), 8),
    "gorse": partial(_tree, ("#6b8144", "#8fa457", "#e3cf55"), 8),
    "rock": _rock,
    "crag": _crag,
    "house": partial(_house, ("#e08a5c", "#b65c3c")),
    "chalet": partial(_house, ("#8d97a5", "#606a7a")),
    "fans": partial(_fans, 0),
    "crowd": partial(_fans, 4),
    "van": _van,
    "boat": _boat,
    "parasol": _parasol,
    "lighthouse": _lighthouse,
    "sheep": _sheep,
    "tuft": _tuft,
    "wave": _wave,
}


@cache
def prop(name: str, snowy: bool) -> str:
    return _PROPS[name](snowy)
