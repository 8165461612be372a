"""The legal moves in each phase."""

from functools import cache, lru_cache

from msgspec.structs import replace

from pacenote.games.rallyman.hand import SIZE, Hand, gas_in
from pacenote.games.rallyman.moves import FitTyres, GiveUpGas, Move, Sisu, Spare, Stay, Stop
from pacenote.games.rallyman.rules import attack, driving, repairs
from pacenote.games.rallyman.rules.dice import gas_dice, gear_dice, next_dice
from pacenote.games.rallyman.rules.outlook import MOST_DICE, Outlook, Plays, outlook
from pacenote.games.rallyman.rules.setup import Setup
from pacenote.games.rallyman.state import (
    Attacking,
    ChoosingTyres,
    Driving,
    GivingUpGas,
    Mending,
    OfferingSisu,
    State,
    Turn,
)

Moves = tuple[Move, ...]

_STOP = (Stop(),)
_EITHER_OR: dict[type, Moves] = {
    ChoosingTyres: (FitTyres("asphalt"), FitTyres("snow")),
    Mending: (Spare(True), Spare(False)),
    OfferingSisu: (Sisu(True), Sisu(False)),
    GivingUpGas: (GiveUpGas(True), GiveUpGas(False)),
}
_AT_THE_WHEEL = frozenset((Driving, Attacking, OfferingSisu, GivingUpGas))


def decider(state: State) -> int | None:
    """Return the seat that must decide, if the rules wait for one."""
    phase = state.phase
    if type(phase) in _AT_THE_WHEEL:
        return state.to_move[0]
    if type(phase) is ChoosingTyres or type(phase) is Mending:
        return phase.seats[0]
    return None


def legal_moves(setup: Setup, state: State) -> list[Move]:
    return list(on_offer(setup, state))


def on_offer(setup: Setup, state: State) -> Moves:
    """Return the legal moves, as a tuple that many like positions share."""
    phase = state.phase
    if type(phase) is Attacking:
        car, turn = state.cars[state.to_move[0]], phase.turn
        ahead = outlook(setup, state, True, SIZE[turn.hand])
        return _attack_steps(ahead, car.space, car.dirt, car.gear, turn.hand, gas_in(turn.showing))
    if type(phase) is Driving:
        return _driving(setup, state, phase.turn)
    return _EITHER_OR.get(type(phase), ())


def _driving(setup: Setup, state: State, turn: Turn) -> Moves:
    # Only a time attack, which opens a turn, looks further than the next die.
    ahead = outlook(setup, state, True, 1 if turn.played else MOST_DICE)
    car = state.cars[state.to_move[0]]
    gears, gas = gear_dice(car), gas_dice(car)
    dice = next_dice(car.gear, turn.played, gears, gas)
    securing = driving.can_secure(setup, car, turn)
    moves = _single_dice(ahead, car.space, car.dirt, car.gear, dice, securing)
    if turn.played:
        return moves + _STOP
    if setup.options.time_attack:
        moves += attack.attacks(ahead, car.space, car.dirt, car.gear, gears, gas)
    if repairs.can_mend_on_stage(car):
        moves += (Spare(),)
    if ahead.needs and _all_too_fast(plays := driving.plays(ahead, car, turn)):
        # 9.3: only if it is the traffic's doing, and not the driver's own.
        alone = driving.plays(outlook(setup, state, with_traffic=False), car, turn)
        if not plays or not _all_too_fast(alone):
            moves += (Stay(),)
    return moves


@lru_cache(maxsize=1 << 15)
def _attack_steps(
    ahead: Outlook, space: int, dirt: int, gear: int, hand: Hand, marked: int
) -> Moves:
    return _shared(tuple(attack.clean_steps(ahead, space, dirt, gear, hand, marked)))


@lru_cache(maxsize=1 << 14)
def _single_dice(
    ahead: Outlook, space: int, dirt: int, gear: int, dice: Hand, securing: bool
) -> Moves:
    plays = tuple(ahead.plays_of(space, dirt, gear, dice))
    return _shared(plays + tuple(replace(play, secured=True) for play in plays if securing))


@cache
def _shared(moves: Moves) -> Moves:
    """Return one object for all equal tuples. There are few, so they stay quick to reach."""
    return moves


def _all_too_fast(plays: Plays) -> bool:
    return all(landing.too_fast for landing in plays.values())
