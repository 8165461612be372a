"""Chapter 1: the rally, from the starting order through rounds and stages to the end."""

from msgspec.structs import replace

from pacenote.core.chance import Die, Roll
from pacenote.games.rallyman import events
from pacenote.games.rallyman.events import Log
from pacenote.games.rallyman.moves import Tyres
from pacenote.games.rallyman.road import START
from pacenote.games.rallyman.rules import repairs, weather
from pacenote.games.rallyman.rules.dice import HAZARD
from pacenote.games.rallyman.rules.setup import Setup
from pacenote.games.rallyman.rules.standings import places, stage_winners
from pacenote.games.rallyman.state import (
    Car,
    ChoosingTyres,
    DrawingLots,
    Driving,
    Mending,
    Over,
    Retirement,
    RollingWeather,
    StageTime,
    State,
    with_car,
)

NEW_TURN = Driving()


def opening(setup: Setup) -> State:
    """1.4 and 1.7"""
    cars = (Car(sisu=setup.options.sisu),) * setup.seats
    state = State(DrawingLots(), cars, tuple(range(setup.seats)), setup.full_deck)
    state = replace(state, weather=weather.forecast(setup, 0))
    if setup.options.start_order == "lot" and setup.seats > 1:
        return state
    return _look_at_the_sky(setup, state, [])


def lot(setup: Setup, drawn: tuple[int, ...]) -> Roll:
    left = {f"seat {seat + 1}": 1 for seat in range(setup.seats) if seat not in drawn}
    return Roll("lot", None, (Die.of(f"start number {len(drawn) + 1}", left),))


def lot_drawn(setup: Setup, state: State, drawn: tuple[int, ...], face: str, log: Log) -> State:
    drawn = (*drawn, int(face.removeprefix("seat ")) - 1)
    left = tuple(seat for seat in range(setup.seats) if seat not in drawn)
    if len(left) > 1:
        return replace(state, phase=DrawingLots(drawn))
    log.append(events.LotsDrawn(drawn + left))
    return _look_at_the_sky(setup, replace(state, order=drawn + left), log)


def _look_at_the_sky(setup: Setup, state: State, log: Log) -> State:
    if setup.options.weather == "variable":
        return replace(state, phase=RollingWeather())
    return _prepare_cars(setup, state, log)


def weather_rolled(setup: Setup, state: State, faces: tuple[str, ...], log: Log) -> State:
    snowy = tuple(face == HAZARD for face in faces)
    log.append(events.WeatherRolled(state.stage, snowy))
    return _prepare_cars(setup, replace(state, weather=snowy), log)


def _prepare_cars(setup: Setup, state: State, log: Log) -> State:
    """8.3 and 11.2"""
    if state.stage == 0 or setup.rally.stages[state.stage - 1].assistance:
        return _ask_next(setup, state, ChoosingTyres(state.order), log)
    flat = tuple(seat for seat in state.order if repairs.can_mend(state.cars[seat]))
    return _ask_next(setup, state, Mending(flat), log)


def _ask_next(setup: Setup, state: State, phase: ChoosingTyres | Mending, log: Log) -> State:
    if seats := tuple(seat for seat in phase.seats if state.cars[seat].status != "retired"):
        return replace(state, phase=replace(phase, seats=seats))
    starters = tuple(seat for seat in state.order if state.cars[seat].status != "retired")
    log.append(events.StageStarted(state.stage, starters))
    return _new_round(setup, state, log)


def fit_tyres(setup: Setup, state: State, phase: ChoosingTyres, tyres: Tyres, log: Log) -> State:
    seat = phase.seats[0]
    log.append(events.TyresFitted(seat, tyres))
    state = with_car(state, seat, replace(state.cars[seat], tyres=tyres))
    return _ask_next(setup, state, ChoosingTyres(phase.seats[1:]), log)


def mend_between_stages(setup: Setup, state: State, phase: Mending, use: bool, log: Log) -> State:
    seat = phase.seats[0]
    if use:
        log.append(events.Mended(seat, 0))
        state = with_car(state, seat, repairs.mended(state.cars[seat], 0))
    return _ask_next(setup, state, Mending(phase.seats[1:]), log)


def next_turn(setup: Setup, state: State, log: Log) -> State:
    if rest := state.to_move[1:]:
        return replace(state, to_move=rest, phase=NEW_TURN)
    return _new_round(setup, state, log)


