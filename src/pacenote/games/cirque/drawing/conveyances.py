"""A picture from above for each category and size.

Each is 60 wide, about x = 0, with its nose at y = 0. It leaves its base's tail for the number.
"""

from collections.abc import Callable
from functools import cache

from pacenote.games.cirque.drawing.pen import (
    BRASS,
    COPPER,
    CREAM,
    CRIMSON,
    GOLD,
    GREEN,
    INK,
    IRON,
    LIVERY,
    PINE,
    RED,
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
    toward,
    wire,
)
from pacenote.games.cirque.pack import SIZES, Category, Size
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


def kettle_skates() -> str:
    skate = slab(19, 44, 19, 6, IRON) + slab(19, 68, 19, 6, IRON) + oval(19, 59, 6, 22, LIVERY)
    spout = svg.fill("M-7 32l4-24h6l4 24z", COPPER)
    kettle = spout + ball(0, 46, 21, COPPER) + ball(0, 46, 11, GOLD)
    shine = wire("M-16 42a16 16 0 0 1 9-10", WHITE, 2.5)
    return both(skate) + kettle + shine + rod("M0 38v38", IRON, 4) + puff(15, 15, 1.25)


def iron_duchess() -> str:
    boiler = slab(0, 16, 28, 44, GREEN, 9) + wire("M-13 37h26M-13 52h26", GOLD, 2.5)
    front = svg.fill("M0 3l15 15h-30z", RED) + wire("M0 3v14M0 4l-7 13M0 4l7 13", INK, 1)
    return (
        wheels(18, 18, 20)
        + wheels(23, 36, 54, colour=RED)
        + slab(0, 58, 38, 32, IRON)
        + front
        + boiler
        + funnel(0, 26, 8)
        + ball(0, 45, 5.5, BRASS)
        + pilot(75, 1.1)
        + puff(14, 37, 0.8)
        + puff(20, 48, 0.6)
    )


def leviathan_omnibus() -> str:
    hats = (
        oval(x, y + 1, 8, 4, coat) + ball(x, y, 4, hat)
        for y, coat, hat in ((76, LIVERY, IRON), (92, GREEN, GOLD), (108, VIOLET, WHITE))
        for x in (-10, 10)
    )
    return (
        wheels(25, 24, 14, 60, 92)
        + slab(0, 4, 42, 6, RED)
        + slab(0, 8, 34, 42, IRON, 10)
        + wire("M-16 31h32M-16 42h32", BRASS, 2.5)
        + both(funnel(9, 20, 7.5))
        + slab(0, 48, 48, 72, CRIMSON, 6)
        + slab(0, 67, 40, 49, PINE)
        + wire("M-19 83h38M-19 99h38", WOOD, 3)
        + "".join(hats)
        + pilot(59, 0.85)
        + puff(-14, 35, 0.9)
        + puff(15, 37, 0.8)
    )


def voltaic_unicycle() -> str:
    wheel = slab(0, 3, 12, 78, IRON, 6) + wire("M0 7v70", SPARK, 3)
    coils = both(rod("M0 46h20", STEEL, 3), ball(21, 46, 7, SPARK))
    return wheel + coils + pilot(44, 1.3) + bolt(-18, 17, 1.15) + bolt(18, 68, 1.1)


def leyden_flyer() -> str:
    jars = (ball(10, y, 8.5, SPARK) + ball(10, y, 3.5, COPPER) for y in (62, 81))
    return (
        wheels(17, 20, 14)
        + wheels(25, 26, 62)
        + svg.fill("M0 3q14 10 15 34l7 16v39h-44v-39l7-16q1-24 15-34z", "#24467a")
        + both(*jars)
        + wire("M-10 62l7 4l6-8l7 4l-4 7l7 5l-3 7l-7-3l-6 7l-7-4", WHITE, 1.8)
        + bolt(0, 20, 0.9)
        + pilot(45)
    )


def great_dynamo_wheel() -> str:
    treads = "".join(f"M-11 {y + 4}l11-4l11 4" for y in (9, 14, 21, 30, 41, 78, 89, 98, 105, 111))
    windings = "".join(f"M15 {y}h12" for y in range(43, 82, 4))
    coil = slab(21, 38, 14, 46, COPPER, 4) + wire(windings, INK, 0.8)
    return (
        both(coil, ball(21, 34, 5.5, SPARK), ball(21, 88, 5.5, SPARK))
        + slab(0, 3, 26, 116, IRON, 12)
        + wire(treads, STEEL, 2)
        + ball(0, 61, 16, BRASS)
        + ball(0, 61, 13, SPARK)
        + pilot(63, 0.85)
        + bolt(-21, 15, 0.9)
        + bolt(21, 107, 0.9)
    )


