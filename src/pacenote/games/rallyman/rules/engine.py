"""The chapters put together behind the game protocol."""

from collections.abc import Sequence

from msgspec.structs import replace

from pacenote.core.chance import Roll
from pacenote.core.errors import IllegalMove
from pacenote.core.language import tr, tr_as
from pacenote.core.protocol import (
    Decide,
    Decision,
    Input,
    Outcome,
    Pending,
    Resignation,
    Result,
    no_referee,
)
from pacenote.games.rallyman import events
from pacenote.games.rallyman.course import Rally
from pacenote.games.rallyman.events import Log
from pacenote.games.rallyman.hand import DIE, Hand, die_name
from pacenote.games.rallyman.moves import Attack, FitTyres, GiveUpGas, Move, Play, Sisu, Spare, Stop
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.road import roads
from pacenote.games.rallyman.rules import (
    attack,
    control,
    driving,
    rally,
    repairs,
    shortcuts,
    weather,
)
from pacenote.games.rallyman.rules.choices import decider, on_offer
from pacenote.games.rallyman.rules.dice import HAZARD, die_to_roll
from pacenote.games.rallyman.rules.finish import take_card
from pacenote.games.rallyman.rules.setup import Setup
from pacenote.games.rallyman.rules.standings import standings
from pacenote.games.rallyman.rules.why_not import refusal
from pacenote.games.rallyman.state import (
    Attacking,
    ChoosingTyres,
    DrawingLoss,
    DrawingLots,
    DrawingShortcut,
    Driving,
    GivingUpGas,
    Mending,
    OfferingSisu,
    Over,
    RollingAttack,
    RollingDie,
    RollingWeather,
    State,
    Turn,
    View,
    with_car,
)


