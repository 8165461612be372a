"""The legal moves in each phase."""

from pacenote.games.rallyman.hand import DIE, SIZE
from pacenote.games.rallyman.moves import FitTyres, GiveUpGas, Move, Play, Sisu, Spare, Stay, Stop
from pacenote.games.rallyman.rules import attack, driving, repairs
from pacenote.games.rallyman.rules.outlook import Plays, outlook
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

_SECURED = {
    Play(die, shortcut): Play(die, shortcut, secured=True)
    for die in range(len(DIE))
    for shortcut in (False, True)
}
_EITHER_OR: dict[type, tuple[Move, Move]] = {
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
    phase = state.phase
    if type(phase) is Attacking:
        ahead = outlook(setup, state, True, SIZE[phase.turn.hand])
        return [*attack.next_steps(ahead, state.cars[state.to_move[0]], phase.turn)]
    if type(phase) is Driving:
        return _driving(setup, state, phase.turn)
    return [*_EITHER_OR.get(type(phase), ())]


def _driving(setup: Setup, state: State, turn: Turn) -> list[Move]:
    car, ahead = state.cars[state.to_move[0]], outlook(setup, state)
    plays = driving.plays(ahead, car, turn)
    moves: list[Move] = [*plays]
    if driving.can_secure(setup, car, turn):
        moves += map(_SECURED.__getitem__, plays)
    if turn.played:
        moves.append(Stop())
        return moves
    if setup.options.time_attack:
        moves += attack.attacks(ahead, car)
    if repairs.can_mend_on_stage(car):
        moves.append(Spare())
    if ahead.needs and _all_too_fast(plays):
        # 9.3: only if it is the traffic's doing, and not the driver's own.
        alone = driving.plays(outlook(setup, state, with_traffic=False), car, turn)
        if not plays or not _all_too_fast(alone):
            moves.append(Stay())
    return moves


def _all_too_fast(plays: Plays) -> bool:
    return all(landing.too_fast for landing in plays.values())