def tin_hare() -> str:
    ear = put(6 + 21j, oval(0, 15, 5.5, 17, WHITE), oval(0, 16, 2, 11, "#f29aa8"), turn=-28)
    return (
        both(oval(18, 64, 7, 13, STEEL))
        + ball(0, 76, 6, WHITE)
        + oval(0, 50, 17, 24, STEEL)
        + oval(0, 17, 11, 13, STEEL)
        + both(ear, ball(5, 13, 1.5, INK), wire("M3 7l13-2M3 8l14 3", INK, 1))
        + ball(0, 5, 2.5, RED)
        + key(60, 1.05)
    )


def brass_beetle() -> str:
    legs = rod("M14 38l10-6l2-11M18 54l9 2v9M15 72l10 8v9", IRON, 2)
    horn = svg.fill("M3 18q10-5 0-15q16 5 8 18z", IRON)
    return (
        both(legs, horn)
        + oval(0, 25, 13, 10, COPPER)
        + both(ball(8, 21, 2.6, SPARK))
        + oval(0, 60, 21, 31, BRASS)
        + wire("M0 40v51M-18 45q18-8 36 0", INK, 1.3)
        + cog(-9, 59, 7)
        + cog(9, 59, 7)
        + pilot(41, 0.85)
        + key(76, 0.85)
    )


def grandfather_coach() -> str:
    hours = svg.stroke(spokes(30j, 14, 6), INK, 1.4) + svg.disc(30j, 11, WHITE, stroke="none")
    return (
        wheels(25, 24, 20, colour=GOLD)
        + wheels(25, 32, 84, colour=GOLD)
        + slab(0, 46, 34, 54, WOOD)
        + slab(0, 96, 44, 23, WOOD)
        + svg.fill("M-22 50v-36q11 0 15-7l7-4l7 4q4 7 15 7v36z", "#6e3b1e")
        + ball(0, 30, 18, BRASS)
        + ball(0, 30, 15.5, WHITE)
        + hours
        + wire("M-6 25l6 5l8-8")
        + slab(0, 54, 22, 38, "#3a2416", 9)
        + rod("M0 55l3 24", GOLD, 1.5)
        + ball(3, 81, 7, GOLD)
        + key(108, 0.9)
    )


def penny_dreadful() -> str:
    # It leans so far that both wheels show: from straight above it would be only a line.
    rims = "".join(
        svg.disc(hub, radius, WHITE, stroke_width=4) + wire(spokes(hub, radius, 6), INK, 0.9)
        for hub, radius in ((2 + 29j, 24), (17 + 70j, 9))
    )
    frame = rod("M2 29h-26M-22 32q3 32 39 38", LIVERY, 3.5)
    return rims + frame + oval(-22, 42, 4, 8, WOOD) + ball(2, 29, 4, BRASS)


def ostrich_chariot() -> str:
    plumes = svg.fill("M0 46q-14 4-11 13q6 0 7-3q4 9 8 0q1 3 7 3q3-9-11-13z", WHITE)
    wing = svg.fill("M8 28q16 4 17 20l-6-4l-1 6l-9-6z", WHITE)
    return (
        rod("M-25 78h50", WOOD, 2)
        + wheels(24, 30, 63, colour=WOOD)
        + both(wire("M15 66l-3-28", WOOD, 2.5), wing)
        + plumes
        + oval(0, 37, 13, 14, INK)
        + rod("M0 28v-15", "#f0b0a4", 4)
        + svg.fill("M-3 9l3-7l3 7z", GOLD)
        + oval(0, 12, 5, 5, "#f0b0a4")
        + both(ball(3, 11, 0.8, INK))
        + svg.fill("M-19 91v-16a19 15 0 0 1 38 0v16z", GOLD)
        + svg.fill("M-14 91v-15a14 11 0 0 1 28 0v15z", CRIMSON)
        + pilot(80, 0.95, BRASS)
    )