def _new_round(setup: Setup, state: State, log: Log) -> State:
    """1.5 and 1.6. The sort is stable, so the earlier arrival settles what is left."""
    cars, spaces = state.cars, setup.roads[state.stage].spaces
    order = [seat for seat in state.arrivals if cars[seat].status == "running"]
    if len(order) > 1:
        order.sort(key=lambda seat: (-spaces[cars[seat].space].place, -cars[seat].gear))
    for seat in state.order:
        if cars[seat].status == "waiting":
            state = with_car(state, seat, replace(cars[seat], status="running"))
            state = replace(state, arrivals=(*state.arrivals, seat))
            order.append(seat)
            break
    if order:
        return replace(state, to_move=tuple(order), phase=NEW_TURN)
    return _end_stage(setup, replace(state, to_move=()), log)


def _end_stage(setup: Setup, state: State, log: Log) -> State:
    """1.4, 8.4 and 10.2"""
    log.append(events.StageEnded(state.stage, stage_winners(state, state.stage)))
    if state.stage + 1 == len(setup.roads) or not running(setup, state):
        return _end_rally(state, log)
    assistance = setup.rally.stages[state.stage].assistance
    cars = tuple(_at_the_start(car, assistance) for car in state.cars)
    order = tuple(sorted(state.order, key=lambda seat: cars[seat].total))
    stage = state.stage + 1
    state = State(NEW_TURN, cars, order, state.deck, stage, weather.forecast(setup, stage))
    if assistance:
        log.append(events.Serviced())
    for seat in running(setup, state):
        if cars[seat].damage > repairs.MOST_DAMAGE:
            state = _retired(setup, state, seat, "damage", log)
    return _look_at_the_sky(setup, state, log) if running(setup, state) else _end_rally(state, log)


def _at_the_start(car: Car, assistance: bool) -> Car:
    if car.status == "retired":
        return replace(car, space=START)
    car = replace(car, status="waiting", space=START, posture="road", gear=0, dirt=0, splits=())
    return repairs.serviced(car) if assistance else car


def _end_rally(state: State, log: Log) -> State:
    first = (seat for seat, place in enumerate(places(state)) if place == 1)
    winners = tuple(seat for seat in first if not state.cars[seat].retirement)
    log.append(events.RallyEnded(winners))
    return replace(state, phase=Over(), to_move=())


def running(setup: Setup, state: State) -> tuple[int, ...]:
    return tuple(
        seat
        for seat, car in enumerate(state.cars)
        if car.status != "retired" and len(car.times) < len(setup.roads)
    )


def _retired(setup: Setup, state: State, seat: int, reason: Retirement, log: Log) -> State:
    """1.8"""
    car = state.cars[seat]
    reached = 0 if car.status == "finished" else setup.roads[state.stage].spaces[car.space].place
    log.append(events.Retired(seat, reason))
    return with_car(state, seat, replace(car, status="retired", retirement=reason, reached=reached))


def retire_driver(setup: Setup, state: State, reason: Retirement, log: Log) -> State:
    """Retire the car whose turn it is, with no card."""
    if setup.options.rejoin_seconds and reason != "resigned":
        return next_turn(setup, _rejoined(setup, state, reason, log), log)
    return next_turn(setup, _retired(setup, state, state.driver, reason, log), log)


def _rejoined(setup: Setup, state: State, reason: Retirement, log: Log) -> State:
    """14.1 and 14.2: every car comes back in one condition, which keeps the solver exact."""
    seat, car = state.driver, state.car
    time = StageTime(car.clock + setup.options.rejoin_seconds, car.splits, reason)
    log += events.Retired(seat, reason), events.Rejoined(seat, state.stage, time.seconds)
    car = replace(car, status="finished", times=(*car.times, time), chrono=0, markers=0, sisu=False)
    return with_car(state, seat, repairs.serviced(car))


def resign(setup: Setup, state: State, seat: int, log: Log) -> State:
    if state.to_move and seat == state.driver:
        return retire_driver(setup, state, "resigned", log)
    state = _retired(setup, state, seat, "resigned", log)
    if not running(setup, state):
        return _end_rally(state, log)
    if isinstance(state.phase, ChoosingTyres | Mending):
        return _ask_next(setup, state, state.phase, log)
    return replace(state, to_move=tuple(other for other in state.to_move if other != seat))
