"""Stock cars and speedway bikes have eight liveries. Each points along +x, about the origin."""

from dataclasses import dataclass

from pacenote.games.grandprix.drawing.palette import SHADE
from pacenote.games.grandprix.options import Vehicle
from pacenote.kit import svg

_DARK = "#1d1b1a"


@dataclass(frozen=True)
class Livery:
    colour: str
    trim: str
    pattern: str
    """This is path data for a panel 14 long and 20 wide, about its centre."""


LIVERIES = (
    Livery("#d2281e", "#fff", "M-7-6h14v4h-14zM-7 2h14v4h-14z"),  # twin stripes
    Livery("#1a68cc", "#fff", "M-7-9h5l8 9-8 9h-5l8-9z"),  # chevron
    Livery("#fcc419", _DARK, "M-6-9h6v6h-6zM0-3h6v6h-6zM-6 3h6v6h-6z"),  # checks
    Livery("#0e7d45", "#fff", "M-6-9h4v18h-4zM2-9h4v18h-4z"),  # hoops
    Livery("#f4f1e8", "#d6247c", "M-6-9l13 4.5-13 4.5 13 4.5-13 4.5z"),  # pennants
    Livery("#7b3fb8", "#ffe36b", "M-7 0l7-9 7 9-7 9z"),  # diamond
    Livery("#26262b", "#ff9d2e", "M-7 0a6.5 6.5 0 1 0 0-.1zM-3 0a2.5 2.5 0 1 1 0 .1z"),  # ring
    Livery("#52d3dc", _DARK, "M-7-9h6l8 18h-6z"),  # sash
)


def vehicle(kind: Vehicle, seat: int, heading: complex = 1) -> str:
    """The number is turned back by `heading`, so that it stands upright on the board."""
    livery = LIVERIES[seat]
    body = _car(livery) if kind == "cars" else _bike(livery)
    roundel = svg.disc(0j, 8.6, "#fff", stroke=_DARK, stroke_width=1.2)
    number = svg.lettering(svg.text(str(seat + 1), 0j, 15, _DARK))
    place = svg.placed(-4 if kind == "cars" else -9, heading.conjugate())
    return body + svg.tag("g", roundel, number, transform=place)


def _panel(livery: Livery, centre: complex, scale: float) -> str:
    return svg.fill(livery.pattern, livery.trim, transform=svg.placed(centre, scale))


def _car(livery: Livery) -> str:
    shell = "M-26-12h42q12 1 13 7v10q-1 6-13 7h-42q-3-12 0-24z"
    tyres = "M-22-13h12M-22 13h12M12-12.5h10M12 12.5h10"
    return svg.layers(
        svg.box(-28 - 14j, 59 + 31j, SHADE, rx=9, opacity=0.3),
        svg.stroke(tyres, _DARK, 6.5),
        svg.fill(shell, livery.colour, stroke=_DARK, stroke_width=1.4),
        _panel(livery, 19.5, 0.98),
        _panel(livery, -21, 0.7),
        svg.fill("M5-9l6-1.5q2.5 10.5 0 21l-6-1.5z", "#22384a"),
        svg.fill("M-12-9l-3.5-1v20l3.5-1z", "#22384a"),
        svg.box(-30 - 13j, 4 + 26j, livery.trim, rx=1, stroke=_DARK, stroke_width=1.2),
    )


def _bike(livery: Livery) -> str:
    edged: dict[str, str | float] = {"stroke": _DARK, "stroke_width": 1.3}
    return svg.rounded(
        svg.box(-28 - 7j, 58 + 19j, SHADE, rx=9, opacity=0.3),
        svg.stroke("M-27 0h10", _DARK, 7.5),
        svg.stroke("M17 0h11", _DARK, 5.5),
        svg.stroke("M-24 7h14", "#d7d9dc", 3),
        svg.fill("M-25-4l40-2 10 4v4l-10 4-40-2z", livery.colour, **edged),
        svg.stroke("M14-14l4 6v16l-4 6", _DARK, 2.6),
        svg.stroke("M0-8l6-6 8 1M0 8l6 6 8-1M-12-7l6-8", _DARK, 7),
        svg.stroke("M0-8l6-6 7 1M0 8l6 6 7-1M-12-7l6-8", livery.colour, 4.6),
        svg.box(-19 - 11j, 25 + 22j, livery.colour, rx=9, **edged),
        svg.disc(8, 8.4, livery.colour, **edged),
        _panel(livery, 8, 0.7),
    )
