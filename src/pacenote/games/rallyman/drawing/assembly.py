"""Puts a stage's board together."""

from dataclasses import dataclass, field
from functools import lru_cache

from pacenote.games.rallyman.drawing import frame, roadside, signs, surface, terrain
from pacenote.games.rallyman.drawing.canvas import Canvas
from pacenote.games.rallyman.drawing.fields import Fields
from pacenote.games.rallyman.drawing.layout import steady_layout
from pacenote.games.rallyman.drawing.ribbon import Ribbon, ribbon_of, unrolled
from pacenote.games.rallyman.drawing.scenery import scenery
from pacenote.games.rallyman.drawing.spots import Point, Spot, drive, spot_of
from pacenote.games.rallyman.road import Road, Weather
from pacenote.kit import svg


@dataclass(frozen=True, slots=True)
class Board:
    """A stage, drawn. Its viewBox is `0 0 width height`."""

    width: float
    height: float
    art: str = field(repr=False)
    """An SVG fragment of everything but the cars. It uses no styles and no scripts."""
    ground: str
    """The colour of the table that the board lies on."""
    spots: tuple[Spot, ...] = field(repr=False)
    """Indexed by `Space.id`."""
    _ribbon: Ribbon = field(repr=False, compare=False)

    def path(self, a: int, b: int) -> tuple[Point, ...]:
        """The points that a car drives from the centre of space `a` to the centre of space `b`."""
        return drive(self._ribbon, a, b)

    def verge(self, places: range, gap: float) -> list[complex]:
        """The outline of a stretch of road, a gap beyond its edges."""
        stretches = [self._ribbon.stretches[place] for place in places]
        left, right = ([p for each in stretches for p in each.side(side, gap)] for side in (-1, 1))
        return left + right[::-1]

    def notes(self) -> str:
        """The painted notes alone, to show over something that would hide them."""
        return svg.lettering(surface.notes(self._ribbon))


@lru_cache(maxsize=32)
def board(road: Road, weather: Weather = None) -> Board:
    return _board(Canvas(ribbon_of(road), weather), scenic=True)


def working_board(road: Road) -> Board:
    """For the editor: quick to draw, with a steady layout and nothing far from the road."""
    return _board(Canvas(unrolled(road, steady_layout(road)), None, bare=True), scenic=False)


def _board(canvas: Canvas, scenic: bool) -> Board:
    ribbon = canvas.ribbon
    spots = tuple(spot_of(ribbon, space) for space in ribbon.road.spaces)
    return Board(ribbon.width, ribbon.height, _art(canvas, scenic), frame.TABLE, spots, ribbon)


def _art(canvas: Canvas, scenic: bool) -> str:
    # What matters most to a player claims its ground first, and is painted last.
    markers = [
        signs.gantries(canvas),
        roadside.damage_marks(canvas),
        signs.checkpoints(canvas),
        signs.milestones(canvas),
        signs.names(canvas),
    ]
    if scenic:
        fields = Fields(canvas)
        land = [
            terrain.ground(canvas),
            fields.art(),
            roadside.barriers(canvas),
            roadside.spectators(canvas),
            roadside.obstacles(canvas),
            scenery(canvas, fields),
        ]
    else:
        land = [terrain.bare_ground(canvas), roadside.barriers(canvas), roadside.obstacles(canvas)]
    landscape = [*land, surface.road_art(canvas), *markers, surface.notes(canvas.ribbon)]
    picture = svg.lettering(frame.mounted(canvas, "".join(landscape)))
    return canvas.definitions() + picture
