"""What the organisers set out: the gates, the start and finish, the referees, and the spoilers."""

from pacenote.core.language import (
    tr,
    tr_as,
)
from pacenote.games.cirque.course import Circuit, Line, Referee, Spoiler
from pacenote.games.cirque.drawing import pen
from pacenote.games.cirque.drawing.pen import CREAM, CRIMSON, GOLD, INK, WHITE, put, spot, toward
from pacenote.games.cirque.drawing.props import sector
from pacenote.games.cirque.drawing.spoilers import FIGURES
from pacenote.games.cirque.words import shown
from pacenote.kit import svg

FIGURE_RADIUS = 34
_ARROW = pen.inked(svg.fill("M0-24l17 19h-10v22h-14v-22h-10z", WHITE))


def flags(line: Line) -> tuple[complex, complex]:
    reach = toward(line.heading + 90) * line.width * pen.SCALE / 2
    return spot(*line.at) - reach, spot(*line.at) + reach


def _flag(foot: complex, words: str, colour: str) -> str:
    cloth = svg.fill("M0-40q9-4 17 0t17 0l-6 12l6 12q-8 4-17 0t-17 0z", colour)
    pole = pen.rod("M0 0v-42", GOLD, 1.5) + pen.ball(0, -44, 3, GOLD)
    letters = svg.text(words, 14 - 28j, 19 if len(words) < 2 else 15, WHITE)
    return put(foot, pen.inked(pen.ball(0, 0, 6, CREAM), cloth, pole), svg.lettering(letters))


def _along(line: Line, words: str, size: float, aside: float) -> str:
    """Write words along the line, `aside` ahead of it, and never upside down."""
    turn = (line.heading + 90) % 180 - 90
    size = svg.size_to_fit(words, line.width * pen.SCALE * 0.95, size)
    at = spot(*line.at) + toward(line.heading) * aside
    return put(at, pen.caption(words, 0j, size, CRIMSON), turn=turn)


def gate(number: int, line: Line) -> str:
    ends = flags(line)
    tape = svg.line(ends)
    name = f"{number}. {line.name}" if line.name else tr("Gate {n}", n=number)
    return pen.titled(
        tr("Gate {n}: {name}", n=number, name=line.name) if line.name else name,
        pen.wire(tape, WHITE, 5),
        svg.stroke(tape, pen.RED, 5, stroke_dasharray="12 12", stroke_linecap="butt"),
        put(spot(*line.at), _ARROW, turn=line.heading),
        _along(line, name, 18, -32),
        *(_flag(end, str(number), pen.RED) for end in ends),
    )


def start_or_finish(line: Line, words: str, chequered: bool = True) -> str:
    half = line.width * pen.SCALE / 2
    band = svg.box(complex(-half, -10), complex(2 * half, 20), WHITE, stroke=INK)
    squares = f"M{-half:g}-5H{half:g}M{10 - half:g} 5H{half:g}"
    chequers = svg.stroke(squares, INK, 10, stroke_dasharray="10 10", stroke_linecap="butt")
    arrows = (put(complex(half * x, -36), _ARROW, size=0.8) for x in (-0.75, 0.75))
    return pen.titled(
        tr("{line}: {name}", line=words, name=line.name) if line.name else words,
        put(spot(*line.at), band, chequers if chequered else "", *arrows, turn=line.heading),
        _along(line, words.upper(), min(24, line.width), 32),
        *(_flag(end, words[0], INK) for end in flags(line)),
    )


def all_marks(circuit: Circuit) -> str:
    if circuit.finish:
        ends = [
            start_or_finish(circuit.start, tr_as("line to cross", "Start"), chequered=False),
            start_or_finish(circuit.finish, tr_as("line to cross", "Finish")),
        ]
    else:
        ends = [start_or_finish(circuit.start, tr("Start and finish"))]
    return svg.layers(
        *ends,
        *(gate(n, line) for n, line in enumerate(circuit.gates, 1)),
        *(referee(circuit, who) for who in circuit.referees),
        *(spoiler(circuit, who) for who in circuit.spoilers),
    )


def figure_spots(circuit: Circuit) -> list[complex]:
    return [spot(*who.at) for group in (circuit.referees, circuit.spoilers) for who in group]


def quadrants(radius: float, facing: int) -> str:
    """Draw a referee's circle round the origin. Each quadrant shows the roll that sees into it."""
    parts = []
    for n in range(4):
        middle = facing + 90 * n
        quadrant = sector(middle - 45, middle + 45, radius)
        roll = svg.text(str(n + 2), toward(middle) * radius * 0.72, radius * 0.4, INK)
        parts += [svg.fill(quadrant, GOLD if n == 0 else WHITE, stroke=INK), svg.lettering(roll)]
    return "".join(parts)


def _named(circuit: Circuit, name: str, at: complex, colour: str) -> str:
    """Put a name under a figure, or over it at the table's foot, and within the table's sides."""
    half = svg.text_width(name, 14) / 2
    near, far = spot(0, 0), spot(circuit.width, circuit.depth)
    drop = FIGURE_RADIUS + 9
    x = min(max(at.real, near.real + half), far.real - half)
    y = at.imag + (drop if at.imag + drop + 8 < far.imag else -drop)
    return pen.caption(name, complex(x, y), 14, colour)


def referee(circuit: Circuit, who: Referee) -> str:
    figure = pen.inked(
        pen.oval(0, 1, 14, 7, WHITE),
        pen.wire("M-10-3v8M10-3v8", INK, 2.5),
        pen.ball(0, -7, 3, pen.SKIN),
        pen.ball(0, 0, 7.5, INK),
        svg.disc(0j, 4.5, INK, stroke=pen.RED),
    )
    at = spot(*who.at)
    circle = quadrants(FIGURE_RADIUS - 2, circuit.referees_face)
    drawn = put(at, circle, put(0j, figure, turn=circuit.referees_face))
    name = shown(who.name)
    return pen.titled(tr("Referee: {name}", name=name), drawn, _named(circuit, name, at, INK))


def spoiler(circuit: Circuit, who: Spoiler) -> str:
    at = spot(*who.at)
    name, factions = shown(who.name), ", ".join(map(shown, who.factions))
    title = tr("Spoiler: {name}", name=name)
    if factions:
        title = tr(
            "Spoiler: {name}, who aims only at these factions: {factions}",
            name=name,
            factions=factions,
        )
    rosette = svg.fill(svg.star(0j, FIGURE_RADIUS + 3, FIGURE_RADIUS - 3, 18), CRIMSON)
    base = rosette + pen.ball(0, 0, FIGURE_RADIUS - 5, CREAM)
    drawn = put(at, pen.inked(base, FIGURES[who.look], width=1))
    return pen.titled(title, drawn, _named(circuit, name, at, CRIMSON))
