from collections.abc import Iterator, Sequence
from random import Random
from textwrap import wrap

from pacenote.core.language import tr
from pacenote.games.grandprix.course import Track
from pacenote.games.grandprix.drawing.markers import Plate, plate_beside, signboard, squeezed
from pacenote.games.grandprix.drawing.oval import HALF_WIDTH, MARGIN, Oval
from pacenote.games.grandprix.drawing.palette import (
    BARN_RED,
    CHALK,
    GOLD,
    NAVY,
    POSTER_FONT,
    SHADE,
    SPEED_COLOURS,
    WOOD,
)
from pacenote.kit import svg

STAND_DEPTH = 132
STAND_FRONT = HALF_WIDTH + 36
_SHIRTS = (CHALK, BARN_RED, GOLD, "#2f6fb5", NAVY, "#e98a3c", "#3f8f6b", "#e7a3b4")
_HEADS = ("#3a2718", "#e9c79a", "#8a5a33", "#f3e2a9")


def stand_places(oval: Oval) -> Iterator[tuple[float, float]]:
    """Yield the middle and the width of each stand, along the straights that face outward."""
    straights = [section for section in oval.sections if not section.curve]
    for section in [straights[0], straights[1], straights[-1]] if oval.folded else straights:
        count = min(max(1, round(section.length / 420)), 6)
        width = min(section.length / count, 460)
        for index in range(count):
            shift = (index - (count - 1) / 2) * width
            yield section.begins + section.length / 2 + shift, width - 56


def grandstand(oval: Oval, middle: float, width: float, colour: str, chance: Random) -> str:
    left, seats = -width / 2, 80
    benches = "".join(f"M{left:.0f} {y}h{width:.0f}" for y in range(17, seats, 16))
    awning = f"M{left - 5:.0f} {(seats + STAND_DEPTH) / 2}h{width + 10:.0f}"
    scallops = f"M{left + 5:.0f} {seats}h{width - 9:.0f}"
    stripe = (width + 10) / (2 * round(width / 42) + 1)
    return svg.put(
        oval.at(middle, STAND_FRONT),
        svg.box(complex(left - 8, -3), complex(width + 16, STAND_DEPTH + 9), SHADE, opacity=0.22),
        svg.box(complex(left, 0), complex(width, seats), "#c7a574", stroke=WOOD, stroke_width=3),
        svg.stroke(benches, WOOD, 3),
        _crowd(left, width, chance),
        svg.stroke(scallops, SHADE, 16, opacity=0.25, stroke_linecap="round"),
        svg.stroke(awning, CHALK, STAND_DEPTH - seats),
        svg.stroke(awning, colour, STAND_DEPTH - seats, stroke_dasharray=f"{stripe:.2f}"),
        svg.box(complex(left - 5, STAND_DEPTH - 22), complex(width + 10, 22), SHADE, opacity=0.16),
        _bunting(left, width),
        heading=oval.heading(middle),
    )


def _crowd(left: float, width: float, chance: Random) -> str:
    """Draw one path for each colour, since a crowd has hundreds of people."""
    shirts, heads = dict.fromkeys(_SHIRTS, ""), dict.fromkeys(_HEADS, "")
    for row in range(10, 76, 16):
        for x in range(round(left) + 10, round(left + width) - 8, 13):
            if chance.random() < 0.8 and abs(x) > 12:
                y = row + chance.randint(-1, 1)
                shirts[chance.choice(_SHIRTS)] += f"M{x - 2} {y}h4"
                heads[chance.choice(_HEADS)] += f"M{x} {y - 2}h.1"
    return svg.tag(
        "g",
        *(svg.stroke(data, colour, 7.5) for colour, data in shirts.items()),
        *(svg.stroke(data, colour, 5.5) for colour, data in heads.items()),
        stroke_linecap="round",
    )


def _bunting(left: float, width: float) -> str:
    corners = range(round(left) + 2, round(left + width) - 12, 14)
    return "".join(
        svg.fill("".join(f"M{x} -1l6-12 6 12z" for x in corners[index::4]), colour)
        for index, colour in enumerate((BARN_RED, CHALK, NAVY, GOLD))
    )


def line_plates(oval: Oval) -> list[Plate]:
    finish = oval.finish + 48
    side = 1 if oval.section(finish).curve < 0 else -1
    signs = (oval.start - 44, -1, 80, tr("START")), (finish, side, 84, tr("FINISH"))
    return [
        plate_beside(oval, distance, way, complex(max(width, 14 * len(word)), 28), (word,))
        for distance, way, width, word in signs
    ]


def line_sign(plate: Plate) -> str:
    word = svg.text(plate.lines[0], plate.centre, 17, CHALK, letter_spacing=1.5)
    return signboard(plate, BARN_RED) + svg.lettering(word)


def title_plate(oval: Oval, markers: Sequence[Plate]) -> Plate:
    """It is in the middle of an oval, or where switchbacks fill that, above the first of them."""
    if oval.folded:
        return Plate(complex(oval.size.real / 2, 68), 480 + 104j, 0j)
    tallest = max((plate.size.imag for plate in markers), default=0)
    room = oval.size.imag - 2 * (MARGIN.imag + HALF_WIDTH + tallest + 28)
    return Plate(oval.size / 2, (480 + 104j) * min(oval.lap / 2600, room / 104, 1.7), 0j)


def title(plate: Plate, track: Track) -> str:
    lines = [track.name] if len(track.name) < 26 else wrap(track.name, 36, max_lines=3)
    size = 38 / len(lines)
    names = (
        squeezed(words.upper(), (-33 + size * (row + 0.5)) * 1j, size, BARN_RED, 390)
        for row, words in enumerate(lines)
    )
    key = ""
    for x, speed, words in (
        (-172, "high", tr("High Speed")),
        (0, "controlled", tr("Controlled Speed")),
    ):
        key += svg.box(complex(x, 16), 21 + 21j, SPEED_COLOURS[speed], rx=3)
        key += svg.text(speed[0].upper(), complex(x + 10.5, 26.5), 15, "#fff")
        key += svg.text(words, complex(x + 28, 26.5), 17, NAVY, text_anchor="start")
    board = "M-222-52h444l18 18v68l-18 18h-444l-18-18v-68z"
    star = "l3 7 8 1-6 5 2 8-7-4-7 4 2-8-6-5 8-1z"
    return svg.put(
        plate.centre,
        svg.fill(board, SHADE, opacity=0.28, transform="translate(3 5)"),
        svg.fill(board, CHALK, stroke=NAVY, stroke_width=5),
        svg.stroke("M-219-45h438l14 14v62l-14 14h-438l-14-14v-62z", BARN_RED, 1.5),
        svg.fill(f"M-214-11{star}M214-11{star}", NAVY),
        svg.lettering(svg.tag("g", *names, font_family=POSTER_FONT), key),
        heading=plate.size.real / 480,
    )
