"""What lies beside the table: the turning template, the wind vane and the cards."""

from pacenote.core.language import tr
from pacenote.games.cirque.cards import card_index, card_name
from pacenote.games.cirque.drawing import pen
from pacenote.games.cirque.drawing.pen import CREAM, CRIMSON, GOLD, INK, ball, put, toward, wire
from pacenote.games.cirque.pack import Build
from pacenote.kit import svg

_SUITS = {
    "H": "M0 10C-16-2-9-14 0-5C9-14 16-2 0 10z",
    "D": "M0-11l8 11l-8 11l-8-11z",
    "S": "M0-11C16 1 8 11 1 4l3 7h-8l3-7C-8 11-16 1 0-11z",
    "C": "M-2-1a5 5 0 1 1 4 0a5 5 0 1 1-1 5l3 7h-8l3-7a5 5 0 1 1-1-5z",
}


def sector(start: float, end: float, radius: float) -> str:
    """Return path data for a slice of a circle, between two headings from the origin."""
    first, last = (svg.pair(toward(angle) * radius) for angle in (start, end))
    return f"M0 0L{first}A{radius:g} {radius:g} 0 {int(end - start > 180)} 1 {last}z"


def turning_template(build: Build, radius: float = 4) -> str:
    """Draw it pointing up from its pivot at the origin, `radius` inches long."""
    reach, free = radius * pen.SCALE, build.free_turn
    bars = "".join(
        f"M{svg.pair(toward(free) * r)}A{r:g} {r:g} 0 0 1 {r:g} 0"
        for r in (reach * n / 10 for n in range(2, 8))
    )
    fine = reach / 160
    zone = svg.fill(sector(free, 90, reach), "#f4876a", class_="zone")
    ticks = "".join(
        svg.line((toward(a) * reach * (0.96 if a % 15 else 0.9), toward(a) * reach))
        for a in range(-90, 91, 5)
    )
    # Those at the ends are lifted off the edge.
    figures = (
        svg.text(str(abs(a)), toward(max(-86, min(a, 86))) * reach * 0.82, reach / 11, INK)
        for a in range(-90, 91, 15)
    )
    drawn = (
        svg.fill(sector(-90, 90, reach), CREAM),
        pen.both(zone, wire(bars, CRIMSON, fine)) if free < 90 else "",
        wire(f"{sector(-90, 90, reach)}{ticks}M0 0V{-reach * 0.55:g}", INK, fine),
        ball(0, 0, fine * 3, INK),
    )
    return svg.tag("g", *drawn, svg.lettering(*figures))


def wind_vane(heading: int) -> str:
    """The arrow flies with the wind."""
    arrow = svg.fill("M0-27l10 17l-7-2v20l7 7v11l-10-7l-10 7v-11l7-7v-20l-7 2z", CRIMSON)
    dial = (
        ball(0, 0, 31, pen.BRASS)
        + ball(0, 0, 27, CREAM)
        + svg.fill(svg.star(0j, 26, 9, 6), pen.PINE, stroke="none")
    )
    drawn = pen.inked(dial, put(0j, arrow, turn=heading), ball(0, 0, 3, GOLD), width=1)
    label = tr("The wind blows toward {heading} degrees", heading=heading)
    return svg.picture(label, -32 - 32j, 64 + 64j, drawn, class_="vane")


def _jester() -> str:
    horn = svg.fill("M0 2q4-22 19-14q-8 2-7 14z", CRIMSON) + ball(19, -11, 2.5, GOLD)
    cap = (
        pen.both(horn) + svg.fill("M-7 2q0-16 7-23q7 7 7 23z", pen.GREEN) + ball(0, -22, 2.5, GOLD)
    )
    face = ball(0, 8, 11, pen.SKIN) + wire("M-4 7v0M4 7v0M-5 12q5 5 10 0", INK, 1.6)
    return pen.inked(face, cap, pen.slab(0, -1, 25, 4, GOLD), width=1)


def playing_card(card: str | None) -> str:
    """Draw `QS`, `10H` or `Joker`, or with none the back of a card."""
    if card is None:
        face = (
            svg.box(4 + 4j, 52 + 76j, CRIMSON, rx=3)
            + svg.box(8 + 8j, 44 + 68j, "none", stroke=GOLD)
            + svg.fill(svg.star(30 + 42j, 19, 9, 12), GOLD)
            + ball(30, 42, 6, CRIMSON)
        )
    elif card[-1] not in _SUITS:
        face = put(30 + 36j, _jester()) + pen.lettering(
            svg.fitted(tr("JOKER"), 30 + 70j, 13, CRIMSON)
        )
    else:
        colour = "#b71c1c" if card[-1] in "HD" else INK
        suit = svg.fill(_SUITS[card[-1]], colour)
        rank = svg.text(card_index(card), 5 + 17j, 27, colour, text_anchor="start")
        face = pen.lettering(rank) + put(34 + 56j, suit, size=1.8)
    blank = svg.box(0.5 + 0.5j, 59 + 83j, pen.WHITE, rx=5, stroke=INK)
    label = card_name(card) if card else tr("a card, face down")
    return svg.picture(label, 0j, 60 + 84j, blank, face, class_="playing-card")
