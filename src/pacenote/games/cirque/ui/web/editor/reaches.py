"""What the picked part does to the ground round it: a range, a view, or the starting grid."""

import shapely
from shapely.geometry.base import BaseGeometry

from pacenote.games.cirque.course import Circuit
from pacenote.games.cirque.course_check import FULLEST_FIELD, LARGE
from pacenote.games.cirque.drawing import shapes
from pacenote.games.cirque.drawing.pen import SCALE, toward
from pacenote.games.cirque.packs import standard_pack
from pacenote.games.cirque.pose import INCH
from pacenote.games.cirque.table.grid import lined_up
from pacenote.games.cirque.table.ground import Ground, ground_of, rings
from pacenote.games.cirque.ui.web.editor.measures import on_board, place
from pacenote.kit import svg
from pacenote.kit.editor.state import EditorState

_BEYOND = 1000


def reach_of_picked(editing: EditorState[Circuit], drawn: Circuit) -> str:
    if (index := editing.index("spoilers")) is not None:
        radius = standard_pack().figures.spoiler_range * SCALE
        return svg.disc(on_board(place(drawn.spoilers[index].at)), radius, "", class_="range")
    if (index := editing.index("referees")) is not None:
        hidden = screened(ground_of(drawn), place(drawn.referees[index].at))
        data = shapes.area_data(shapely.transform(hidden, lambda xy: xy * SCALE))
        return svg.tag("path", d=data, transform=svg.placed(on_board(0j)), class_="screened")
    if editing.is_picked("start") and editing.course:
        return svg.tag("path", d=_grid(ground_of(drawn)), class_="grid-places")
    return ""


def screened(ground: Ground, post: complex) -> BaseGeometry:
    """Return the ground that tall terrain hides from a referee."""
    if ground.tall.contains(shapely.Point(post.real, post.imag)):
        return ground.table
    shadows = []
    for ring in rings(ground.tall):
        for a, b in zip(map(place, ring), map(place, ring[1:]), strict=False):
            ways = [(end - post) / (abs(end - post) or 1) for end in (a, b)]
            ways.append(sum(ways) / (abs(sum(ways)) or 1))
            points = [(at.real, at.imag) for at in (a, b, *(post + w * _BEYOND for w in ways))]
            shadows.append(shapely.MultiPoint(points).convex_hull)
    return shapely.union_all([each for each in shadows if each.area > 1e-6]) & ground.table


def _grid(ground: Ground) -> str:
    half, length = LARGE[0] / 2 * 1j, LARGE[1]
    return "".join(
        svg.polygon(
            on_board(complex(pose.x, pose.y) / INCH + toward(pose.heading) * corner)
            for corner in (half, -half, -half - length, half - length)
        )
        for pose in lined_up(ground, [LARGE] * FULLEST_FIELD, ())
        if pose
    )
