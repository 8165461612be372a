"""The commonest moves and choices, with no events and no states between.

Whatever is out of the ordinary goes to the rules. The tests hold all this to the engine, input by
input, on generated rallies.
"""

from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from pacenote.core.protocol import Input, Outcome
from pacenote.games.rallyman.encoding.actions import ACTIONS
from pacenote.games.rallyman.hand import DIE, GAS, HANDS, SIZE, dice_in
from pacenote.games.rallyman.moves import Attack, Move, Play, Stop
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.rules import attack, driving
from pacenote.games.rallyman.rules.choices import legal_moves
from pacenote.games.rallyman.rules.dice import CLEAR, HAZARD, gas_dice, gear_dice, hazard_faces
from pacenote.games.rallyman.rules.finish import take_card
from pacenote.games.rallyman.rules.outlook import Outlook, outlook
from pacenote.games.rallyman.state import Attacking, Car, Driving, State, Turn

_FALLS = Outcome((CLEAR,)), Outcome((HAZARD,))
_DICE = [dice_in(hand) for hand in HANDS]
_NONE = State(Driving(), (), (), ())
_BITS = {move: 1 << action for move, action in ACTIONS.items() if type(move) is Play}
_SECURED = ACTIONS[Play(GAS, secured=True)]
_MARKED = ACTIONS[Play(GAS, hazard=True)]
_STOP = 1 << ACTIONS[Stop()]


@lru_cache(maxsize=1 << 14)
def _listed(bits: int, hands: int = 0) -> tuple[int, ...]:
    plain = [action for action in range(bits.bit_length()) if bits >> action & 1]
    return (*plain, *(ACTIONS[Attack(hand)] for hand in HANDS if hands >> hand & 1))


class Sprint:
    def __init__(self, rules: Rallyman) -> None:
        self._rules, self._setup, self._options = rules, rules.setup, rules.setup.options
        self._odds = [hazard_faces(self._options, die) / 6 for die in range(len(DIE))]
        self._turn: tuple[State, Outlook | None] = _NONE, None

    def _ahead(self, state: State, turn: Turn) -> Outlook:
        """The outlook at the start of a turn serves for all of it. Each has its own `to_move`."""
        first, ahead = self._turn
        if ahead is None or first.to_move is not state.to_move or first.dirt is not state.dirt:
            ahead = outlook(self._setup, state)
            if not turn.played:
                self._turn = state, ahead
        return ahead

    def _open(self, ahead: Outlook, car: Car, played: int) -> tuple[int, bool]:
        """As bits, the dice that may be rolled next; and whether any of them is slow enough."""
        gears, gas = gear_dice(car), gas_dice(car)
        gear_left, gas_left = (played & 31).bit_count() < gears, played >> 5 < gas
        bits, safe = 0, False
        for play, landing in ahead.plays(car.space, car.dirt, car.gear).items():
            if (gear_left and not played & DIE[play.die]) if play.die else gas_left:
                bits |= _BITS[play]
                safe = safe or landing.trouble is None
        return bits, safe

    def legal(self, state: State) -> tuple[int, ...]:
        phase = state.phase
        if type(phase) is Attacking:
            car, turn, bits = state.cars[state.to_move[0]], phase.turn, 0
            ahead, hand = self._ahead(state, turn), turn.hand
            for play, landing in ahead.plays(car.space, car.dirt, car.gear).items():
                die = play.die
                if (hand & DIE[die] if die else hand >> 5) and not landing.too_fast:
                    rest = hand - DIE[die]
                    clean = ahead.clean_hands(
                        landing.space, landing.dirt, die or car.gear, SIZE[rest]
                    )
                    if clean >> rest & 1:
                        if die or turn.showing >> 5 < hand >> 5:
                            bits |= _BITS[play]
                        if not die and turn.showing >> 5:
                            bits |= 1 << _MARKED + play.shortcut
            return _listed(bits)
        if type(phase) is Driving:
            car, turn = state.cars[state.to_move[0]], phase.turn
            ahead = self._ahead(state, turn)
            bits, safe = self._open(ahead, car, turn.played)
            if self._options.securing and car.markers > turn.secured:
                bits |= bits << _SECURED
            if turn.played:
                return _listed(bits | _STOP)
            if safe and not (car.flats and car.gear <= 1):
                return _listed(bits, attack.hands(ahead, car) if self._options.time_attack else 0)
        return tuple(sorted(map(ACTIONS.__getitem__, legal_moves(self._setup, state))))

    def run(self, state: State, move: Move, random: Callable[[], float], log: list[Input]) -> State:
        phase = state.phase
        if type(move) is Play:
            assert type(phase) is Attacking or type(phase) is Driving
            turn, hazard = phase.turn, False
            if turn.attack:
                hazard = bool(turn.showing & DIE[move.die]) if move.die else move.hazard
            elif not move.secured:
                log.append(_FALLS[hazard := random() < self._odds[move.die]])
            return self._play(state, turn, move, hazard)
        if type(move) is Attack:
            faces = (*[HAZARD if random() < self._odds[d] else CLEAR for d in _DICE[move.hand]],)
            log.append(Outcome(faces))
            return attack.rolled(
                self._setup, attack.declare(state, move.hand), move.hand, faces, []
            )
        return self._rules.decided(state, move, [])

    def _play(self, state: State, turn: Turn, play: Play, hazard: bool) -> State:
        seat, ahead = state.to_move[0], self._ahead(state, turn)
        car, die, spaces = state.cars[seat], DIE[play.die], ahead.road.spaces
        landing = None if play.shortcut else ahead.plays(car.space, car.dirt, car.gear).get(play)
        if (
            landing is None
            or landing.trouble
            or (there := spaces[landing.space]).kind == "finish"
            or (hazard and (turn.hazards or self._options.shakedown))
        ):
            return driving.play_die(self._setup, state, turn, play, hazard, [])
        cars, arrivals = [*state.cars], state.arrivals
        if arrivals[-1] != seat and there.place > spaces[car.space].place:
            arrivals = (*[each for each in arrivals if each != seat], seat)
        cars[seat] = car = replace(
            car, space=there.id, dirt=landing.dirt, gear=play.die or car.gear, posture="road"
        )
        played, hazards = turn.played + die, turn.hazards + hazard
        phase: Attacking | Driving
        if turn.attack:
            more = turn.hand - die
            phase = Attacking(Turn(played, hazards, 0, True, more, turn.showing - die * hazard))
        else:
            more = self._open(ahead, car, played)[0]
            phase = Driving(Turn(played, hazards, turn.secured))
        state = replace(state, phase=phase, cars=(*cars,), arrivals=arrivals)
        return state if more else take_card(self._setup, state, [])
