"""This puts the chapters of the rules together behind the game protocol."""

from collections.abc import Sequence

from pacenote.core.chance import D6_FACES, Roll, d6
from pacenote.core.errors import IllegalMove, quoted
from pacenote.core.language import tr, tr_later, translated
from pacenote.core.protocol import (
    Decide,
    Decision,
    Event,
    Input,
    Outcome,
    Pending,
    Resignation,
    Rules,
    no_referee,
)
from pacenote.games.grandprix.course import Track
from pacenote.games.grandprix.effects import SPEEDS, Speed
from pacenote.games.grandprix.options import Options
from pacenote.games.grandprix.preview import Outlook, outlook
from pacenote.games.grandprix.rules import checks, order, resigning, start, turn, winning
from pacenote.games.grandprix.rules.race import Race, Setup
from pacenote.games.grandprix.state import (
    Checking,
    Choosing,
    DiceOff,
    Failing,
    Over,
    Phase,
    Rolling,
    State,
    View,
)

_PAIRS = {
    tr_later("grid"): (d6(tr_later("grid die 1")), d6(tr_later("grid die 2"))),
    tr_later("speed"): (d6(tr_later("speed die 1")), d6(tr_later("speed die 2"))),
    tr_later("check"): (d6(tr_later("check die 1")), d6(tr_later("check die 2"))),
}
_PIPS = {face: int(face) for face in D6_FACES}
_FAILURE = (d6(tr_later("failure die")),)
_SPELLINGS: dict[str, Speed] = {
    spelling: speed for speed in SPEEDS for spelling in (speed, speed[0], f"{speed} speed")
}


class GrandPrix(Rules[State, View, Speed]):
    counts_rounds = True
    """In a position that was set up, nobody knows which round it is."""

    def __init__(self, track: Track, options: Options, seats: int) -> None:
        self.setup = Setup(track)
        self.options = options
        self.seats = seats

    def opening(self) -> State:
        state = start.line_up(self.setup.track, self.seats)
        if self.options.grid == "roll" and self.seats > 1:
            return state
        race = Race(self.setup, state)
        return race.frozen(order.next_turn(race))

    def pending(self, state: State) -> Pending:
        # Here and below, `type(...) is` stands for `match`, whose class patterns are far slower.
        phase = state.phase
        if type(phase) is Rolling:
            return Roll("speed", phase.driver, _PAIRS["speed"])
        if type(phase) is Choosing:
            return Decide((phase.driver,))
        if type(phase) is Checking:
            return Roll("check", phase.check.seat, _PAIRS["check"])
        if type(phase) is Failing:
            return Roll(tr_later("failure"), phase.check.seat, _FAILURE)
        if type(phase) is DiceOff:
            return Roll("grid", phase.due[0], _PAIRS["grid"])
        assert isinstance(phase, Over)
        return winning.result(state, phase)

    def view(self, state: State, seat: int | None) -> View:
        return View(seat, state)

    def running(self, state: State) -> tuple[int, ...]:
        return () if isinstance(state.phase, Over) else tuple(sorted(state.order))

    def choices(self, view: View) -> Sequence[Speed]:
        phase = view.race.phase
        return SPEEDS if isinstance(phase, Choosing) and phase.driver == view.seat else ()

    def apply(self, state: State, given: Input) -> tuple[State, Sequence[Event]]:
        race = Race(self.setup, state)
        if type(given) is Outcome:
            phase = self._roll(race, state, given.faces)
        elif type(given) is Decision:
            spaces = self.choosing(state, given.seat, given.move).spaces(given.move)
            phase = turn.place_sticker(race, given.seat, given.move, spaces)
        elif type(given) is Resignation:
            if given.seat not in self.running(state):
                raise IllegalMove(
                    tr("seat {n} is not in the race, so cannot resign", n=given.seat + 1)
                )
            phase = resigning.resign(race, state, given.seat)
        else:
            raise no_referee()
        phase = phase or winning.nobody_left(race) or order.next_turn(race)
        return race.frozen(phase), race.events

    def choosing(self, state: State, seat: int | None, speed: object) -> Choosing:
        """Return the open choice, or raise `IllegalMove` if this seat cannot take this speed."""
        phase = state.phase
        if not isinstance(phase, Choosing):
            raise self._not_now(state, tr("there is no speed to choose"))
        if seat != phase.driver:
            raise IllegalMove(
                tr("it is the turn of seat {n}", n=phase.driver + 1), tr("Wait for yours")
            )
        if speed not in SPEEDS:
            raise IllegalMove(
                tr("{text} is not a speed", text=quoted(speed)), tr("Choose high or controlled")
            )
        return phase

    def _not_now(self, state: State, problem: str) -> IllegalMove:
        match pending := self.pending(state):
            case Roll():
                return IllegalMove(
                    problem, tr("The {what} roll comes first", what=translated(pending.what))
                )
            case Decide():
                return IllegalMove(
                    problem, tr("Seat {n} must choose a speed", n=pending.seats[0] + 1)
                )
        return IllegalMove(tr("the race is over"))

    def _roll(self, race: Race, state: State, faces: tuple[str, ...]) -> Phase | None:
        roll, phase = self.pending(state), state.phase
        if not isinstance(roll, Roll):
            raise self._not_now(state, tr("no roll is due"))
        roll.check(faces)
        dice = _PIPS[faces[0]], _PIPS[faces[-1]]
        if type(phase) is Rolling:
            return turn.roll(race, phase.driver, dice)
        if type(phase) is Checking:
            if checks.take(race, phase.check, dice):
                return turn.after_check(race, phase.turn, phase.check)
            return Failing(phase.turn, phase.check)
        if type(phase) is Failing:
            going = checks.fail(race, phase.turn, phase.check, dice[0])
            return turn.after_check(race, going, phase.check)
        assert isinstance(phase, DiceOff)
        return start.roll_off(race, phase, dice)

    def preview(self, view: View, plan: Sequence[Speed]) -> Outlook:
        if len(plan) != 1:
            raise IllegalMove(tr("a turn takes one speed"), tr("Choose high or controlled"))
        phase = self.choosing(view.race, view.seat, plan[0])
        return outlook(self.setup, view.race, phase, plan[0])

    def outlooks(self, state: State) -> list[Outlook]:
        """Return both speeds' outlooks, for anyone who is watching a driver choose."""
        if not isinstance(state.phase, Choosing):
            return []
        return [outlook(self.setup, state, state.phase, speed) for speed in SPEEDS]

    def write_move(self, move: Speed) -> str:
        return move

    def read_move(self, text: str) -> Speed:
        words = " ".join(text.casefold().split())
        if words not in _SPELLINGS:
            raise IllegalMove(
                tr("{text} is not a speed", text=quoted(text.strip())),
                tr("Write high or controlled"),
            )
        return _SPELLINGS[words]
