"""One input at a time: who may give it, and which chapter takes it."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from pacenote.core.chance import Roll
from pacenote.core.errors import IllegalMove
from pacenote.core.language import (
    tr,
)
from pacenote.core.protocol import (
    Decide,
    Decision,
    Entry,
    Event,
    Input,
    Measure,
    Measurement,
    Outcome,
    Pending,
    Resignation,
    Ruling,
)
from pacenote.games.cirque import moves, phases, words
from pacenote.games.cirque.course import Circuit
from pacenote.games.cirque.events import Overruled
from pacenote.games.cirque.facts import Crowded
from pacenote.games.cirque.options import Options
from pacenote.games.cirque.rules import (
    agenda,
    attacks,
    bad_things,
    finish,
    harm,
    legality,
    lightning,
    movement,
    plausibility,
    referee,
    sheet,
    start,
    waiting,
)
from pacenote.games.cirque.rules.race import Race, Setup
from pacenote.games.cirque.state import Pilot, State, View
from pacenote.games.cirque.undoing import UNDO, remembering, undo


class Engine:
    def __init__(self, circuit: Circuit, options: Options, seats: int) -> None:
        self.setup = Setup(circuit, options)
        self._seats = seats

    def opening(self) -> State:
        tasks = (phases.Preparing(), phases.WindRolling(), phases.OpeningTurn())
        race = Race(self.setup, State(pilots=(Pilot(),) * self._seats, agenda=tasks))
        if not self._seats:
            finish.end(race, ())
        agenda.work_through(race)
        return race.frozen()

    def pending(self, state: State) -> Pending:
        return waiting.pending(self.setup, state)

    def view(self, state: State, seat: int | None) -> View:
        hidden = state.sealed or state.earlier
        return View(seat, replace(state, sealed=(), earlier=()) if hidden else state)

    def running(self, state: State) -> tuple[int, ...]:
        if isinstance(state.phase, phases.Over):
            return ()
        return tuple(seat for seat, pilot in enumerate(state.pilots) if finish.still_in(pilot))

    def apply(self, state: State, given: Input) -> tuple[State, Sequence[Event]]:
        if given == UNDO:
            return undo(state), [Overruled(UNDO.ruling)]
        if isinstance(state.phase, phases.Over):
            raise IllegalMove(tr("the race is over"))
        race = Race(self.setup, state)
        match given:
            case Outcome():
                self._roll(race, given.faces)
            case Decision():
                self.check(state, given.seat, given.move)
                _decide(race, given.seat, given.move)
            case Measurement():
                self._take_fact(race, given.fact)
            case Resignation():
                if given.seat not in self.running(state):
                    raise IllegalMove(
                        tr("seat {seat} is not in the race, so cannot resign", seat=given.seat + 1)
                    )
                finish.leave(race, given.seat, "resigned")
            case Ruling():
                referee.rule(race, given.ruling)
            case Entry():
                start.arrive(race)
        agenda.work_through(race)
        if state.real:
            race.note(earlier=remembering(state, given))
        return race.frozen(), race.events

    def check(self, state: State, seat: int | None, move: object) -> None:
        """Raise `IllegalMove` unless this seat may make this move now."""
        pending = self.pending(state)
        if seat is None or not isinstance(pending, Decide) or seat not in pending.seats:
            raise _not_now(pending, tr("this pilot has nothing to decide now"))
        legality.check_move(self.setup, state, seat, move)

    def _roll(self, race: Race, faces: tuple[str, ...]) -> None:
        roll = self.pending(race.state)
        if not isinstance(roll, Roll):
            raise _not_now(roll, tr("no roll is due"))
        roll.check(faces)
        task = race.agenda.pop(0)
        if roll.shuffled:
            agenda.AFTER_DRAW[type(task)](race, task, faces[0])
        else:
            agenda.AFTER_ROLL[type(task)](race, task, tuple(map(int, faces)))

    def _take_fact(self, race: Race, fact: Any) -> None:
        wanted = agenda.FACTS.get(type(race.state.phase))
        if wanted is None or not isinstance(fact, wanted.fact | Crowded):
            raise _not_now(self.pending(race.state), "that is not what the table is asked")
        plausibility.check_fact(self.setup, race.state, fact)  # type: ignore[arg-type]
        task = race.agenda.pop(0)
        if isinstance(fact, Crowded):
            finish.crowd_out(race, task)
        else:
            wanted.paragraph(race, task, fact)


def _not_now(pending: Pending, problem: str) -> IllegalMove:
    match pending:
        case Roll():
            return IllegalMove(
                problem, tr("The {what} roll comes first", what=words.roll(pending.what))
            )
        case Measure():
            return IllegalMove(problem, f"The table's {pending.what} comes first")
        case Decide():
            return IllegalMove(problem, tr("Seat {seat} must decide", seat=pending.seats[0] + 1))
    return IllegalMove(tr("the race is over"))


def _decide(race: Race, seat: int, move: moves.Move) -> None:
    if isinstance(move, moves.Enter):
        start.enter(race, seat, move.conveyance)
        return
    match race.agenda.pop(0), move:
        case phases.Dashing() as task, moves.Plot() | moves.Right() as sealed:
            lightning.seal(race, task, seat, sealed)
        case phases.Quizzing() as task, moves.Answer() | moves.Pass() as answer:
            lightning.answer(race, task, seat, answer)
        case phases.Plotting(inches=inches), moves.Plot() as plot:
            race.next(phases.Surveying(seat, inches, plot))
        case phases.Attacking() as task, moves.Attack() as attack:
            attacks.choose(race, task, attack)
        case _, moves.Act(name):
            sheet.choose(race, seat, sheet.action_named(race.setup.sheet(race.pilots[seat]), name))
        case _, moves.Mend():
            bad_things.mend(race, seat)
        case _, moves.Manhandle() as manhandle:
            movement.manhandle(race, seat, manhandle)
        case _, moves.Right() as right:
            harm.right(race, seat, right)
