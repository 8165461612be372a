"""Puts a stage's board together."""

from dataclasses import dataclass, field

from pacenote.core.language import cached_per_language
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
    """This is a stage as it is drawn. Its viewBox is `0 0 width height`."""

    width: float
    height: float
    art: str = field(repr=False)
    """This SVG fragment has everything but the cars. It uses no styles and no scripts."""
    ground: str
    spots: tuple[Spot, ...] = field(repr=False)
    """They are indexed by `Space.id`."""
    _ribbon: Ribbon = field(repr=False, compare=False)

    def path(self, a: int, b: int) -> tuple[Point, ...]:
        """Return the points that a car drives from the centre of space `a` to that of `b`."""
        return drive(self._ribbon, a, b)

    def verge(self, places: range, gap: float) -> list[complex]:
        """Return the outline of a stretch of road, a gap beyond its edges."""
        stretches = [self._ribbon.stretches[place] for place in places]
        left, right = ([p for each in stretches for p in each.side(side, gap)] for side in (-1, 1))
        return left + right[::-1]

    def notes(self) -> str:
        """Return the painted notes alone, to show over something that would hide them."""
        return svg.lettering(surface.notes(self._ribbon))


@cached_per_language(32)
def board(road: Road, weather: Weather = None) -> Board:
    return _board(Canvas(ribbon_of(road), weather))


def working_board(road: Road) -> Board:
    """Draw the editor's board quickly, with a steady layout and nothing far from the road."""
    return _board(Canvas(unrolled(road, steady_layout(road)), None, bare=True))


def markers(canvas: Canvas) -> str:
    """Draw the signs that a player needs. Each claims its ground before the next."""
    return svg.layers(
        signs.gantries(canvas),
        roadside.damage_marks(canvas),
        signs.checkpoints(canvas),
        signs.milestones(canvas),
        signs.names(canvas),
    )


def _board(canvas: Canvas) -> Board:
    # What matters most to a player claims its ground first, and is painted last.
    ribbon, marked = canvas.ribbon, markers(canvas)
    if canvas.bare:
        land = [terrain.bare_ground(canvas), roadside.barriers(canvas), roadside.obstacles(canvas)]
    else:
        fields = Fields(canvas)
        land = [
            terrain.ground(canvas),
            fields.art(),
            roadside.barriers(canvas),
            roadside.spectators(canvas),
            roadside.obstacles(canvas),
            scenery(canvas, fields),
        ]
    landscape = svg.layers(*land, surface.road_art(canvas), marked, surface.notes(ribbon))
    picture = svg.lettering(frame.mounted(canvas, landscape))
    spots = tuple(spot_of(ribbon, space) for space in ribbon.road.spaces)
    art = canvas.definitions() + picture
    return Board(ribbon.width, ribbon.height, art, frame.TABLE, spots, ribbon)
