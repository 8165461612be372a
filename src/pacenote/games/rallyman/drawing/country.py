"""What kind of land lies at each point of the board, and how far it is from the road."""

from cmath import rect
from math import sin, tau
from random import Random
from typing import NamedTuple

from pacenote.games.rallyman.course import Scenery
from pacenote.games.rallyman.drawing.grid import Grid
from pacenote.games.rallyman.drawing.ribbon import Ribbon
from pacenote.games.rallyman.road import Road, Space, Weather

SHORE = 108.0
LAKE = 270.0
"""The sea and a forest's lakes begin at this remoteness."""


class Land(NamedTuple):
    scenery: Scenery
    snowy: bool


def land_of(road: Road, space: Space, weather: Weather) -> Land:
    return Land(road.zones[space.zone].scenery, road.snowy(space.id, weather))


class Country:
    """Each point takes its land from the nearest bit of road."""

    def __init__(self, ribbon: Ribbon, weather: Weather, rng: Random) -> None:
        self.grid = grid = Grid(ribbon.width, ribbon.height)
        sites = [
            (each.point(d), each.ahead(d), land_of(ribbon.road, each.space, weather))
            for each in ribbon.stretches
            for d in each.steps()[:: 4 if each.space.corner else 2]
        ]
        nearest = [sites[n] for n in grid.nearest([site[0] for site in sites])]
        # Seen from the nearest bit of road, facing along it: the imaginary part is to the right.
        seen = [
            (point - at) / ahead for point, (at, ahead, _) in zip(grid.points, nearest, strict=True)
        ]
        self.gaps = [abs(each) for each in seen]
        swell = _swell(grid.points, rng)
        self.remoteness = [
            gap + min(0.3 * gap, 70) * by for gap, by in zip(self.gaps, swell, strict=True)
        ]
        """This is the distance from the road, made uneven. It stands in for height and depth."""
        self.lands = [
            nearest[grid.node(point + (1 + 1j) * min(0.3 * gap, 60) * by)][2]
            for point, gap, by in zip(grid.points, self.gaps, swell, strict=True)
        ]
        self.shares = {
            land: grid.blurred([float(each == land) for each in self.lands])
            for land in dict.fromkeys(self.lands)
        }
        self.sea = self._sea(seen)

    def _sea(self, seen: list[complex]) -> list[float]:
        """Return the remoteness on the coast's more open side of the road, and little elsewhere."""
        coast = [land.scenery == "coast" for land in self.lands]
        side = sum(each.imag for each, salty in zip(seen, coast, strict=True) if salty)
        wet = [
            float(salty and each.imag * side > 0) for each, salty in zip(seen, coast, strict=True)
        ]
        return self.faded(self.remoteness, self.grid.blurred(self.grid.blurred(wet)))

    def faded(self, values: list[float], shares: list[float]) -> list[float]:
        """Return the values, falling away at the border of a land."""
        return [
            min(v, (share - 0.42) * 900 * share) for v, share in zip(values, shares, strict=True)
        ]


def _swell(points: list[complex], rng: Random) -> list[float]:
    waves = [
        (rect(tau / length, rng.random() * tau), rng.random() * tau, height)
        for length, height in ((610, 0.5), (370, 0.4), (230, 0.25), (150, 0.14))
    ]
    return [sum(h * sin((point * way).real + start) for way, start, h in waves) for point in points]
