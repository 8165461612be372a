"""The table as a board to tile."""

from functools import partial
from itertools import pairwise
from math import ceil

import shapely

from pacenote.games.cirque.course import Circuit
from pacenote.games.cirque.drawing import SCALE, board_art, board_size, marks, pen, shapes, terrain
from pacenote.kit import svg
from pacenote.kit.printing.interface import PrintedBoard
from pacenote.kit.printing.tiling import Disc

_STEP = 1.5 * SCALE


def table_board(circuit: Circuit, usual: bool) -> PrintedBoard:
    # The scale's numbers would need a tile all the way round the table.
    art, line_art = partial(board_art, circuit, figured=False), partial(_line_art, circuit)
    note = (
        "Any gap is open ground, and in play. A dotted edge is rough, a barred one treacherous"
        " and a solid one impassable. Tall terrain has a shadow, or a second edge."
    )
    size, needed, whole = board_size(circuit), _needed(circuit), partial(board_art, circuit)
    return PrintedBoard("board", circuit.name, size, needed, art, line_art, usual, note, whole)


def _needed(circuit: Circuit) -> tuple[Disc, ...]:
    """Cover the terrain, the lines, the figures, and the way from each line to the next."""
    lines = (circuit.start, *circuit.lap)
    drawn = [patch.shape for patch in terrain.patches(circuit)]
    drawn += [shapes.polyline(*marks.flags(line)).buffer(2 * SCALE) for line in lines]
    drawn += [shapes.polyline(pen.spot(*a.at), pen.spot(*b.at)) for a, b in pairwise(lines)]
    figures = marks.figure_spots(circuit)
    drawn += [shapely.Point(at.real, at.imag).buffer(marks.FIGURE_RADIUS) for at in figures]
    near = shapely.union_all(drawn)
    shapely.prepare(near)
    squares = (
        pen.spot(0, 0) + _STEP * complex(x + 0.5, y + 0.5)
        for x in range(ceil(circuit.width * SCALE / _STEP))
        for y in range(ceil(circuit.depth * SCALE / _STEP))
    )
    half = _STEP / 2 * (1 + 1j)
    touched = (at for at in squares if near.intersects(shapes.rectangle(at - half, at + half)))
    return tuple((at, _STEP / 2) for at in touched)


def _line_art(circuit: Circuit) -> str:
    """Each kind of ground is told by its edge and its sign. Tall terrain has a second edge."""
    patches = terrain.patches(circuit)
    # Of what shows, so that a bridge has the river's edge along its sides.
    seen = [(patch.seen, patch.area) for patch in patches if not patch.seen.is_empty]
    areas = [terrain.edge(shapes.area_data(shape), area.kind) for shape, area in seen]
    tall = (shapes.inset(shape, 8) for shape, area in seen if area.tall)
    areas += [svg.stroke(shapes.area_data(shape), pen.INK, 1) for shape in tall]
    return svg.rounded(
        *areas,
        svg.stroke(shapes.area_data(terrain.table_top(circuit)), pen.INK, 1.5),
        *(terrain.signpost(patch, shapely.Polygon()) for patch in patches),
        marks.all_marks(circuit),
    )
