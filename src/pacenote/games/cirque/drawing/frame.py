"""The playbill round the table: its name, a scale of inches, and the legend."""

from pacenote.core.language import tr_later, translated
from pacenote.games.cirque.course import Circuit
from pacenote.games.cirque.drawing import pen, terrain
from pacenote.games.cirque.drawing.pen import CREAM, GOLD, INK, MARGIN, SCALE, put, spot, wire
from pacenote.games.cirque.drawing.themes import COUNTRIES
from pacenote.kit import svg

_RULE = 18
_LEGEND = {
    "rough": tr_later("Rough: slow going"),
    "treacherous": tr_later("Treacherous: an easy check"),
    "impassable": tr_later("Impassable"),
}


def board_size(circuit: Circuit) -> complex:
    return spot(circuit.width, circuit.depth) + complex(MARGIN, MARGIN)


def _ring(inset: float, size: complex) -> str:
    return f"M{inset} {inset}H{size.real - inset:g}V{size.imag - inset:g}H{inset}z"


def _scale(circuit: Circuit, figured: bool) -> str:
    far = spot(circuit.width, circuit.depth)
    ticks, figures = [], []
    for inches, step, out, edges in (
        (circuit.width, 1 + 0j, -1j, (spot(0, 0), complex(MARGIN, far.imag))),
        (circuit.depth, 1j, -1 + 0j, (spot(0, 0), complex(far.real, MARGIN))),
    ):
        for origin, way in zip(edges, (out, -out), strict=True):
            places = {n: origin + step * n * SCALE for n in range(1, inches)}
            lesser = (at for n, at in places.items() if n % 6)
            ticks.append(pen.stamps(lesser, f"l{svg.pair(way * 6)}"))
            sixths = {n: at for n, at in places.items() if n % 6 == 0}
            if figured:
                figures += [svg.text(str(n), at + way * 9.5, 13, INK) for n, at in sixths.items()]
            else:
                ticks.append(pen.stamps(sixths.values(), f"l{svg.pair(way * _RULE)}"))
    return wire("".join(ticks), INK, 1) + pen.lettering(*figures)


def _legend(size: complex) -> str:
    parts = []
    for n, (kind, sign) in enumerate(terrain.SIGNS.items()):
        swatch = "M-36-10h50v20h-50z"
        sample = (
            svg.fill(swatch, "#d9c9a0") + terrain.edge(swatch, kind) + put(32 + 0j, pen.inked(sign))
        )
        words = svg.text(translated(_LEGEND[kind]), 52 + 0j, 17, INK, text_anchor="start")
        parts.append(put(complex((-440, -150, 240)[n], 0), sample, pen.lettering(words)))
    plate = svg.box(
        -495 - 16j, 910 + 32j, CREAM, rx=5, stroke=GOLD, stroke_width=2, class_="legend"
    )
    zoom = min(1, (size.real - 120) / 910)
    return put(complex(size.real / 2 + 40 * zoom, size.imag - 21), plate, *parts, size=zoom)


def _title(name: str, size: complex) -> str:
    words = name.upper()
    letters = min(29, (size.real - 300) / max(svg.text_width(words, 1.15), 1))
    half = svg.text_width(words, letters * 1.15) / 2
    plate = f"M{-half - 60:.0f} 0l22-18H{half + 38:.0f}l22 18l-22 18H{-half - 38:.0f}z"
    stars = svg.star(complex(-half - 28), 9, 4, 5) + svg.star(complex(half + 28), 9, 4, 5)
    lettered = svg.fitted(words, 0j, letters, CREAM, 2 * half)
    return put(
        complex(size.real / 2, 22),
        svg.fill(plate, pen.CRIMSON, stroke=GOLD, stroke_width=2.5),
        svg.fill(stars, GOLD),
        pen.lettering(lettered),
    )


def frame(circuit: Circuit, figured: bool = True) -> str:
    size = board_size(circuit)
    rosettes = "".join(
        svg.star(complex(x, y), 17, 8, 8)
        for x in (21, size.real - 21)
        for y in (21, size.imag - 21)
    )
    border = _ring(0, size) + _ring(MARGIN, size)
    rule = _ring(MARGIN - _RULE, size) + _ring(MARGIN, size)
    return (
        svg.fill(border, COUNTRIES[circuit.theme].frame, fill_rule="evenodd")
        + svg.fill(rule, CREAM, fill_rule="evenodd", stroke=INK, stroke_width=1.5)
        + wire(_ring(9, size) + _ring(33, size), GOLD, 1.5)
        + svg.stroke(_ring(21, size), GOLD, 6, stroke_dasharray="0 20")
        + svg.fill(rosettes, GOLD, stroke=INK)
        + _scale(circuit, figured)
        + _title(circuit.name, size)
        + _legend(size)
    )
