"""2.6 and chapter 10: the end of a turn, and the finish."""

from msgspec.structs import replace

from pacenote.games.rallyman import events
from pacenote.games.rallyman.events import Log
from pacenote.games.rallyman.rules.dice import card_seconds
from pacenote.games.rallyman.rules.rally import next_turn, retire_driver
from pacenote.games.rallyman.rules.repairs import MOST_DAMAGE
from pacenote.games.rallyman.rules.setup import Setup
from pacenote.games.rallyman.rules.weather import split_timed
from pacenote.games.rallyman.state import Car, StageTime, State, with_car


def take_card(setup: Setup, state: State, log: Log, moved: bool = True) -> State:
    """2.6"""
    seat = state.to_move[0]
    car = state.cars[seat]
    seconds = card_seconds(setup.options, car.gear)
    log.append(events.CardTaken(seat, car.gear, seconds, moved))
    return end_turn(setup, state, replace(car, chrono=car.chrono + seconds), log)


def end_turn(setup: Setup, state: State, car: Car, log: Log) -> State:
    """Hand on the dice, leaving the driver's car as given (10.3)."""
    road, seat = setup.roads[state.stage], state.to_move[0]
    if road.checkpoints:
        car = split_timed(road, seat, car, log)
    if road.spaces[car.space].kind == "finish":
        if car.damage > MOST_DAMAGE and _must_rejoin(setup, state.stage):
            return retire_driver(setup, with_car(state, seat, car), "damage", log)
        log.append(events.Finished(seat, car.clock, car.markers))
        times = (*car.times, StageTime(car.clock, car.splits))
        car = replace(car, status="finished", times=times, chrono=0, markers=0)
    return next_turn(setup, with_car(state, seat, car), log)


def _must_rejoin(setup: Setup, stage: int) -> bool:
    """Say whether a car that finishes with five damage takes the penalty for rejoining (14.3)."""
    return bool(setup.options.rejoin_seconds) and len(setup.until_assistance(stage)) > 1
