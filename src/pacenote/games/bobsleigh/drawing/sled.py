"""A bob is drawn from above, with its nose to the right."""

from cmath import phase
from math import degrees

from pacenote.games.bobsleigh.drawing.signs import NAVY
from pacenote.kit import svg

LIVERIES = ("#cf2a20", "#1a5fc4", "#fcc419", "#0f7a45", "#7b3fb5", "#ff9238", "#23272e", "#f7a1c9")
"""They go by seat, as in the style sheet."""
_BEYOND = "#46607a"


def sled(seat: int, bob: int, at: complex, heading: complex, **attributes: str) -> str:
    """It carries its seat's number, and a second or third bob has that many stripes."""
    paint, number = LIVERIES[seat] if seat < len(LIVERIES) else _BEYOND, str(seat + 1)
    stripes = "".join(f"M{19 + 4 * n} {-7 + 1.5 * n}v{14 - 3 * n}" for n in range(bob * (bob > 1)))
    roundel = svg.disc(0j, 11.5, "#fff", stroke=NAVY, stroke_width=1.2) + svg.lettering(
        svg.text(number, 0j, 23 - 4 * len(number), NAVY)
    )
    return svg.put(
        at,
        svg.stroke("M-28-13h20M-28 13h20M8-12h17M8 12h17", NAVY, 2.2, stroke_linecap="round"),
        svg.fill(
            "M-31-11H10Q31-10 35 0Q31 10 10 11H-31l3-11z", paint, stroke=NAVY, stroke_width=1.5
        ),
        svg.box(-28 - 6.5j, 26 + 13j, NAVY, rx=6),
        svg.disc(-22, 4.6, "#fff"),
        svg.disc(-12, 4.6, "#fff"),
        svg.stroke(stripes, "#fff", 2),
        svg.tag("g", roundel, transform=f"translate(5 0)rotate({-degrees(phase(heading)):.0f})"),
        heading=heading,
        **attributes,
    )