class Engine:
    set_up_at: State | None = None
    """It is the position that these rules were made for, if they were not made for a whole race."""

    def __init__(self, course: Rally, options: Options, seats: int) -> None:
        self.setup = Setup(course, roads(course), options, seats)
        self._decide = [Decide((seat,)) for seat in range(seats)]
        self._die_rolls = [
            [Roll(die_name(die), seat, (die_to_roll(options, die),)) for die in range(len(DIE))]
            for seat in range(seats)
        ]
        self._attack_rolls: dict[tuple[int, Hand], Roll] = {}
        self._offered: tuple[View, Sequence[Move]] = View(Over(), (), (), ()), ()

    def opening(self) -> State:
        return rally.opening(self.setup)

    def running(self, state: State) -> tuple[int, ...]:
        return rally.running(self.setup, state)

    def view(self, state: State, seat: int | None) -> View:
        return View(
            state.phase,
            state.cars,
            state.order,
            state.deck,
            state.stage,
            state.weather,
            state.to_move,
            state.arrivals,
            state.dirt,
            seat,
        )

    def choices(self, view: View) -> Sequence[Move]:
        if view.seat != decider(view):
            return ()
        moves = on_offer(self.setup, view)
        self._offered = view, moves
        return moves

    def _legal_moves(self, state: State, seat: int) -> Sequence[Move]:
        """Return a seat's legal moves, or raise `IllegalMove` if it is not that seat's turn."""
        # A move mostly answers the choices last offered, which need not be listed again.
        view, moves = self._offered
        if (
            view.seat == seat
            and view.phase is state.phase
            and view.cars is state.cars
            and view.to_move is state.to_move
            and view.dirt is state.dirt
            and view.stage == state.stage
        ):
            return moves
        if seat != decider(state):
            raise self._out_of_turn(state, tr("a move by seat {seat}", seat=seat + 1))
        return on_offer(self.setup, state)

    def pending(self, state: State) -> Pending:
        if (seat := decider(state)) is not None:
            return self._decide[seat]
        return self._roll_due(state) or Result(standings(self.setup, state))

    def _roll_due(self, state: State) -> Roll | None:
        # Here and below, `type(...) is` stands for `match`, whose class patterns are far slower.
        phase = state.phase
        if type(phase) is RollingAttack:
            key = state.to_move[0], phase.hand
            if key not in self._attack_rolls:
                self._attack_rolls[key] = attack.attack_roll(self.setup.options, *key)
            return self._attack_rolls[key]
        if type(phase) is RollingDie:
            return self._die_rolls[state.to_move[0]][phase.play.die]
        if type(phase) is DrawingLoss:
            counts = self.setup.options.loss_cards[phase.gear - 1]
            return control.card_back(state.to_move[0], phase.gear, counts)
        if type(phase) is DrawingShortcut:
            return shortcuts.draw(state.to_move[0], state.deck)
        if type(phase) is RollingWeather:
            return weather.weather_roll(self.setup, state.stage)
        if type(phase) is DrawingLots:
            return rally.lot(self.setup, phase.drawn)
        return None

    def apply(self, state: State, given: Input) -> tuple[State, Log]:
        log: Log = []
        if type(given) is Decision:
            if given.move not in self._legal_moves(state, given.seat):
                raise refusal(self.setup, state, given.move)
            return self.decided(state, given.move, log), log
        if type(given) is Outcome:
            if (roll := self._roll_due(state)) is None:
                raise self._out_of_turn(state, tr_as("what comes", "a roll"))
            roll.check(given.faces)
            return self._rolled(state, given.faces, log), log
        if type(given) is Resignation:
            if given.seat not in self.running(state):
                raise IllegalMove(
                    tr("seat {seat} is not in the rally, so cannot resign", seat=given.seat + 1)
                )
            return rally.resign(self.setup, state, given.seat, log), log
        raise no_referee()

    def _out_of_turn(self, state: State, what: str) -> IllegalMove:
        pending = self.pending(state)
        if isinstance(pending, Result):
            return IllegalMove(tr("{what} comes too late: the rally is over", what=what))
        cure = tr("Wait for a roll")
        if isinstance(pending, Decide):
            cure = tr("Wait for seat {seat}", seat=pending.seats[0] + 1)
        return IllegalMove(tr("{what} is out of turn", what=what), cure)

    def decided(self, state: State, move: Move, log: Log) -> State:
        """Do as `apply` does, for a move that is known to be legal."""
        setup, phase = self.setup, state.phase
        if type(phase) is Attacking and type(move) is Play:
            hazard = attack.shows_hazard(phase.turn, move)
            return driving.play_die(setup, state, phase.turn, move, hazard, log)
        if type(phase) is Driving:
            return self._driven(state, phase.turn, move, log)
        match phase, move:
            case OfferingSisu(), Sisu(use):
                return driving.answer_sisu(setup, state, phase, use, log)
            case GivingUpGas(turn), GiveUpGas(hazard):
                return driving.give_up_gas(setup, state, turn, hazard, log)
            case ChoosingTyres(), FitTyres(tyres):
                return rally.fit_tyres(setup, state, phase, tyres, log)
            case Mending(), Spare(use):
                return rally.mend_between_stages(setup, state, phase, use, log)
        raise AssertionError("every legal move has its rule")

    def _driven(self, state: State, turn: Turn, move: Move, log: Log) -> State:
        if type(move) is Attack:
            return attack.declare(state, move.hand)
        if type(move) is Play:
            if move.secured:
                return driving.play_die(self.setup, state, turn, move, False, log)
            return replace(state, phase=RollingDie(turn, move))
        if type(move) is Spare:
            seconds = self.setup.options.spare_seconds
            log.append(events.Mended(state.driver, seconds))
            return with_car(state, state.driver, repairs.mended(state.car, seconds))
        return take_card(self.setup, state, log, moved=type(move) is Stop)

    def _rolled(self, state: State, faces: tuple[str, ...], log: Log) -> State:
        setup, phase = self.setup, state.phase
        if type(phase) is RollingAttack:
            return attack.rolled(setup, state, phase.hand, faces, log)
        if type(phase) is RollingDie:
            return driving.play_die(setup, state, phase.turn, phase.play, faces[0] == HAZARD, log)
        if type(phase) is DrawingLoss:
            return control.card_turned(setup, state, faces[0], log)
        if type(phase) is DrawingShortcut:
            return shortcuts.card_drawn(setup, state, phase, faces[0], log)
        if type(phase) is DrawingLots:
            return rally.lot_drawn(setup, state, phase.drawn, faces[0], log)
        return rally.weather_rolled(setup, state, faces, log)
