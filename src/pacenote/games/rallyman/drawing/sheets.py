"""Whole SVG documents: a stage, its outline, and a rally."""

from itertools import groupby

from pacenote.core.language import tr, tr_n
from pacenote.games.rallyman.course import Rally
from pacenote.games.rallyman.drawing.assembly import board
from pacenote.games.rallyman.drawing.ribbon import ribbon_of
from pacenote.games.rallyman.road import Road, Weather, roads
from pacenote.kit import svg
from pacenote.kit.geometry import bounds

_OUTLINE = 240 + 160j
_SHEET = 1600.0
_GAP = 30.0


def stage_svg(road: Road, weather: Weather = None) -> str:
    drawn = board(road, weather)
    size = complex(drawn.width, drawn.height)
    return svg.document(_summary(road), size, svg.box(0j, size, drawn.ground), drawn.art)


def _summary(road: Road) -> str:
    corners = sum(1 for space in road.places if space.corner)
    return tr(
        "{stage}: {spaces}, {corners}",
        stage=road.name,
        spaces=tr_n("{n} space", "{n} spaces", road.length),
        corners=tr_n("{n} corner", "{n} corners", corners),
    )


def outline_svg(road: Road) -> str:
    """Draw a roadbook's outline in `currentColor`: from a dot to a flag, and dotted on snow."""
    stretches = ribbon_of(road).stretches
    lines = []
    for each in stretches:
        legs = (6 if road.length < 200 else 2) if each.space.corner else 1
        lines.append([each.point(each.length * n / legs) for n in range(legs + 1)])
    least, most = bounds(point for line in lines for point in line)
    room, extent = _OUTLINE - (40 + 40j), most - least
    scale = min(room.real / max(extent.real, 1), room.imag / max(extent.imag, 1))
    shift = (_OUTLINE - (most + least) * scale) / 2
    lines = [[point * scale + shift for point in line] for line in lines]
    weight = min(3.5, max(1.0, scale * 40))
    paths = []
    for snowy, places in groupby(range(len(lines)), lambda n: road.snowy(road.places[n].id, None)):
        run = [lines[place] for place in places]
        data = svg.line(run[0][:1] + [point for line in run for point in line[1:]])
        dots = {"stroke_dasharray": f"0.1 {weight * 1.6:.1f}", "class_": "snow"} if snowy else {}
        paths.append(svg.stroke(data, "currentColor", weight, **dots))
    flag = svg.put(
        lines[-1][-1],
        svg.stroke("M0 0V-16H12V-8H0", "currentColor", 1.2),
        svg.fill("M0-16h4v4h-4zM8-16h4v4h-4zM4-12h4v4h-4z", "currentColor"),
    )
    start = svg.disc(lines[0][0], 5, "currentColor")
    drawing = svg.rounded(*paths, start, flag)
    return svg.document(_summary(road), _OUTLINE, drawing)


def rally_svg(rally: Rally) -> str:
    """Draw every stage of a checked rally, one below another. Each board carries the legend."""
    boards = [board(road) for road in roads(rally)]
    size = svg.size_to_fit(rally.name, _SHEET - 100, 52)
    parts = [svg.text(rally.name, complex(_SHEET / 2, 64), size, svg.PAPER)]
    top = 120.0
    for number, (stage, drawn) in enumerate(zip(rally.stages, boards, strict=True), 1):
        fields = {"number": number, "stage": stage.name}
        if number == len(boards):
            caption = tr("Stage {number}: {stage}", **fields)
        elif stage.assistance:
            caption = tr("Stage {number}: {stage}, then assistance", **fields)
        else:
            caption = tr("Stage {number}: {stage}, with no assistance after it", **fields)
        parts.append(svg.text(caption, complex(_SHEET / 2, top + 16), 24, svg.PAPER))
        scale = min(1, (_SHEET - 2 * _GAP) / drawn.width)
        corner = complex((_SHEET - drawn.width * scale) / 2, top + 40)
        transform = f"{svg.placed(corner)}scale({scale:.5f})"
        parts.append(svg.tag("g", drawn.art, transform=transform))
        top += 40 + drawn.height * scale + _GAP
    sheet = complex(_SHEET, top)
    table = svg.box(0j, sheet, boards[0].ground)
    return svg.document(rally.name, sheet, table, svg.lettering(*parts))
