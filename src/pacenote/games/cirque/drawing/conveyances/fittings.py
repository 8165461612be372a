"""Parts that several conveyances share."""

from pacenote.games.cirque.drawing.pen import (
    BRASS,
    CREAM,
    GOLD,
    INK,
    IRON,
    LIVERY,
    WHITE,
    ball,
    both,
    oval,
    put,
    rod,
    slab,
    toward,
)
from pacenote.kit import svg

GHOST = "#9df0c0"
CLAY = "#b9805a"
VIOLET = "#5b3a8c"


def wheels(x: float, length: float, *tops: float, colour: str = IRON) -> str:
    return both(*(slab(x, top, 6, length, colour, 3) for top in tops))


def pilot(y: float, size: float = 1, hat: str = IRON) -> str:
    arms = rod("M-10 0l3-12M10 0l-3-12", LIVERY, 4)
    head = ball(0, -1, 7, hat) + svg.disc(-1j, 4, hat, stroke=CREAM)
    return put(y * 1j, arms, oval(0, 1, 13, 6.5, LIVERY), head, size=size)


def spokes(centre: complex, radius: float, count: int) -> str:
    ends = (toward(180 * n / count) * radius for n in range(count))
    return "".join(svg.line((centre - end, centre + end)) for end in ends)


def puff(x: float, y: float, size: float = 1) -> str:
    cloud = "M-7 4a5 5 0 0 1-1-9a6 6 0 0 1 11-2a5 5 0 0 1 5 8a5 5 0 0 1-7 5a5 5 0 0 1-8-2z"
    return put(complex(x, y), svg.fill(cloud, WHITE), size=size)


def funnel(x: float, y: float, radius: float) -> str:
    return ball(x, y, radius, BRASS) + ball(x, y, radius * 0.6, INK)


def bolt(x: float, y: float, size: float = 1) -> str:
    return put(complex(x, y), svg.fill("M4-12l-10 14h5l-3 11l10-15h-5z", GOLD), size=size)


def key(y: float, size: float = 1) -> str:
    bow = svg.fill("M0 0c6-13 22-11 22 0s-16 13-22 0z", GOLD) + ball(14, 0, 3.5, INK)
    return put(y * 1j, both(bow), ball(0, 0, 4, BRASS), size=size)


def cog(x: float, y: float, radius: float) -> str:
    return svg.fill(svg.star(complex(x, y), radius, radius * 0.72, 10), BRASS) + ball(x, y, 2, INK)
