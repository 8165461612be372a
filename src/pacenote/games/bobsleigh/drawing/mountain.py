"""The sky, peaks, snow and forest run on past the board's edges, to fill any shape of screen."""

from collections.abc import Sequence
from random import Random

from pacenote.games.bobsleigh.drawing import buildings
from pacenote.games.bobsleigh.drawing.route import HALF_WIDTH, Route
from pacenote.games.bobsleigh.drawing.signs import Plot
from pacenote.kit import svg

SNOW = "#eef6fc"
_BLEED = 700
_SKYLINE = 250
_PEAK = (
    (-1.5 + 1.3j, -0.62 + 0.58j, -0.45 + 0.52j, -0.3 + 0.3j),  # west side
    (0.28 + 0.3j, 0.42 + 0.34j, 1.5 + 1.3j),  # east side
    (0.2 + 1.3j, -0.06 + 0.62j, 0.1 + 0.45j, -0.03 + 0.22j),  # ridge
    (0.2 + 0.36j, 0.08 + 0.28j, -0.05 + 0.46j, -0.17 + 0.33j),  # snow line
)


def _pine() -> str:
    parts = [
        svg.tag("ellipse", cx=9, cy=1, rx=21, ry=5, fill="#3f6f9f", opacity=0.2),
        svg.box(-2.5 - 9j, 5 + 10j, "#6b3f21"),
    ]
    for half, foot in ((20, -7), (16, -21), (11, -35)):
        parts += [
            svg.fill(f"M{-half} {foot}L0 {foot - 26}L{half} {foot}z", "#24705f"),
            svg.fill(f"M0 {foot}v-26L{half} {foot}z", "#164f4a"),
        ]
    return "".join(parts) + svg.fill("M0-62l6 14-5-3-7 4zM-9-34l6 1-9 7zM-12-20l8 1-12 8z", "#fff")


def _definitions() -> str:
    def gradient(name: str, top: str, bottom: str) -> str:
        stops = (svg.tag("stop", offset=n, stop_color=each) for n, each in enumerate((top, bottom)))
        return svg.tag("linearGradient", *stops, id=name, x2=0, y2=1)

    rock = svg.fill("M-20 0l6-17 14-7 15 9 6 15z", "#7686a0")
    rock += svg.fill("M-15-15l15-10 16 10-10 2-7-3-6 4z", "#fff")
    return svg.tag(
        "defs",
        gradient("bob-sky", "#3d8bd4", "#d4ecfb"),
        gradient("bob-snow", "#fff", "#dcebf7"),
        svg.tag("g", _pine(), id="bob-pine"),
        svg.tag("g", rock, id="bob-rock"),
        svg.tag("g", buildings.chalet(), id="bob-chalet"),
    )


def _peaks(width: float, chance: Random, tallest: int, lit: str, shaded: str) -> str:
    drawn = []
    for x in range(-_BLEED, int(width) + _BLEED, 230):
        height = chance.uniform(0.6, 1) * tallest
        top = complex(x + chance.uniform(-60, 60), _SKYLINE + 40 - height)
        west, east, ridge, cap = ([top + step * height for step in edge] for edge in _PEAK)
        drawn += [
            svg.fill(svg.polygon([*west, top, *east]), lit),
            svg.fill(svg.polygon([top, *east[:2], *cap, *west[2:]]), "#fff"),
            svg.fill(svg.polygon([top, *east, *ridge]), shaded, opacity=0.5),
        ]
    return "".join(drawn)


def _slope(size: complex, chance: Random) -> str:
    """It rises to the right, where the run starts."""
    xs = range(-2 * _BLEED, int(size.real) + 2 * _BLEED, 170)
    brow = [complex(x, _SKYLINE + 20 - 75 * x / size.real + chance.uniform(-16, 16)) for x in xs]
    below = 1j * (size.imag + 2 * _BLEED)
    drifts = []
    for _ in range(int(size.imag / 24)):
        at = complex(chance.uniform(-400, size.real + 300), chance.uniform(330, size.imag + 200))
        long = chance.uniform(60, 150)
        curves = f"q{long:.0f}-{long / 3:.0f} {2 * long:.0f}-12q-{long:.0f}-{long / 8:.0f}"
        drifts.append(f"M{svg.pair(at)}{curves}-{2 * long:.0f} 12")
    snow = svg.fill(svg.blob([*brow, brow[-1] + below, brow[0] + below]), "url(#bob-snow)")
    return snow + svg.fill("".join(drifts), "#bcd7ee", opacity=0.55)


def _forest(route: Route, taken: Sequence[Plot], chance: Random) -> str:
    """Scatter rocks up high, pines in stands further down, and a village at the foot."""
    ice, size = route.points[::4], route.size
    things: list[tuple[complex, str, float]] = []

    def plant(at: complex, what: str, scale: float, room: float) -> None:
        middle = at - 25j * scale
        if (
            at.imag > _SKYLINE + 70
            and all(abs(middle - point) > HALF_WIDTH + 26 + room for point in ice)
            and not any(plot.within(middle, room * (1 + 1.3j)) for plot in taken)
            and all(
                abs(at - other) > (70 if kind == "chalet" else room) for other, kind, _ in things
            )
        ):
            things.append((at, what, scale))

    for _ in range(12):
        at = complex(chance.uniform(60, size.real - 60), size.imag - chance.uniform(15, 110))
        plant(at, "chalet", chance.uniform(0.75, 0.95), 75)
    for _ in range(int(size.imag / 13)):
        stand = complex(chance.uniform(-350, size.real + 350), chance.uniform(300, size.imag + 200))
        depth = stand.imag / size.imag
        plant(stand, "rock", chance.uniform(0.6, 1.3), 26)
        for _ in range(int(2 + 9 * depth)):
            at = stand + complex(chance.gauss(0, 55), chance.gauss(0, 30))
            plant(at, "pine", chance.uniform(0.65, 0.95) + 0.25 * depth, 26)
    return "".join(
        svg.tag("use", href=f"#bob-{what}", transform=svg.placed(at, scale))
        for at, what, scale in sorted(things, key=lambda thing: thing[0].imag)
    )


def mountain(route: Route, taken: Sequence[Plot], seed: str) -> str:
    chance, size = Random(seed), route.size
    corner, whole = -_BLEED * (1 + 1j), size + 2 * _BLEED * (1 + 1j)
    return svg.layers(
        _definitions(),
        svg.box(corner, complex(whole.real, _BLEED + 1), "#3d8bd4"),
        svg.box(-_BLEED, complex(whole.real, _SKYLINE + 120), "url(#bob-sky)"),
        _peaks(size.real, chance, 270, "#a9c6e6", "#6f94c4"),
        _peaks(size.real, chance, 170, "#7f9fc8", "#3f5f94"),
        _slope(size, chance),
        _forest(route, taken, chance),
        # A dark page shows this, and the run is raced under floodlights.
        svg.box(corner, whole, "#06205c", opacity=0, class_="nightfall"),
    )
