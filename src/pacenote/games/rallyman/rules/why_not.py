"""Why a move is not among the legal ones, in words. It decides nothing."""

from pacenote.core.errors import IllegalMove, quoted
from pacenote.core.language import tr, tr_as, tr_n
from pacenote.core.wording import listed
from pacenote.games.rallyman.hand import DIE, GAS, HANDS, dice_in, gas_in, gears_in, holds
from pacenote.games.rallyman.moves import TYRES, Attack, FitTyres, Move, Play, Spare, Stay, Stop
from pacenote.games.rallyman.notation import write_move
from pacenote.games.rallyman.rules import driving
from pacenote.games.rallyman.rules.choices import legal_moves
from pacenote.games.rallyman.rules.dice import NEXT_DICE, gas_dice, gear_dice
from pacenote.games.rallyman.rules.outlook import outlook
from pacenote.games.rallyman.rules.setup import Setup
from pacenote.games.rallyman.rules.traffic import FULL
from pacenote.games.rallyman.state import Attacking, Car, Driving, State, Turn


def refusal(setup: Setup, state: State, move: Move) -> IllegalMove:
    legal = [write_move(each) for each in legal_moves(setup, state) if not isinstance(each, Attack)]
    return IllegalMove(
        why_not(setup, state, move), tr("Choose from: {moves}", moves=", ".join(legal))
    )


def why_not(setup: Setup, state: State, move: Move) -> str:
    phase = state.phase
    if not _is_a_move(move):
        return tr("{text} is not a move", text=quoted(move))
    if isinstance(phase, Driving | Attacking):
        turn, car = phase.turn, state.car
        match move:
            case Play():
                return _play(setup, state, turn, move)
            case Attack():
                return _attack(setup, car, turn, move)
            case Stop() | Stay() if turn.attack:
                return tr("a time attack plays all its dice")
            case Stop() if Stay() in legal_moves(setup, state):
                return tr("no die has been played, so the way to end the turn is to stay")
            case Stop():
                return tr("a turn plays at least one die if it can")
            case Stay():
                return tr("a car may stay only when traffic holds it at the start of its turn")
            case Spare(use=False):
                pass
            case Spare() if not car.spare:
                return tr("the spare has been used")
            case Spare() if not car.flats:
                return tr("there is no flat to mend")
            case Spare():
                return tr("the spare is fitted at the start of a turn, in gear 0 or 1")
    return tr("'{move}' does not answer what is being asked", move=write_move(move))


def _is_a_move(move: object) -> bool:
    if isinstance(move, Play):
        return move.die in range(len(DIE))
    if isinstance(move, Attack):
        return move.hand in HANDS
    if isinstance(move, FitTyres):
        return move.tyres in TYRES
    return isinstance(move, Move)


def _play(setup: Setup, state: State, turn: Turn, play: Play) -> str:
    car, die = state.car, play.die
    if reason := _in_hand(turn, play) if turn.attack else _in_reserve(car, turn, play):
        return reason
    if die not in NEXT_DICE[car.gear]:
        if not car.gear:
            return tr("from a standstill the first die is 1")
        return tr(
            "in gear {gear} the next gear is the same, one higher or one lower", gear=car.gear
        )
    ahead, gear = outlook(setup, state), die or car.gear
    landing = ahead.landing(car.space, car.dirt, gear, play.shortcut)
    if landing is None:
        if slowest := ahead.landing(car.space, car.dirt, 1, True):
            note = ahead.road.spaces[slowest.space].part.shortcut
            return tr("the shortcut takes gear {gear} at most", gear=note)
        return tr("there is no shortcut just ahead")
    if (needed := ahead.needs.get(landing.space, 0)) > gear:
        if needed == FULL:
            return tr("there is no room: that space is full")
        return tr("drawing level with that rival takes gear {gear} or higher", gear=needed)
    if turn.attack:
        if landing.too_fast:
            return tr("a time attack is never too fast")
        return tr("the other dice would have no clean line after it")
    if not setup.options.securing:
        return tr("securing is off in this rally")
    price = driving.securing_price(turn)
    return tr(
        "securing this die costs {price} s of markers, and you hold {markers}",
        price=price,
        markers=car.markers,
    )


def _in_hand(turn: Turn, play: Play) -> str:
    if play.secured:
        return tr("dice in a time attack cannot be secured")
    if not holds(turn.hand, play.die):
        if play.die == GAS:
            return tr("gas is not among the dice left in this attack")
        return tr("die {die} is not among the dice left in this attack", die=play.die)
    if play.hazard and play.die != GAS:
        return tr("only a gas die is picked by its face")
    if play.die == GAS and play.hazard and not gas_in(turn.showing):
        return tr("no gas die shows a hazard")
    if play.die == GAS and not play.hazard and gas_in(turn.showing) == gas_in(turn.hand):
        return tr("the gas that is left shows a hazard")
    return ""


def _in_reserve(car: Car, turn: Turn, play: Play) -> str:
    if play.hazard:
        return tr("a die shows nothing until it is rolled")
    if play.die == GAS:
        return _gas_limit(car) if gas_in(turn.played) >= gas_dice(car) else ""
    if holds(turn.played, play.die):
        return tr("die {die} has been played in this turn", die=play.die)
    return _gear_limit(car) if gears_in(turn.played) >= gear_dice(car) else ""


def _gas_limit(car: Car) -> str:
    causes = [tr_as("after 'with'", "snow tyres")] if car.tyres == "snow" else []
    if car.flats:
        causes.append(tr("a flat") if car.flats == 1 else tr("two flats"))
    if not causes:
        return tr("a turn has two gas dice")
    if gas_dice(car):
        return tr("with {causes} a turn has one gas die", causes=listed(causes))
    return tr("with {causes} a turn has no gas dice", causes=listed(causes))


def _gear_limit(car: Car) -> str:
    return tr_n(
        "with {damage} a turn has one gear die",
        "with {damage} a turn has {n} gear dice",
        gear_dice(car),
        damage=tr_n("{n} damage", "{n} damage", car.damage),
    )


def _attack(setup: Setup, car: Car, turn: Turn, move: Attack) -> str:
    if not setup.options.time_attack:
        return tr("time attack is off in this rally")
    if turn.played or turn.attack:
        return tr("a time attack is named before any die is played")
    if len(dice_in(move.hand)) < 2:
        return tr("a time attack takes two dice or more")
    if gas_in(move.hand) > gas_dice(car):
        return _gas_limit(car)
    if gears_in(move.hand) > gear_dice(car):
        return _gear_limit(car)
    return tr("those dice have no clean line: none that is never too fast and plays them all")
