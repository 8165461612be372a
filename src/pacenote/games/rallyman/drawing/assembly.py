"""Puts a stage's board together."""

from dataclasses import dataclass, field
from functools import lru_cache

from pacenote.games.rallyman.drawing import surface, svg
from pacenote.games.rallyman.drawing.ribbon import Ribbon, ribbon_of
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
    art = svg.box(0j, complex(ribbon.width, ribbon.height), "#9dbb68", rx=16)
    art += svg.lettering(surface.road_art(ribbon, weather), surface.notes(ribbon))
    spots = tuple(spot_of(ribbon, space) for space in road.spaces)
    return Board(ribbon.width, ribbon.height, art, "#2b2622", spots, ribbon)
