"""What the painters of one board share: its definitions, its free ground and its chance."""

from hashlib import sha256
from random import Random

from pacenote.games.rallyman.drawing.country import Country, Land, land_of
from pacenote.games.rallyman.drawing.layout import seed_of
from pacenote.games.rallyman.drawing.props import prop
from pacenote.games.rallyman.drawing.ribbon import TRACK, Ribbon, Stretch
from pacenote.games.rallyman.road import Weather
from pacenote.kit import svg
from pacenote.kit.geometry import Ground

BORDER = 44.0
"""This is from the edge of the picture to the edge of the landscape."""


class Canvas(Ground):
    def __init__(self, ribbon: Ribbon, weather: Weather, bare: bool = False) -> None:
        """A `bare` one has no `country`, which is slow to survey."""
        super().__init__()
        road = ribbon.road
        self.ribbon, self.weather, self.bare = ribbon, weather, bare
        self.size = complex(ribbon.width, ribbon.height)
        self.rng = Random(seed_of(road))
        if not bare:
            self.country = Country(ribbon, weather, self.rng)
        # Boards share a page, so an id is the same only where the drawing is.
        drawn = repr((road.name, road.spaces, road.zones, weather)) + "bare" * bare
        self._prefix = "b" + sha256(drawn.encode()).hexdigest()[:7]
        self._definitions: dict[str, str] = {}
        for each in ribbon.stretches:
            for left, right in each.ladder[:: 2 if each.space.corner else 1]:
                self.take((left + right) / 2, abs(left - right) / 2 + 4)
            for point in each.track[::2]:
                self.take(point, TRACK + 2)

    def land(self, stretch: Stretch) -> Land:
        return land_of(self.ribbon.road, stretch.space, self.weather)

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.rng.random()

    def pick(self, names: tuple[str, ...]) -> str:
        return names[int(self.between(0, len(names)))]

    def define(self, name: str, element: str, *children: str, **attributes: str | float) -> str:
        """Add an element to the definitions, and return the reference to it."""
        self._definitions[name] = svg.tag(element, *children, id=self._prefix + name, **attributes)
        return f"#{self._prefix}{name}"

    def definitions(self) -> str:
        return svg.tag("defs", *self._definitions.values())

    def stamp(self, name: str, snowy: bool, point: complex, heading: complex = 1) -> str:
        """Draw one of the props at a point. `heading` turns and scales it."""
        key = name + "-snow" * snowy
        if key not in self._definitions:
            self.define(key, "g", prop(name, snowy))
        return svg.tag("use", href=f"#{self._prefix}{key}", transform=svg.placed(point, heading))

    def shows(self, centre: complex, radius: float) -> bool:
        """Say whether a round patch is wholly within the border."""
        far = self.size - centre
        return min(centre.real, centre.imag, far.real, far.imag) > BORDER + radius
