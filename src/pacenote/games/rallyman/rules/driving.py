"""Chapter 3: playing a die, and what comes of it."""

from msgspec.structs import replace

from pacenote.games.rallyman import events
from pacenote.games.rallyman.events import Face, Log
from pacenote.games.rallyman.hand import DIE, GAS, SIZE, gas_in
from pacenote.games.rallyman.moves import Play
from pacenote.games.rallyman.rules import attack, control
from pacenote.games.rallyman.rules.dice import gas_dice, gear_dice
from pacenote.games.rallyman.rules.finish import take_card
from pacenote.games.rallyman.rules.landing import Landing
from pacenote.games.rallyman.rules.outlook import Outlook, Plays, land, outlook
from pacenote.games.rallyman.rules.rally import retire_driver
from pacenote.games.rallyman.rules.setup import Setup
from pacenote.games.rallyman.state import (
    Attacking,
    Car,
    Cause,
    DrawingShortcut,
    Driving,
    GivingUpGas,
    OfferingSisu,
    State,
    Turn,
    seated,
    with_car,
)


def plays(ahead: Outlook, car: Car, turn: Turn) -> Plays:
    """Return the dice that may be named next, each with where it lands (3.1)."""
    if turn.attack:
        return attack.next_steps(ahead, car, turn)
    return ahead.plays_left(
        car.space, car.dirt, car.gear, turn.played, gear_dice(car), gas_dice(car)
    )


def securing_price(turn: Turn) -> int:
    """3.3"""
    return turn.secured + 1


def can_secure(setup: Setup, car: Car, turn: Turn) -> bool:
    return setup.options.securing and not turn.attack and car.markers >= securing_price(turn)


def hazard_limit(setup: Setup, state: State, car: Car, space: int) -> int:
    """3.2"""
    on_snow = setup.roads[state.stage].snowy(space, state.weather)
    return 2 if on_snow and car.tyres == "asphalt" else 3


def move_car(setup: Setup, state: State, turn: Turn, play: Play) -> tuple[State, Turn, Landing]:
    """Do all of a legal play that does not depend on the die's face."""
    road, seat, arrivals = setup.roads[state.stage], state.to_move[0], state.arrivals
    car, die = state.cars[seat], DIE[play.die]
    gear, place = play.die or car.gear, road.spaces[car.space].place
    landing = land(road, car.space, car.dirt, gear, play.shortcut, state.dirt.count(place + 1))
    assert landing is not None
    if arrivals[-1] != seat and road.spaces[landing.space].place > place:
        index = arrivals.index(seat)
        arrivals = (*arrivals[:index], *arrivals[index + 1 :], seat)
    car = replace(car, space=landing.space, dirt=landing.dirt, gear=gear, posture="road")
    if turn.attack:
        showing = turn.showing - die * attack.shows_hazard(turn, play)
        turn = Turn(turn.played + die, turn.hazards, 0, True, turn.hand - die, showing)
    else:
        if play.secured:
            car = replace(car, markers=car.markers - securing_price(turn))
        turn = Turn(turn.played + die, turn.hazards, turn.secured + play.secured)
    return replace(state, cars=seated(state.cars, seat, car), arrivals=arrivals), turn, landing


def play_die(setup: Setup, state: State, turn: Turn, play: Play, hazard: bool, log: Log) -> State:
    """Move the car, and count any hazard (3.2, with 5.4, 6, 7.8 and 11.4)."""
    seat = state.to_move[0]
    source = state.cars[seat].space
    state, turn, landing = move_car(setup, state, turn, play)
    face: Face = "secured" if play.secured else "hazard" if hazard else "clear"
    log.append(events.Drove(seat, state.stage, play.die, face, source, landing.space))
    trouble = landing.trouble
    if trouble == "crash":
        return retire_driver(setup, state, "too fast", log)
    if trouble == "corner" or trouble == "bump":
        return control.lose(setup, state, trouble, log)
    if hazard and not setup.options.shakedown:
        car, turn = state.cars[seat], replace(turn, hazards=turn.hazards + 1)
        if trouble == "jump" or turn.hazards >= hazard_limit(setup, state, car, landing.space):
            offer = OfferingSisu(turn, trouble or "hazards")
            if car.sisu:
                return replace(state, phase=offer)
            return _arrive(setup, state, turn, offer.cause, log)
    return _arrive(setup, state, turn, None, log)


def answer_sisu(setup: Setup, state: State, offer: OfferingSisu, use: bool, log: Log) -> State:
    """7.8"""
    if not use:
        return _arrive(setup, state, offer.turn, offer.cause, log)
    log.append(events.SisuPlayed(state.driver))
    state = with_car(state, state.driver, replace(state.car, sisu=False))
    return _arrive(setup, state, replace(offer.turn, hazards=0, showing=0), None, log)


def _arrive(setup: Setup, state: State, turn: Turn, losing: Cause | None, log: Log) -> State:
    """A shortcut's card comes before all else (5.5), and the finish ends the turn (10.1)."""
    kind = setup.roads[state.stage].spaces[state.cars[state.to_move[0]].space].kind
    if kind == "shortcut":
        return replace(state, phase=DrawingShortcut(turn, losing))
    if losing:
        return control.lose(setup, state, losing, log)
    if turn.hand:
        # 4.3: the die was a step of a clean line, so there is a next one.
        return replace(state, phase=Attacking(turn))
    if turn.attack or kind == "finish":
        return take_card(setup, state, log)
    return go_on(setup, state, turn, log)


def go_on(setup: Setup, state: State, turn: Turn, log: Log) -> State:
    """Ask for the next die, or take the card if there is none to play (4.4 and 9.3)."""
    car = state.cars[state.to_move[0]]
    if turn.attack and attack.too_much_gas(car, turn):
        if 0 < gas_in(turn.showing) < gas_in(turn.hand):
            return replace(state, phase=GivingUpGas(turn))
        return give_up_gas(setup, state, turn, gas_in(turn.showing) > 0, log)
    ahead = outlook(setup, state, True, SIZE[turn.hand] if turn.attack else 1)
    if not plays(ahead, car, turn):
        return take_card(setup, state, log)
    return replace(state, phase=Attacking(turn) if turn.attack else Driving(turn))


def give_up_gas(setup: Setup, state: State, turn: Turn, hazard: bool, log: Log) -> State:
    """4.4"""
    log.append(events.GasGivenUp(state.driver, hazard))
    return go_on(setup, state, attack.without(turn, GAS, hazard), log)
