"""Props stand about a fairground, seen from above. Each is drawn once, and then used."""

from cmath import rect
from math import degrees, tau

from pacenote.games.grandprix.drawing.palette import BARN_RED, CHALK, GOLD, NAVY, SHADE, WOOD
from pacenote.kit import svg


def _shadow(size: complex, rounding: float) -> str:
    return svg.box(-size / 2 + 3 + 4j, size, SHADE, rx=rounding, opacity=0.24)


def _tree(dark: str, mid: str, light: str) -> str:
    crown = [rect(18, tau * step / 7) for step in range(7)]
    return svg.layers(
        svg.disc(6 + 8j, 32, SHADE, opacity=0.22),
        *(svg.disc(point, 15, dark) for point in [0j, *crown]),
        *(svg.disc(point * 0.7 - 3 - 3j, 12, mid) for point in [0j, *crown]),
        *(svg.disc(point * 0.5 - 7 - 7j, 6.5, light) for point in crown[1::2]),
    )


def _tent(colour: str) -> str:
    rim = [rect(46, tau * step / 16) for step in range(16)]
    gores = "".join(svg.polygon([0j, rim[step], rim[step + 1]]) for step in range(0, 16, 2))
    return svg.layers(
        svg.disc(5 + 7j, 46, SHADE, opacity=0.24),
        svg.fill(svg.polygon(rim), CHALK),
        svg.fill(gores, colour),
        svg.fill(svg.polygon([0j, *rim[-2:], *rim[:7]]), SHADE, opacity=0.13),
        svg.disc(0j, 5, GOLD, stroke=WOOD, stroke_width=1.5),
    )


def _pickup(colour: str) -> str:
    return svg.layers(
        _shadow(50 + 22j, 5),
        svg.box(-25 - 11j, 50 + 22j, colour, rx=5),
        svg.box(-22 - 8j, 20 + 16j, SHADE, rx=1.5, opacity=0.4),
        svg.fill("M9-9l6 1.5v15l-6 1.5z", "#cfe6ea"),
        svg.box(-1 - 8.5j, 10 + 17j, "#fff", rx=2, opacity=0.25),
    )


def _paddock(*colours: str) -> str:
    trucks = (
        svg.put(29 * index - 29, _pickup(colour), heading=rect(1, 1.5 + index / 14))
        for index, colour in enumerate(colours)
    )
    return svg.box(-52 - 36j, 104 + 72j, "#cdb073", rx=20, opacity=0.75) + "".join(trucks)


def _bales() -> str:
    bale = _shadow(24 + 14j, 2) + svg.box(-12 - 7j, 24 + 14j, "#e8c766", rx=2)
    bale += svg.stroke("M-5-7v14M5-7v14", "#a9842f", 1.4)
    places = ((-13 - 7j, 1), (13 - 8j, rect(1, 0.1)), (9j, rect(1, -0.15)))
    return "".join(svg.tag("g", bale, transform=svg.placed(*place)) for place in places)


def _tyres() -> str:
    return "".join(
        svg.disc(point, 5.5, "none", stroke="#2f2b28", stroke_width=5)
        for point in (-9 - 4j, 8 - 6j, 1 + 9j)
    )


def _barn() -> str:
    ribs = "".join(f"M{x} -34v68" for x in range(-44, 50, 11))
    return svg.layers(
        _shadow(114 + 74j, 2),
        svg.box(-55 - 34j, 110 + 68j, BARN_RED, stroke=CHALK, stroke_width=2.5),
        svg.stroke(ribs, SHADE, 1, opacity=0.25),
        svg.box(-55 + 0j, 110 + 34j, SHADE, opacity=0.22),
        svg.stroke("M-55 0h110", CHALK, 2.5),
        svg.box(-8 - 8j, 16 + 16j, CHALK, stroke=WOOD, stroke_width=1.5),
    )


