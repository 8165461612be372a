"""Chapter 4: time attack."""

from functools import cache, lru_cache

from msgspec.structs import replace

from pacenote.core.chance import Roll
from pacenote.games.rallyman import events
from pacenote.games.rallyman.events import Log
from pacenote.games.rallyman.hand import (
    DIE,
    GAS,
    HANDS,
    SIZE,
    Hand,
    dice_in,
    gas_in,
    gears_in,
    hand_of,
)
from pacenote.games.rallyman.moves import Attack, Play
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.rules.dice import HAZARD, die_to_roll, gas_dice
from pacenote.games.rallyman.rules.outlook import Outlook, Plays
from pacenote.games.rallyman.rules.setup import Setup
from pacenote.games.rallyman.state import Attacking, Car, RollingAttack, State, Turn, seated


@cache
def _allowed(gears: int, gas: int) -> int:
    """Return, as bits, the hands that may be named (4.1 and 2.5)."""
    return sum(1 << h for h in HANDS if SIZE[h] >= 2 and gears_in(h) <= gears and gas_in(h) <= gas)


@lru_cache(maxsize=4096)
def _attacks_in(hands: int) -> tuple[Attack, ...]:
    return tuple(Attack(hand) for hand in HANDS if hands >> hand & 1)


@lru_cache(maxsize=1 << 14)
def attacks(
    ahead: Outlook, space: int, dirt: int, gear: int, gears: int, gas: int
) -> tuple[Attack, ...]:
    """Return the attacks that a car with so many gear and gas dice may name (4.2)."""
    return _attacks_in(ahead.clean_hands(space, dirt, gear, gears + gas) & _allowed(gears, gas))


def declare(state: State, hand: Hand) -> State:
    """4.1"""
    seat = state.to_move[0]
    car = replace(state.cars[seat], markers=state.cars[seat].markers + SIZE[hand])
    return replace(state, cars=seated(state.cars, seat, car), phase=RollingAttack(hand))


@lru_cache(maxsize=4096)
def attack_roll(options: Options, seat: int, hand: Hand) -> Roll:
    return Roll("attack", seat, tuple(die_to_roll(options, die) for die in dice_in(hand)))


@cache
def _showing(hand: Hand, faces: tuple[str, ...]) -> Hand:
    return hand_of(die for die, face in zip(dice_in(hand), faces, strict=True) if face == HAZARD)


def rolled(setup: Setup, state: State, hand: Hand, faces: tuple[str, ...], log: Log) -> State:
    showing = _showing(hand, faces)
    log.append(events.AttackRolled(state.to_move[0], hand, showing))
    showing = 0 if setup.options.shakedown else showing
    return replace(state, phase=Attacking(Turn(attack=True, hand=hand, showing=showing)))


def next_steps(ahead: Outlook, car: Car, turn: Turn) -> Plays:
    """4.3"""
    return clean_steps(ahead, car.space, car.dirt, car.gear, turn.hand, gas_in(turn.showing))


def clean_steps(ahead: Outlook, space: int, dirt: int, gear: int, hand: Hand, marked: int) -> Plays:
    """Return the plays that leave `hand` a clean line, if `marked` gas dice show a hazard."""
    steps = {}
    for play, landing, hands in ahead.clean_starts(space, dirt, gear, SIZE[hand]):
        if hands >> hand & 1:
            if play.die != GAS or marked < gas_in(hand):
                steps[play] = landing
            if play.die == GAS and marked:
                steps[Play(GAS, play.shortcut, hazard=True)] = landing
    return steps


def shows_hazard(turn: Turn, play: Play) -> bool:
    return play.hazard if play.die == GAS else turn.showing & DIE[play.die] != 0


def without(turn: Turn, die: int, hazard: bool) -> Turn:
    return replace(turn, hand=turn.hand - DIE[die], showing=turn.showing - DIE[die] * hazard)


def too_much_gas(car: Car, turn: Turn) -> bool:
    """4.4"""
    return gas_in(turn.hand) > max(0, gas_dice(car) - gas_in(turn.played))
