"""The spoilers, seen from the side like cut-outs. Each is about 50 across, round the origin."""

from pacenote.games.cirque.course import Figure
from pacenote.games.cirque.drawing.pen import (
    BRASS,
    CRIMSON,
    GOLD,
    GREEN,
    INK,
    IRON,
    PINE,
    RED,
    SKIN,
    SPARK,
    STEEL,
    WHITE,
    WOOD,
    ball,
    both,
    oval,
    put,
    rod,
    slab,
    wire,
)
from pacenote.kit import svg

_BLUE = "#2f5fa8"
_FUR = "#7a4a26"


def _person(coat: str, *head: str) -> str:
    body = rod("M-3 10v11M3 10v11", IRON, 3) + svg.fill("M-6-4h12l3 17h-18z", coat)
    return body + ball(0, -9, 6, SKIN) + wire("M-2-10v0M2-10v0", INK, 1.6) + "".join(head)


def _hat(colour: str) -> str:
    return svg.fill("M-5-14l1-7h8l1 7z", colour) + oval(0, -14, 10, 1.8, colour)


_RUFFIAN = svg.fill("M-6-8h12l-6 8z", RED) + _hat(IRON)
_MONKEY = (
    wire("M5 14q12 2 9-9q-2-4-5-1", _FUR, 2.5)
    + oval(0, 9, 7, 10, _FUR)
    + both(ball(8, -6, 3, SKIN))
    + ball(0, -6, 7.5, _FUR)
    + oval(0, -4.5, 5, 4.5, SKIN)
    + wire("M-2-6v0M2-6v0M-2-3q2 2 4 0", INK, 1.2)
)

FIGURES: dict[Figure, str] = {
    "ruffians": put(-13 + 0j, _person(_BLUE, _RUFFIAN), size=0.85)
    + put(13 + 0j, _person(GREEN, _RUFFIAN), size=0.85)
    + put(2j, _person(WOOD, _RUFFIAN)),
    "monkeys": put(-11 + 4j, _MONKEY, size=0.9)
    + rod("M13 4l7-16", _FUR, 2)
    + put(7 + 2j, _MONKEY)
    + oval(19, -16, 4, 5, "#ff9a2b"),
    "crocodile": rod("M-9 8l-2 8h4M5 8l1 8h4", GREEN, 3)
    + svg.fill(
        "M-26-8q4 9 11 6l3-4l3 3l3-4l3 3l4-3q3-5 7-2l14-8l2 4l-14 14l16 3l-1 5l-20 1q-28 6-31-18z",
        "#4c9a45",
    )
    + svg.fill("M10 1l12-11l2 13z", "#f29aa8")
    + ball(5, -7, 2.8, WHITE)
    + ball(5.6, -7, 0.6, INK),
    "naturalist": svg.fill("M9-19q17-4 15 14q-7 0-11-6z", WHITE)
    + rod("M-3 8l15-20", WOOD, 1.2)
    + oval(12, -16, 4, 6, WHITE)
    + put(-5 + 1j, _person(PINE, svg.fill("M-10-12q3-1 3-4a7 7 0 0 1 14 0q0 3 3 4z", WHITE)))
    + svg.fill("M17 10l-6-5v9l12-9v9z", SPARK),
    "parrot": rod("M-15 13h30", WOOD, 2)
    + svg.fill("M-5 6l-8 19l12-14z", _BLUE)
    + oval(0, 1, 8, 12, RED)
    + svg.fill("M-6-5q11 3 1 17q-8-5-1-17z", GOLD)
    + ball(3, -11, 7, RED)
    + svg.fill("M8-14q9 1 5 10l-5-3z", WHITE)
    + ball(4, -12, 1.8, WHITE)
    + svg.fill("M-9-15q12-17 23 0q-11-4-23 0z", IRON),
    "prospector": rod("M-6 6l-10-20", WOOD, 1.5)
    + svg.fill("M-24-7q5-11 17-10q-9 3-17 10z", STEEL)
    + rod("M5 0l10-6", CRIMSON, 3)
    + _person(CRIMSON, _hat(PINE))
    + slab(16, -15, 5, 13, RED, 1)
    + svg.fill(svg.star(18 - 19j, 5, 2, 6), GOLD),
    "goat": rod("M-14 6l-2 13M-9 7v12M3 7v12M8 5l3 14M-17-2l-4-5", WHITE, 2)
    + oval(-4, 2, 15, 8, WHITE)
    + rod("M12-12q-3-12-12-7", PINE, 2.5)
    + svg.fill("M17-3l1 9l4-8z", STEEL)
    + svg.fill("M5-3l5-11l7 1l7 8l-3 4l-7-2l-4 7z", WHITE)
    + ball(15, -9, 0.8, INK),
    "photographer": wire("M9 2l-7 20M9 2l8 20M9 2v20", WOOD, 2)
    + put(-10 + 1j, _person(_BLUE, _hat(IRON)))
    + slab(8, -8, 15, 12, WOOD, 1)
    + slab(19, -6, 6, 8, BRASS, 1)
    + wire("M6-8v12M10-8v12", INK, 1)
    + svg.fill(svg.star(10 - 18j, 9, 4, 8), GOLD),
    "scarab": ball(12, 5, 13, _FUR)
    + wire("M6 0l4-2M14 9l5-2M8 11h2", PINE, 1.5)
    + put(
        -11 + 0j,
        both(wire("M5-5l7-5l-1-7M7 2l7 1M6 8l6 7")),
        ball(0, -11, 4.5, IRON),
        oval(0, 2, 9, 12, "#1fa6a0"),
        wire("M0-3v17M-8-3h16", GOLD, 1.4),
        turn=40,
    ),
    "camel": rod("M-16 5l-1 16M-11 6v15M1 6v15M5 4l3 17", "#c9954f", 2)
    + svg.fill(
        "M-20 2q0-8 5-9q5-14 13-3q4 8 10 5l2-13q4-4 8-1l6 2v4l-8 1q0 19-13 20h-17q-6-1-6-6z",
        "#c9954f",
    )
    + svg.fill("M-15-7q5-13 13-3l1 11h-14z", RED)
    + wire("M-15 0h13", GOLD, 2)
    + ball(15, -17, 0.7, INK),
    "cannon": svg.fill("M-22 17l18-14l5 6l-19 11z", WOOD)
    + put(
        0j,
        svg.fill("M-16-7l33 2v10l-33 2a7 7 0 0 1 0-14z", IRON),
        slab(17, -7, 4, 14, BRASS, 1),
        turn=-25,
    )
    + ball(-1, 10, 10, PINE)
    + wire("M-11 10h20M-1 0v20M-8 3l14 14M6 3l-14 14", INK, 1.2)
    + ball(19, 16, 4, INK)
    + svg.fill(svg.star(-17 - 7j, 5, 2, 6), GOLD),
}
