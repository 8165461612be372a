"""Muscle, Supernatural, Flying and Wind."""

from pacenote.games.cirque.drawing.conveyances.fittings import (
    CLAY,
    GHOST,
    VIOLET,
    pilot,
    spokes,
    wheels,
)
from pacenote.games.cirque.drawing.pen import (
    BRASS,
    CREAM,
    CRIMSON,
    GOLD,
    INK,
    IRON,
    LIVERY,
    PINE,
    RED,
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
        oar = rod(f"M0 {y}l{side * 20} 5", PINE, 1.2) + rod(
            f"M{side * 19} {y + 5}l{side * 6} 1.5", RED, 4
        )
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
    hood = svg.fill("M-19 74h38q2 18-19 18t-19-18z", VIOLET) + wire(
        "M0 75l-13 12M0 75v16M0 75l13 12", GOLD, 1
    )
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
        return svg.fill(
            f"M0 3c{bulge} 4 {bulge} 72 0 112c-{bulge}-40-{bulge}-108 0-112z",
            colour,
        )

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
