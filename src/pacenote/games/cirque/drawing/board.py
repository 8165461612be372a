"""A whole course, from above."""

import shapely

from pacenote.core.language import cached_per_language
from pacenote.games.cirque.course import Circuit
from pacenote.games.cirque.drawing import marks, pen, shapes, terrain
from pacenote.games.cirque.drawing.frame import board_size, frame
from pacenote.games.cirque.drawing.themes import COUNTRIES
from pacenote.kit import svg


def ground_colour(circuit: Circuit) -> str:
    """Return the colour of the page beyond the frame."""
    return COUNTRIES[circuit.theme].frame


@cached_per_language(16)
def board_art(circuit: Circuit, figured: bool = True) -> str:
    """Draw the table. Unless it is `figured`, its scale has long ticks in place of numbers."""
    patches = terrain.patches(circuit)
    taken = [shapes.rectangle(at - 60 - 36j, at + 60 + 54j) for at in marks.figure_spots(circuit)]
    for line in (circuit.start, *circuit.lap):
        taken.append(shapes.polyline(*marks.flags(line)).buffer(36))
    avoided = shapely.union_all(taken)
    return svg.rounded(
        terrain.ground(circuit),
        *map(terrain.painted, patches),
        frame(circuit, figured),
        *(terrain.signpost(patch, avoided) for patch in patches),
        marks.all_marks(circuit),
    )


def course_svg(circuit: Circuit) -> str:
    return svg.document(circuit.name, board_size(circuit), board_art(circuit))


def thumbnail(circuit: Circuit) -> str:
    """Draw the terrain in flat colours, and the way round."""
    country, size = COUNTRIES[circuit.theme], board_size(circuit)
    trail = terrain.trail_data(circuit)
    drawn = svg.rounded(
        svg.box(0j, size, country.frame, rx=50),
        svg.fill(shapes.area_data(terrain.table_top(circuit)), country.ground),
        *map(terrain.flat, terrain.patches(circuit)),
        pen.wire(trail, pen.INK, 56),
        pen.wire(trail, pen.WHITE, 34),
        pen.wire("".join(svg.line(marks.flags(line)) for line in circuit.lap), pen.RED, 30),
        pen.wire(svg.line(marks.flags(circuit.start)), pen.INK, 40),
    )
    return svg.document(circuit.name, size, drawn)
