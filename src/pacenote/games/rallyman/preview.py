"""Where a line ends, what it costs and how risky it is, before any die is rolled.

The odds come from walking the engine's own rolls, so chance is not written a second time.
"""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from pacenote.core.chance import Roll
from pacenote.core.errors import IllegalMove
from pacenote.core.language import tr
from pacenote.core.protocol import Decision, Event, Input, Outcome, Preview
from pacenote.games.rallyman import events
from pacenote.games.rallyman.moves import Attack, Move, Play, Sisu
from pacenote.games.rallyman.rules import attack, driving
from pacenote.games.rallyman.rules.choices import decider, legal_moves
from pacenote.games.rallyman.rules.dice import card_seconds
from pacenote.games.rallyman.rules.engine import Engine
from pacenote.games.rallyman.rules.landing import Landing
from pacenote.games.rallyman.rules.repairs import MOST_FLATS
from pacenote.games.rallyman.rules.why_not import refusal
from pacenote.games.rallyman.state import (
    Attacking,
    DrawingShortcut,
    Driving,
    OfferingSisu,
    State,
    Turn,
    View,
)

ZERO, ONE = Fraction(0), Fraction(1)
_ENDS = events.LostControl, events.Retired, events.CardTaken


class Line(Preview, frozen=True):
    """`risk` is the chance of losing control, if Sisu is kept."""

    risk_with_sisu: Fraction
    landings: tuple[Landing, ...]
    end: State
    """The line leads here if nothing goes wrong, with the next die still to be named."""
    seconds: int
    """This is the card that the turn would take there."""
    ends_turn: bool
    """It finishes the stage or is too fast, so that no die can follow."""
    last_flat: Fraction = ZERO
    """This is the chance that a shortcut on the line brings the flat that retires the car."""


def preview(engine: Engine, view: View, plan: Sequence[Move]) -> Line:
    """A plan is dice to play, or an attack and then any of its dice in order."""
    if view.seat is None or view.seat != decider(view):
        raise IllegalMove(tr("it is not this seat's move"))
    if not isinstance(view.phase, Driving | Attacking):
        return _answer(engine, view, plan)
    end, landings = trace(engine, view, plan)
    options = engine.setup.options
    seconds = card_seconds(options, end.car.gear)
    if landings and landings[-1].too_fast:
        seconds = 0 if landings[-1].trouble == "crash" else options.loss_seconds
    risk = _Odds(engine, plan, sisu=False).risk(view)
    with_sisu = _Odds(engine, plan, sisu=True).risk(view) if risk and view.car.sisu else risk
    finishes = end.car.space == engine.setup.roads[view.stage].finish
    if risk == ONE and isinstance(view.phase, Attacking) and not finishes:
        seconds = options.loss_seconds
    shortcuts = sum(isinstance(move, Play) and move.shortcut for move in plan)
    fragile = shortcuts and view.car.flats + shortcuts > MOST_FLATS
    last_flat = _LastFlat(engine, plan, sisu=False).risk(view) if fragile else ZERO
    ends_turn = _ends_turn(engine, end, landings)
    return Line(risk, with_sisu, landings, end, seconds, ends_turn, last_flat)


def _answer(engine: Engine, view: View, plan: Sequence[Move]) -> Line:
    """Outside a line there is one either-or question, which moves no car."""
    if len(plan) > 1:
        raise IllegalMove(tr("there is only one thing to decide here"))
    for move in plan:
        if move not in legal_moves(engine.setup, view):
            raise refusal(engine.setup, view, move)
    risk = ONE if Sisu(False) in plan else ZERO
    return Line(risk, risk, (), view, 0, False)


def _ends_turn(engine: Engine, state: State, landings: Sequence[Landing]) -> bool:
    finish = engine.setup.roads[state.stage].finish
    return bool(landings) and (landings[-1].too_fast or landings[-1].space == finish)


def trace(engine: Engine, state: State, plan: Sequence[Move]) -> tuple[State, tuple[Landing, ...]]:
    """Follow a plan as if nothing went wrong, or raise `IllegalMove` if the rules refuse it."""
    landings: list[Landing] = []
    for number, move in enumerate(plan, 1):
        assert isinstance(state.phase, Driving | Attacking)
        if _ends_turn(engine, state, landings):
            raise IllegalMove(tr("the turn would be over by then"), tr("End the line sooner"))
        if move not in legal_moves(engine.setup, state):
            raise refusal(engine.setup, state, move)
        if isinstance(move, Play):
            state, turn, landing = driving.move_car(engine.setup, state, state.phase.turn, move)
            state = replace(state, phase=Attacking(turn) if turn.attack else Driving(turn))
            landings.append(landing)
        elif isinstance(move, Attack):
            state = attack.declare(state, move.hand)
            state = replace(state, phase=Attacking(Turn(attack=True, hand=move.hand)))
        elif number < len(plan):
            raise IllegalMove(tr("only dice can be planned ahead"), tr("Make that move first"))
    return state, tuple(landings)


def allows(engine: Engine, state: State, plan: Sequence[Move]) -> bool:
    try:
        trace(engine, state, plan)
    except IllegalMove:
        return False
    return True


class _Odds:
    """It works out the chance of losing control in following a plan.

    Where an attack leaves a choice that the plan does not make, the safest one is taken.
    """

    def __init__(self, engine: Engine, plan: Sequence[Move], sisu: bool) -> None:
        self.engine = engine
        self.plan = plan
        self.sisu = Sisu(sisu)
        self.known: dict[int, dict[State, Fraction]] = defaultdict(dict)

    def risk(self, state: State, done: int = 0) -> Fraction:
        if state not in self.known[done]:
            self.known[done][state] = self._risk(state, done)
        return self.known[done][state]

    def _risk(self, state: State, done: int) -> Fraction:
        pending = self.engine.pending(state)
        if isinstance(pending, Roll):
            falls = pending.outcomes()
            return sum((p * self._after(state, Outcome(faces), done) for faces, p in falls), ZERO)
        if isinstance(state.phase, OfferingSisu):
            return self._after(state, Decision(state.driver, self.sisu), done)
        moves = legal_moves(self.engine.setup, state)
        if done < len(self.plan) and isinstance(state.phase, Driving | Attacking):
            if wanted := [move for move in moves if self._fits(move, self.plan[done])]:
                moves, done = wanted, done + 1
            elif isinstance(state.phase, Driving):
                return ZERO  # A flat has taken the gas die, so the line ends here.
            else:
                done = len(self.plan)
        elif isinstance(state.phase, Driving):
            return ZERO
        least = ONE
        for move in moves:
            if not (least := min(least, self._after(state, Decision(state.driver, move), done))):
                break
        return least

    def _fits(self, move: Move, planned: Move) -> bool:
        """A plan made before the roll cannot say which gas die it means."""
        if isinstance(move, Play) and isinstance(self.plan[0], Attack):
            move = replace(move, hazard=False)
        return move == planned

    def _after(self, state: State, given: Input, done: int) -> Fraction:
        state, log = self.engine.apply(state, given)
        end = next((event for event in log if isinstance(event, _ENDS)), None)
        if self._goes_wrong(state, end):
            return ONE
        return ZERO if end else self.risk(state, done)

    def _goes_wrong(self, state: State, end: Event | None) -> bool:
        if isinstance(end, events.Retired):
            return end.reason == "too fast"
        if isinstance(state.phase, DrawingShortcut) and state.phase.losing:
            return True
        return isinstance(end, events.LostControl)


class _LastFlat(_Odds):
    def _goes_wrong(self, state: State, end: Event | None) -> bool:
        return isinstance(end, events.Retired) and end.reason == "flats"
