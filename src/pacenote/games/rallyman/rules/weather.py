"""Chapter 11: weather and split times."""

from bisect import bisect_right

from msgspec.structs import replace

from pacenote.core.chance import Roll
from pacenote.games.rallyman.events import Log, SplitTimed
from pacenote.games.rallyman.road import Road, Weather
from pacenote.games.rallyman.rules.dice import hazard_die, hazard_faces
from pacenote.games.rallyman.rules.setup import Setup
from pacenote.games.rallyman.state import Car


def forecast(setup: Setup, stage: int) -> Weather:
    """11.1: a stage's weather before any roll."""
    if setup.options.weather == "fixed":
        return None
    return (False,) * len(setup.roads[stage].zones)


def weather_roll(setup: Setup, stage: int) -> Roll:
    """11.1"""
    dice = (
        hazard_die(f"die {min(zone, 5)}, zone {zone}", hazard_faces(setup.options, min(zone, 5)))
        for zone in range(1, len(setup.roads[stage].zones) + 1)
    )
    return Roll("weather", None, tuple(dice))


def split_timed(road: Road, seat: int, car: Car, log: Log) -> Car:
    """11.3: at the end of a turn."""
    passed = bisect_right(road.checkpoints, road.spaces[car.space].place)
    while len(car.splits) < passed:
        log.append(SplitTimed(seat, len(car.splits), car.clock))
        car = replace(car, splits=(*car.splits, car.clock))
    return car
