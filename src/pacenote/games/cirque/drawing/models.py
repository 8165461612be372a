"""A conveyance on its base, which is its true footprint."""

from pacenote.games.cirque import words
from pacenote.games.cirque.drawing import pen
from pacenote.games.cirque.drawing.conveyances import picture_of
from pacenote.games.cirque.drawing.pen import CREAM, GOLD, INK, SCALE, WHITE
from pacenote.games.cirque.pack import Build, Category, Conveyance, Size
from pacenote.kit import svg

# Dark ones carry white figures and light ones black. Neighbouring seats are far apart in hue.
_DARK = (
    "#c62828 #1558c0 #1b7340 #7b2fa0 #00707a #ad1457 #5d4037 #263238"
    " #283593 #6b6b00 #a84300 #52616b #7a0f1f #0b4d3a #4a2a7a"
)
_LIGHT = (
    "#f9c80e #ff8c2b #5ad1f0 #ff9ec7 #a5dc3c #f4f1e8 #c3a6ff #4fdcb0"
    " #ff8a7a #d2b48c #8fb3ff #fff176 #b8c2c8 #ee82ee #8fbc8f"
)
_SEATS = [
    seat
    for dark, light in zip(_DARK.split(), _LIGHT.split(), strict=True)
    for seat in ((dark, "#fff"), (light, "#000"))
]
_DRAWN_ON: dict[Size, complex] = {"small": 60 + 120j, "medium": 60 + 120j, "large": 60 + 140j}
_PICTURE_ENDS: dict[Size, int] = {"small": 84, "medium": 95, "large": 122}


def seat_colour(seat: int) -> str:
    return _SEATS[seat % len(_SEATS)][0]


def seat_ink(seat: int) -> str:
    return _SEATS[seat % len(_SEATS)][1]


def figure(category: Category, size: Size, livery: str) -> str:
    """Draw the conveyance alone, off its base."""
    width = 1.7 if size == "small" else 1.2
    return pen.inked(picture_of(category, size), width=width, color=livery)


def model(
    conveyance: Conveyance,
    build: Build,
    seat: int,
    *,
    crashed: bool = False,
    aloft: bool = False,
    heading: int = 0,
) -> str:
    """Draw it with its nose up at the origin. Turned to `heading`, its number is upright."""
    size = complex(build.width, build.length) * SCALE
    corner = complex(-size.real / 2, 0)
    rim = min(size.real / 9, 3.5)
    drawn = _DRAWN_ON[conveyance.size]
    across, along = size.real / drawn.real, size.imag / drawn.imag
    # A crashed one is seen edge on, and askew.
    pose = "translate(8 2)skewX(-8)scale(.6 1)" if crashed else ""
    parts = [
        _shadow(corner, size, heading) if aloft else "",
        svg.box(corner, size, seat_colour(seat), class_="footprint", stroke=INK, stroke_width=0.8),
        svg.box(
            corner + rim + rim * 1j,
            size - 2 * (rim + rim * 1j),
            "#dff3ff" if aloft else CREAM,
            rx=2,
            opacity=0.45 if crashed else 0.88,
        ),
        svg.tag(
            "g",
            figure(conveyance.category, conveyance.size, seat_colour(seat)),
            transform=f"scale({across:.3f} {along:.3f}){pose}",
        ),
        _stars(size) if crashed else "",
        _number(seat, size, heading),
    ]
    return svg.tag("g", *parts)


def _shadow(corner: complex, size: complex, heading: int) -> str:
    """It falls the same way on the table, whichever way the model faces."""
    fall = 13 * pen.toward(140 - heading)
    around = corner - 2.5 - 2.5j, size + 5 + 5j
    halo = svg.box(*around, "none", rx=4, stroke=WHITE, stroke_width=2, stroke_dasharray="5 3")
    return svg.box(corner + fall, size, "#000", rx=7, opacity=0.35) + halo


def _stars(size: complex) -> str:
    middle, radius = size.imag * 0.33j, min(size.real * 0.45, 15)
    burst = svg.fill(svg.star(middle, radius, radius * 0.55, 8), GOLD)
    arms = (radius * 0.28 * way for way in (1 + 1j, -1 + 1j))
    cross = "".join(svg.line((middle - arm, middle + arm)) for arm in arms)
    return pen.inked(burst, pen.wire(cross, pen.CRIMSON, radius / 5), width=0.8)


def _number(seat: int, size: complex, heading: int) -> str:
    radius = min(10, size.real * 0.4, size.imag * 0.19)
    digits = svg.text(str(seat + 1), 0j, radius * (1.65 if seat < 9 else 1.3), seat_ink(seat))
    roundel = svg.disc(0j, radius, seat_colour(seat), stroke=seat_ink(seat), stroke_width=0.7)
    return pen.put((size.imag - radius - 0.5) * 1j, roundel, svg.lettering(digits), turn=-heading)


def portrait(conveyance: Conveyance, build: Build, seat: int | None = None) -> str:
    """Draw it facing right: on its base if it has a seat, and otherwise alone on a card."""
    if seat is None:
        length = _PICTURE_ENDS[conveyance.size]
        drawn = figure(conveyance.category, conveyance.size, pen.RED)
        card = svg.box(-70 - 35j, 140 + 70j, CREAM, rx=6)
        shown = card + pen.put(length / 2, drawn, turn=90)
    else:
        zoom = min(136 / build.length, 66 / build.width) / SCALE
        based = model(conveyance, build, seat, heading=90)
        shown = pen.put(build.length * SCALE * zoom / 2, based, turn=90, size=zoom)
    return svg.picture(words.shown(conveyance.name), -70 - 35j, 140 + 70j, shown, class_="portrait")
