from random import Random

from pacenote.games.grandprix.drawing.country import Country
from pacenote.games.grandprix.drawing.oval import HALF_WIDTH, Oval
from pacenote.games.grandprix.drawing.palette import BARN_RED, CHALK, NAVY, SHADE
from pacenote.games.grandprix.drawing.queues import GRID_SLOTS, slot
from pacenote.kit import svg


def _lap(oval: Oval, offset: float) -> str:
    return svg.polygon(oval.line(0, oval.lap, offset))


def infield(oval: Oval, country: Country) -> str:
    # Boards may share a page, where an id must always mean the same thing.
    name = f"gp-mown-{country.infield[0][1:]}"
    stripes = svg.tag(
        "pattern",
        svg.box(0j, 120 + 120j, country.infield[0]),
        svg.box(0j, 60 + 120j, country.infield[1]),
        id=name,
        width=120,
        height=120,
        patternUnits="userSpaceOnUse",
        patternTransform="rotate(28)",
    )
    return svg.tag("defs", stripes) + svg.fill(_lap(oval, 0), f"url(#{name})")


def dirt(oval: Oval, country: Country, chance: Random) -> str:
    centre = _lap(oval, 0)
    return svg.rounded(
        svg.stroke(centre, "#c9a868", 2 * HALF_WIDTH + 62, opacity=0.35),
        svg.stroke(centre, "#cfa266", 2 * HALF_WIDTH + 34),
        svg.stroke(centre, country.dirt, 2 * HALF_WIDTH + 6),
        svg.stroke(_lap(oval, HALF_WIDTH - 11), "#ffd79a", 24, opacity=0.2),
        svg.stroke(_lap(oval, -12), "#3d1a08", 62, opacity=0.1),
        svg.stroke(_lap(oval, -16), "#3d1a08", 30, opacity=0.1),
        *(_tyre_mark(oval, chance) for _ in range(16)),
        *(_clods(oval, chance) for _ in range(8)),
    )


def _tyre_mark(oval: Oval, chance: Random) -> str:
    return svg.stroke(
        _lap(oval, chance.uniform(-HALF_WIDTH + 5, HALF_WIDTH - 8)),
        chance.choice(("#69381c", "#69381c", "#e2ab72")),
        chance.uniform(1, 3),
        stroke_dasharray=" ".join(str(chance.randint(50, 330)) for _ in range(6)),
        stroke_dashoffset=chance.randrange(900),
        opacity=0.26,
    )


def _clods(oval: Oval, chance: Random) -> str:
    return svg.stroke(
        _lap(oval, chance.uniform(-HALF_WIDTH, HALF_WIDTH)),
        chance.choice(("#6f3d1f", "#e8b983")),
        chance.uniform(2, 3.6),
        stroke_dasharray=" ".join(f"0.1 {chance.randint(14, 90)}" for _ in range(7)),
        opacity=0.5,
    )


def walls(oval: Oval) -> str:
    wall, kerb = _lap(oval, HALF_WIDTH + 8), _lap(oval, -HALF_WIDTH - 8)
    tyres = {"stroke_dasharray": "0.1 24", "stroke_linecap": "round"}
    return svg.layers(
        svg.stroke(wall, SHADE, 10, opacity=0.3, transform="translate(2 4)"),
        svg.stroke(wall, CHALK, 8),
        svg.stroke(wall, BARN_RED, 8, stroke_dasharray="32 32"),
        svg.stroke(kerb, CHALK, 10, **tyres),
        svg.stroke(kerb, "#4b3a2a", 4, **tyres),
    )


def _across(oval: Oval, distance: float) -> str:
    return svg.line([oval.at(distance, -HALF_WIDTH), oval.at(distance, HALF_WIDTH)])


def spaces(oval: Oval) -> str:
    lines = "".join(_across(oval, oval.span(space)[1]) for space in range(1, oval.length))
    numbers = (
        svg.text(str(space), oval.at(oval.middle(space), 16 - HALF_WIDTH), 17, CHALK)
        for space in range(1, oval.length + 1)
    )
    outlined = svg.tag(
        "g",
        *numbers,
        stroke="#6b3a1d",
        stroke_width=3,
        paint_order="stroke",
        stroke_linejoin="round",
    )
    return svg.stroke(lines, CHALK, 2.4, opacity=0.8) + svg.lettering(outlined)


def start_and_finish(oval: Oval) -> str:
    boxes = ""
    for place in range(GRID_SLOTS):
        spot = slot(oval, 0, place, GRID_SLOTS)
        corners = ((19, -15), (32, -15), (32, 15), (19, 15))
        boxes += svg.line(oval.at(spot.distance + x, spot.offset + y) for x, y in corners)
    side = 2 * HALF_WIDTH / 10
    rows = (
        svg.stroke(
            _across(oval, oval.finish + side * (row + 0.5)),
            NAVY,
            side,
            stroke_dasharray=svg.number(side),
            stroke_dashoffset=side * (row % 2),
        )
        for row in range(3)
    )
    return svg.layers(
        svg.stroke(boxes, CHALK, 2.2, opacity=0.75),
        svg.stroke(_across(oval, oval.start), CHALK, 8),
        svg.stroke(_across(oval, oval.finish + side * 1.5), CHALK, side * 3),
        *rows,
    )