def dry_land_eight() -> str:
    def rower(n: int) -> str:
        side, y = (-1) ** n, 24 + 10.5 * n
        oar = rod(f"M0 {y}l{side * 20} 5", PINE, 1.2)
        oar += rod(f"M{side * 19} {y + 5}l{side * 6} 1.5", RED, 4)
        return oar + oval(0, y, 8, 3.6, WHITE) + ball(0, y, 3.3, (WOOD, INK, GOLD)[n % 3])

    hull = svg.fill("M0 2q13 20 12 58t-12 60q-11-22-12-60t12-58z", WOOD)
    return (
        wheels(14, 15, 10, 102)
        + wire("M-14 18h28M-14 110h28")
        + hull
        + "".join(map(rower, range(8)))
        + ball(0, 109, 4.5, LIVERY)
    )


def borrowed_broomstick() -> str:
    twigs = svg.fill("M-5 52h10l14 28l-10-3l-4 5l-5-4l-5 4l-4-5l-10 3z", GOLD)
    sparks = svg.fill(svg.star(-19 + 14j, 8, 2.5, 4) + svg.star(20 + 20j, 6, 2, 4), GHOST)
    hat = ball(0, 35, 15, VIOLET) + svg.fill("M-7 32a7 7 0 0 1 14 0q0 10 10 19q-20-4-24-19z", INK)
    return (
        rod("M0 5v50", WOOD, 4.5)
        + twigs
        + wire("M-3 58l-5 16M3 58l5 16M0 58v16", WOOD, 1.2)
        + slab(0, 52, 13, 5, RED)
        + oval(0, 38, 21, 9, LIVERY)
        + hat
        + sparks
    )


def golem_rickshaw() -> str:
    hood = svg.fill("M-19 74h38q2 18-19 18t-19-18z", VIOLET)
    hood += wire("M0 75l-13 12M0 75v16M0 75l13 12", GOLD, 1)
    return (
        wheels(24, 34, 56, colour=RED)
        + both(rod("M19 12v46", WOOD, 2))
        + slab(0, 54, 38, 24, CRIMSON, 4)
        + pilot(68, 0.9)
        + hood
        + slab(-8, 30, 11, 17, CLAY, 4)
        + both(slab(20, 12, 13, 20, CLAY, 5), slab(20, 7, 14, 11, CLAY, 4))
        + slab(0, 21, 52, 18, CLAY, 8)
        + slab(0, 13, 19, 20, "#d6a27a", 5)
        + both(ball(4.5, 18, 2.6, GHOST))
        + wire("M-4 29l4-6l4 6zM-19 26l4 4l-2 5M15 34l5-5", INK, 1)
    )


def midnight_hearse() -> str:
    horse = (
        oval(11, 32, 8, 16, GHOST)
        + oval(11, 12, 4.2, 9, GHOST)
        + wire("M11 18v28M6 27h10M5 32h12M6 37h10M8 17l-2 3M14 17l2 3", INK, 1.1)
    )
    plumes = (svg.fill(svg.star(complex(19, y), 7, 3.5, 7), "#a678e0") for y in (68, 113))
    return (
        wheels(25, 20, 56, colour=STEEL)
        + wheels(25, 28, 88, colour=STEEL)
        + both(horse, wire("M11 46l-5 8", INK, 1))
        + slab(0, 52, 42, 66, "#1f1a26", 4)
        + svg.fill("M-6 71h12l7 12l-6 31h-14l-6-31z", WOOD)
        + both(*plumes)
        + slab(0, 88, 7, 7, WHITE)
        + ball(0, 86, 6, WHITE)
        + both(ball(2.4, 86, 1.1, INK))
        + pilot(60, 0.85)
    )


def gentlemans_wings() -> str:
    wing = svg.fill("M3 24q10-20 25-19v54q-5-9-9-1q-4-10-8-4q-2-9-8-6z", WHITE)
    ribs = wire("M5 26l23-20M22 10l-3 47M15 16l-4 37", WOOD, 1.3)
    tail = svg.fill("M0 56l15 24q-15-6-30 0z", WHITE) + wire("M0 58v18", WOOD, 1.3)
    return (
        both(wing, ribs)
        + tail
        + oval(0, 42, 7, 21, LIVERY)
        + ball(0, 18, 9, IRON)
        + svg.disc(18j, 5, IRON, stroke=CREAM)
    )


def aerial_screw() -> str:
    coil = "M0 40a4 4 0 0 1 0-8a10 10 0 0 1 0 20a15 15 0 0 1 0-30a21 21 0 0 1 0 42a26 26 0 0 1 0-52"
    vanes = wire(spokes(40j, 28, 6), WOOD, 1) + rod(coil, RED, 2.4)
    return (
        svg.fill("M0 72l17 20h-34z", WHITE)
        + svg.fill("M0 2q12 10 11 40t-11 50q-10-20-11-50t11-40z", WOOD)
        + pilot(75, 0.75)
        + ball(0, 40, 28, CREAM)
        + vanes
        + ball(0, 40, 5, BRASS)
    )


