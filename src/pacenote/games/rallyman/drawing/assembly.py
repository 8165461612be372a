"""Puts a stage's board together."""

from dataclasses import dataclass, field
from functools import lru_cache

from pacenote.core import svg
from pacenote.games.rallyman.drawing import frame, roadside, signs, surface, terrain
from pacenote.games.rallyman.drawing.canvas import Canvas
from pacenote.games.rallyman.drawing.fields import Fields
from pacenote.games.rallyman.drawing.ribbon import Ribbon, ribbon_of
from pacenote.games.rallyman.drawing.scenery import scenery
from pacenote.games.rallyman.drawing.spots import Point, Spot, drive, spot_of
from pacenote.games.rallyman.road import Road, Weather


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


@lru_cache(maxsize=32)
def board(road: Road, weather: Weather = None) -> Board:
    ribbon = ribbon_of(road)
    spots = tuple(spot_of(ribbon, space) for space in road.spaces)
    art = _art(Canvas(ribbon, weather))
    return Board(ribbon.width, ribbon.height, art, frame.TABLE, spots, ribbon)


def _art(canvas: Canvas) -> str:
    # What matters most to a player claims its ground first, and is painted last.
    markers = [
        signs.gantries(canvas),
        roadside.damage_marks(canvas),
        signs.checkpoints(canvas),
        signs.milestones(canvas),
        signs.names(canvas),
    ]
    fields = Fields(canvas)
    landscape = [
        terrain.ground(canvas),
        fields.art(),
        roadside.barriers(canvas),
        roadside.spectators(canvas),
        roadside.obstacles(canvas),
        scenery(canvas, fields),
        surface.road_art(canvas),
        *markers,
        surface.notes(canvas.ribbon),
    ]
    picture = svg.lettering(frame.mounted(canvas, "".join(landscape)))
    return canvas.definitions() + picture
