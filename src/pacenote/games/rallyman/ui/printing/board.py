"""A stage as a board to tile."""

from itertools import groupby

from pacenote.games.rallyman.drawing import board, roadside, surface
from pacenote.games.rallyman.drawing.assembly import markers
from pacenote.games.rallyman.drawing.canvas import Canvas
from pacenote.games.rallyman.drawing.ribbon import LEFT, RIGHT, TRACK, Ribbon, ribbon_of
from pacenote.games.rallyman.drawing.spots import spot_of
from pacenote.games.rallyman.road import Road, Weather
from pacenote.kit import svg
from pacenote.kit.printing.interface import PrintedBoard
from pacenote.kit.svg import INK

_VERGE = 36.0
"""This is room beside the road for its damage marks, and for a car that has gone off."""
_SNOW = "#2f7fc4"


def stage_board(number: int, road: Road, weather: str) -> PrintedBoard:
    """Weather that is still to be rolled is drawn dry, with a sign where each zone begins."""
    snowy = None if weather == "fixed" else (False,) * len(road.zones)
    ribbon = ribbon_of(road)
    zones = _zone_signs(ribbon) if weather == "variable" else ""
    edges = (
        point
        for each in ribbon.stretches
        for point in (*each.line(LEFT)[::3], *each.line(RIGHT)[::3], *each.track[::4])
    )
    ends = (ribbon.stretches[0].origin, (last := ribbon.stretches[-1]).point(last.length))
    return PrintedBoard(
        f"stage-{number}",
        f"SS{number} {road.name}",
        complex(ribbon.width, ribbon.height),
        tuple((point, _VERGE) for point in (*edges, *ends)),
        lambda: board(road, snowy).art + zones,
        lambda: _line_art(ribbon, snowy) + zones,
    )


def _zone_signs(ribbon: Ribbon) -> str:
    art = ""
    for zone, run in groupby(ribbon.stretches[1:-1], lambda each: each.space.zone):
        each = next(run)
        across = svg.line([each.beside(0, LEFT, 12), each.beside(0, RIGHT, 12)])
        post = each.beside(0, LEFT, 22)
        art += svg.stroke(across, _SNOW, 4)
        art += svg.box(post - 13 - 9j, 26 + 18j, "#fff", rx=3, stroke=_SNOW, stroke_width=2)
        art += svg.text(f"Z{zone + 1}", post, 12, INK)
    return svg.lettering(art)


def _line_art(ribbon: Ribbon, weather: Weather) -> str:
    canvas, road = Canvas(ribbon, weather), ribbon.road
    tracks = "".join(svg.line(each.track) for each in ribbon.stretches if each.track)
    spaces, flakes = [], ""
    for space in road.spaces:
        spot, each = spot_of(ribbon, space), ribbon.stretches[space.place]
        outline = [complex(*point) for point in spot.outline]
        if space.kind != "shortcut":
            spaces.append(svg.fill(svg.polygon(outline), "#fff", stroke=INK, stroke_width=1.2))
        if space.kind == "straight" and len(spot.lanes) > 1:
            spaces.append(svg.stroke(svg.line([each.point(21), each.point(39)]), "#999", 0.8))
        if space.kind not in ("slide", "shortcut") and road.snowy(space.id, weather):
            flakes += _flake(each.point(each.length - 10, 0))
    return svg.lettering(
        svg.stroke(tracks, "#6b4a26", 2 * TRACK + 2, stroke_linejoin="round"),
        svg.stroke(tracks, "#fff", 2 * TRACK, stroke_linejoin="round"),
        roadside.barriers(canvas),
        *spaces,
        svg.stroke(flakes, _SNOW, 1.3, stroke_linecap="round", class_="snow"),
        markers(canvas),
        surface.notes(ribbon),
    )


def _flake(centre: complex) -> str:
    arms = (6 * 1j ** (1 + n * 2 / 3) for n in range(3))
    return "".join(svg.line([centre - arm, centre + arm]) for arm in arms)
