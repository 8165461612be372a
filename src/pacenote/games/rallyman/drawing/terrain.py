"""Paints the ground: grass, hills and water, in layers like cut paper."""

from itertools import groupby

from pacenote.games.rallyman.drawing.canvas import Canvas
from pacenote.games.rallyman.drawing.country import LAKE, SHORE, Land
from pacenote.kit import svg
from pacenote.kit.svg import box, fill, line, stroke, tag

_Layers = tuple[tuple[float, str], ...]

_GRASS = {"farmland": "#a5c56c", "forest": "#86ad5e", "mountain": "#a9b97c", "coast": "#bccd86"}
_SNOW = "#e9f0f7"
_PAPER, _RULING = "#e7e9cf", "#cdd3b0"
_SQUARE = 60
_HEIGHTS: dict[Land, _Layers] = {
    Land("forest", False): ((72, "#6b9851"), (120, "#54834a")),
    Land("forest", True): ((72, "#dde8f2"), (120, "#cfdeec")),
    Land("coast", False): ((120, "#adc57a"), (190, "#9fbb70")),
    Land("coast", True): ((120, "#f4f8fc"),),
    Land("mountain", False): (
        *((78, "#b3b787"), (116, "#bab490"), (156, "#b8ae98")),
        *((200, "#c3bbab"), (255, "#d0cabe"), (320, "#dedad1")),
    ),
    Land("mountain", True): (
        *((78, "#dde7f2"), (116, "#e5edf6"), (156, "#edf3f9")),
        *((200, "#f4f8fc"), (255, "#fafcfe"), (320, "#ffffff")),
    ),
}
_WATER: _Layers = ((0, "#7fcdd0"), (28, "#5ab4c8"), (72, "#4199bd"), (140, "#3381ad"))
_ICE: _Layers = ((0, "#c2e2ef"), (28, "#acd5e9"))


def _colour(land: Land) -> str:
    return _SNOW if land.snowy else _GRASS[land.scenery]


def ground(canvas: Canvas) -> str:
    country, grid = canvas.country, canvas.country.grid
    grass = [_colour(land) for land in country.shares]
    art = [box(20 + 20j, canvas.size - 40 - 40j, grass[0])]
    for colour, shares in list(zip(grass, country.shares.values(), strict=True))[1:]:
        rim = grid.above(shares, 0.42)
        art.append(fill(rim, colour, stroke=colour, stroke_width=26, stroke_opacity=0.45))
    for number, (land, shares) in enumerate(country.shares.items()):
        heights = country.faded(country.remoteness, shares)
        for level, colour in _HEIGHTS.get(land, ()):
            terrace = grid.above(heights, level)
            if land.scenery == "mountain" and terrace:
                art.append(_terrace(canvas, f"t{number}-{level}", terrace, colour, land.snowy))
            else:
                art.append(fill(terrace, colour))
        if land.scenery == "forest":
            bank = _SNOW if land.snowy else "#a9b877"
            art.append(_water(canvas, heights, LAKE, bank, _ICE if land.snowy else _WATER[1:3]))
    sand = "#eedfae" if Land("coast", False) in country.shares else "#fafcfe"
    return "".join(art) + _water(canvas, country.sea, SHORE, sand, _WATER)


def bare_ground(canvas: Canvas) -> str:
    """Draw a surveyor's squared sheet, with the colour of each land in a band along its road."""
    bands = (
        stroke(line(point for each in run for point in each.line(0)), _colour(land), 170)
        for land, run in groupby(canvas.ribbon.stretches, canvas.land)
    )
    right, foot = int(canvas.size.real) - 20, int(canvas.size.imag) - 20
    ruling = [f"M{x} 20V{foot}" for x in range(20, right, _SQUARE)]
    ruling += [f"M20 {y}H{right}" for y in range(20, foot, _SQUARE)]
    sheet = box(20 + 20j, canvas.size - 40 - 40j, _PAPER) + stroke("".join(ruling), _RULING, 2)
    return sheet + svg.rounded(*bands)


def _terrace(canvas: Canvas, name: str, outline: str, colour: str, snowy: bool) -> str:
    shape = canvas.define(name, "path", d=outline)
    return (
        tag("use", href=shape, x=4, y=6, fill="#5f83ad4d" if snowy else "#3a332645")
        + tag("use", href=shape, x=-1, y=-1.5, fill="#ffffff70")
        + tag("use", href=shape, fill=colour)
    )


def _water(canvas: Canvas, depths: list[float], shore: float, bank: str, layers: _Layers) -> str:
    grid = canvas.country.grid
    art = fill(grid.above(depths, shore - 34), bank)
    for depth, colour in layers:
        below = depth - layers[0][0]
        surf = {} if below else {"stroke": "#ffffffc0", "stroke_width": "3"}
        art += fill(grid.above(depths, shore + below), colour, **surf)
    return art
