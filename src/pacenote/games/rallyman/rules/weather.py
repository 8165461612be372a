"""Chapter 11: weather and split times."""

from bisect import bisect_right
from collections.abc import Iterator

from msgspec.structs import replace

from pacenote.core.chance import Roll
from pacenote.games.rallyman.events import Log, SplitTimed
from pacenote.games.rallyman.road import Road, Weather
from pacenote.games.rallyman.rules.dice import hazard_die, hazard_faces
from pacenote.games.rallyman.rules.setup import Setup
from pacenote.games.rallyman.state import Car, State


def forecast(setup: Setup, stage: int) -> Weather:
    """Return a stage's weather before any roll (11.1)."""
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


def snow_ahead(setup: Setup, state: State) -> Iterator[tuple[Road, int | None]]:
    """Yield each road up to the next assistance, with its snowy spaces if they are known."""
    for stage in setup.until_assistance(state.stage):
        road = setup.roads[stage]
        if stage > state.stage and setup.options.weather == "variable":
            yield road, None
        else:
            sky = state.weather if stage == state.stage else forecast(setup, stage)
            yield road, sum(road.snowy(space.id, sky) for space in road.places[1:-1])


def split_timed(road: Road, seat: int, car: Car, log: Log) -> Car:
    """Time the car at each checkpoint that it has passed, at the end of a turn (11.3)."""
    passed = bisect_right(road.checkpoints, road.spaces[car.space].place)
    while len(car.splits) < passed:
        log.append(SplitTimed(seat, len(car.splits), car.clock))
        car = replace(car, splits=(*car.splits, car.clock))
    return car
