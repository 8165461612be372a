"""Steam, Galvanic and Clockwork."""

from pacenote.games.cirque.drawing.conveyances.fittings import (
    VIOLET,
    bolt,
    cog,
    funnel,
    key,
    pilot,
    puff,
    spokes,
    wheels,
)
from pacenote.games.cirque.drawing.pen import (
    BRASS,
    COPPER,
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
    wire,
)
from pacenote.kit import svg


def kettle_skates() -> str:
    skate = slab(19, 44, 19, 6, IRON) + slab(19, 68, 19, 6, IRON) + oval(19, 59, 6, 22, LIVERY)
    kettle = (
        svg.fill("M-7 32l4-24h6l4 24z", COPPER) + ball(0, 46, 21, COPPER) + ball(0, 46, 11, GOLD)
    )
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
    coil = slab(21, 38, 14, 46, COPPER, 4) + wire(
        "".join(f"M15 {y}h12" for y in range(43, 82, 4)), INK, 0.8
    )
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