def _pond() -> str:
    shore = [-62 - 8j, -40 - 44j, 8 - 30j, 52 - 42j, 68 + 6j, 30 + 44j, -34 + 38j]
    return svg.layers(
        svg.fill(svg.blob(shore), "#5f9fb0", stroke="#cdb97f", stroke_width=7),
        svg.fill(svg.blob([point * 0.66 for point in shore]), "#77b6c4"),
        svg.stroke("M-26-6q6-4 12 0t12 0M4 14q6-4 12 0t12 0", "#e3f4f1", 2),
    )


def _flowers() -> str:
    tufts = svg.stroke("M-12 4l-2-7M-9 4v-9M-6 4l3-7M7 12l-2-6M10 12l1-8", "#5b7f38", 1.6)
    return tufts + "".join(svg.disc(point, 1.9, CHALK) for point in (4 - 8j, 11 - 3j, -3 + 11j))


def _rosette(points: int, radius: float, waist: float, *colours: str) -> str:
    """Draw a pine or an agave as rings of spikes, each smaller and lighter."""
    outline = svg.star(0j, radius, waist, points, turn=90)
    shadow = svg.fill(outline, SHADE, opacity=0.24, transform="translate(4 6)")
    sizes = (1, 0.7, 0.4)
    return shadow + "".join(
        svg.fill(svg.star(0j, radius * size, waist * size, points, 90 + degrees(size * 3)), colour)
        for size, colour in zip(sizes, colours, strict=True)
    )


def _boulders() -> str:
    rock = svg.layers(
        svg.fill("M-15-3l10-10 17 3 9 13-7 15-19 1z", SHADE, opacity=0.25),
        svg.fill("M-18-7l10-10 17 3 8 13-7 14-19 1z", "#97836f"),
        svg.fill("M-18-7l10-10 17 3-2 13-15 5z", "#bfab92"),
    )
    places = ((-6 - 3j, 1), (14 + 13j, 0.55), (-14 + 18j, 0.35))
    return "".join(svg.tag("g", rock, transform=svg.placed(*place)) for place in places)


def _reeds() -> str:
    stems = svg.stroke("M0 9l-11-15M0 9l-4-20M0 9l4-21M0 9l12-14", "#b9c878", 1.8)
    return stems + svg.stroke("M-3.4-8l-1-5M3.4-9l1-5", "#5a3a1e", 3.6, stroke_linecap="round")


def _pebbles() -> str:
    stones = ((-7 + 2j, 3.2), (3 - 6j, 2.2), (7 + 6j, 2.6))
    return "".join(svg.disc(centre, radius, SHADE, opacity=0.2) for centre, radius in stones)


def _wheat() -> str:
    rows = "".join(f"M-50 {y}h100" for y in range(-32, 36, 9))
    field = svg.box(-56 - 40j, 112 + 80j, "#e6c965", rx=8, stroke="#8d7f37", stroke_width=3)
    return field + svg.stroke(rows, "#c19c3a", 3, stroke_dasharray="5 2")


PROPS: dict[str, tuple[float, str]] = {
    "oak": (30, _tree("#2f5d34", "#3f7640", "#5a9450")),
    "lime": (30, _tree("#4b7330", "#648f3a", "#86ae4c")),
    "maple": (30, _tree("#a35a22", "#c97c2b", "#e5a53f")),
    "big-top": (50, _tent(BARN_RED)),
    "marquee": (50, _tent(NAVY)),
    "paddock": (60, _paddock("#2f6fb5", CHALK, BARN_RED)),
    "parking": (60, _paddock(GOLD, "#3f8f6b", "#8d97a3")),
    "bales": (27, _bales()),
    "tyres": (18, _tyres()),
    "barn": (66, _barn()),
    "pond": (66, _pond()),
    "pine": (28, _rosette(11, 31, 21, "#24483a", "#30604a", "#47805c")),
    "agave": (30, _rosette(8, 21, 6, "#4f7d5d", "#6a9a70", "#93bb88")),
    "boulders": (30, _boulders()),
    "reeds": (15, _reeds()),
    "pebbles": (12, _pebbles()),
    "wheat": (68, _wheat()),
    "flowers": (14, _flowers()),
}
"""Each has the radius that it takes up, and its picture."""
