"""Chapter 7: losing control."""

from functools import lru_cache

from msgspec.structs import replace

from pacenote.core.chance import Die, Roll
from pacenote.games.rallyman import events
from pacenote.games.rallyman.course import Side
from pacenote.games.rallyman.events import Log
from pacenote.games.rallyman.rules.finish import end_turn, take_card
from pacenote.games.rallyman.rules.rally import retire_driver
from pacenote.games.rallyman.rules.repairs import MOST_DAMAGE
from pacenote.games.rallyman.rules.setup import Setup
from pacenote.games.rallyman.state import Cause, DrawingLoss, DrawingShortcut, State, with_car

BACKS = ("spin", "left", "right")


def lose(setup: Setup, state: State, cause: Cause, log: Log) -> State:
    """Lose control (7.1), which over the line costs only damage (10.2)."""
    seat, car = state.driver, state.car
    if car.space == setup.roads[state.stage].finish:
        log.append(events.LostControl(seat, cause, 0, finishing=True))
        return take_card(setup, with_car(state, seat, replace(car, damage=car.damage + 1)), log)
    seconds = setup.options.loss_seconds
    log.append(events.LostControl(seat, cause, seconds))
    state = with_car(state, seat, replace(car, gear=0, chrono=car.chrono + seconds))
    return replace(state, phase=DrawingLoss(car.gear))


@lru_cache(maxsize=256)
def card_back(seat: int, gear: int, counts: tuple[int, ...]) -> Roll:
    """7.2"""
    die = Die.of(f"the back of card {gear}", dict(zip(BACKS, counts, strict=True)))
    return Roll("card back", seat, (die,))


def card_turned(setup: Setup, state: State, back: str, log: Log) -> State:
    if back == "spin":
        return _spin(setup, state, log)
    return _go_off(setup, state, "left" if back == "left" else "right", log)


def _spin(setup: Setup, state: State, log: Log) -> State:
    """7.3"""
    car = state.car
    space = setup.roads[state.stage].spaces[car.space]
    target = space.corner.inside if space.corner and space.kind == "slide" else car.space
    log.append(events.Spun(state.driver, car.space, target))
    return end_turn(setup, state, replace(car, space=target, posture="spun"), log)


def _go_off(setup: Setup, state: State, side: Side, log: Log) -> State:
    """7.4 to 7.6"""
    seat, car = state.driver, state.car
    space = setup.roads[state.stage].spaces[car.space]
    if (corner := space.corner) and corner.shortcut is not None:
        if space.kind != "shortcut" and side == corner.turns:
            log.append(events.Thrown(seat, car.space, corner.shortcut, True))
            state = with_car(state, seat, replace(car, space=corner.shortcut))
            return replace(state, phase=DrawingShortcut(None))
        if space.kind == "shortcut" and side != corner.turns:
            log.append(events.Thrown(seat, car.space, corner.inside, False))
            return end_turn(setup, state, replace(car, space=corner.inside), log)
    damage = space.part.damage[side == "right"]
    log.append(events.WentOff(seat, side, damage))
    car = replace(car, posture=side, damage=car.damage + damage)
    if car.damage > MOST_DAMAGE:
        return retire_driver(setup, with_car(state, seat, car), "damage", log)
    return end_turn(setup, state, car, log)