def dowager_dirigible() -> str:
    def envelope(bulge: int, colour: str) -> str:
        return svg.fill(f"M0 3c{bulge} 4 {bulge} 72 0 112c-{bulge}-40-{bulge}-108 0-112z", colour)

    fin = svg.fill("M4 90l20 14v14l-23-6z", CRIMSON)
    screw = rod("M14 76h9v7", IRON, 2) + oval(23, 86, 6, 1.8, BRASS)
    return (
        both(fin, screw)
        + envelope(35, "#b79bd6")
        + envelope(23, WHITE)
        + envelope(9, "#b79bd6")
        + wire("M-23 30q23-9 46 0M-26 54q26-7 52 0M-21 78q21 5 42 0", INK, 0.9)
        + svg.fill(svg.star(50j, 9, 6, 8), GOLD)
        + ball(0, 50, 3.5, LIVERY)
        + rod("M0 96v21", CRIMSON, 2)
    )


def parasol_trolley() -> str:
    panels = (put(31j, svg.fill("M0 0v-27q7 8 19 8z", "#ec6f9c"), turn=n * 90) for n in range(4))
    canopy = (put(31j, svg.fill("M0 0v-27q7 8 19 8z", WHITE), turn=45 + n * 90) for n in range(4))
    return (
        wheels(19, 16, 64)
        + slab(0, 40, 32, 40, PINE)
        + pilot(68, 1.05, GOLD)
        + svg.layers(*canopy, *panels)
        + ball(0, 31, 3, BRASS)
    )


def sand_clipper() -> str:
    return (
        slab(0, 3, 5, 16, IRON)
        + rod("M-24 78h48", WOOD, 4)
        + wheels(25, 24, 66)
        + svg.fill("M0 12q11 26 10 78h-20q-1-52 10-78z", WOOD)
        + pilot(80, 0.8, WHITE)
        + svg.fill("M0 8q-26 14-25 40q9-12 25-15z", RED)
        + svg.fill("M0 24q36 6 26 46l-26-30z", WHITE)
        + wire("M9 30q10 8 11 30", "#24467a", 3.5)
        + rod("M0 36l25 34", PINE, 1.5)
        + ball(0, 35, 3.5, BRASS)
    )


def prairie_galleon() -> str:
    def sail(y: int, half: int) -> str:
        canvas = svg.fill(
            f"M{-half} {y}c2-25 {2 * half - 2}-25 {2 * half} 0q{-half}-7 {-2 * half} 0z", WHITE
        )
        return (
            canvas
            + wire(f"M0 {y - 16}v10M-9 {y - 14}v9M9 {y - 14}v9", RED, 3.5)
            + rod(f"M{-half} {y}h{2 * half}", WOOD, 1.3)
            + ball(0, y, 3, BRASS)
        )

    return (
        wheels(23, 22, 32, 92, colour=WOOD)
        + rod("M0 3v14", WOOD, 2)
        + svg.fill("M0 9q22 16 21 52l-4 58h-34l-4-58q-1-36 21-52z", "#6e3b1e")
        + svg.fill("M0 15q17 14 16 46l-3 42h-26l-3-42q-1-32 16-46z", PINE)
        + sail(38, 22)
        + sail(66, 28)
        + sail(92, 23)
        + slab(0, 100, 32, 17, CRIMSON)
        + pilot(110, 0.7)
    )


_BY_SIZE: dict[Category, tuple[Callable[[], str], ...]] = {
    "steam": (kettle_skates, iron_duchess, leviathan_omnibus),
    "galvanic": (voltaic_unicycle, leyden_flyer, great_dynamo_wheel),
    "clockwork": (tin_hare, brass_beetle, grandfather_coach),
    "muscle": (penny_dreadful, ostrich_chariot, dry_land_eight),
    "supernatural": (borrowed_broomstick, golem_rickshaw, midnight_hearse),
    "flying": (gentlemans_wings, aerial_screw, dowager_dirigible),
    "wind": (parasol_trolley, sand_clipper, prairie_galleon),
}


@cache
def picture_of(category: Category, size: Size) -> str:
    return _BY_SIZE[category][SIZES.index(size)]()
