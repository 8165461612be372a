"""This puts the chapters of the rules together behind the game protocol."""

from collections.abc import Sequence

from msgspec.structs import replace

from pacenote.core.chance import Roll
from pacenote.core.errors import BadInput, IllegalMove
from pacenote.core.language import tr
from pacenote.core.protocol import (
    Decide,
    Decision,
    Entry,
    Input,
    Outcome,
    Pending,
    Preview,
    Resignation,
    Result,
    Rules,
    Ruling,
)
from pacenote.games.bobsleigh import notation
from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.events import Log
from pacenote.games.bobsleigh.odds import RunOdds, run_odds
from pacenote.games.bobsleigh.options import Options
from pacenote.games.bobsleigh.orders import NUMBERS, GameMasters, Orders, Push, Sheet, Take
from pacenote.games.bobsleigh.rules import best_lines, competition, game_master
from pacenote.games.bobsleigh.rules.competition import Setup
from pacenote.games.bobsleigh.rules.standings import standings
from pacenote.games.bobsleigh.state import Ordering, Over, Sliding, State, View


class Forecast(Preview, frozen=True):
    """`risk` is the chance that the first of the seat's bobs still racing crashes."""

    bobs: tuple[tuple[int, RunOdds], ...]


class Bobsleigh(Rules[State, View, Sheet]):
    def __init__(self, course: Track, options: Options, seats: int) -> None:
        corners = len(course.corners)
        for key in ("points", "extra_points"):
            if (points := getattr(options, key)) < corners:
                problem = tr(
                    "{points} points cannot cover {corners} corners", points=points, corners=corners
                )
                raise BadInput(problem, tr("Make it at least {n}", n=corners), f"options, {key}")
        self.setup = Setup(course, options)
        self._seats = seats
        self._rolls = [
            Roll(name, None, best_lines.DICE[corner.kind])
            for name, corner in zip(best_lines.ROLLS, course.corners, strict=False)
        ]

    def opening(self) -> State:
        teams = (competition.new_team(self.setup),) * self._seats
        return State(Ordering(tuple(range(self._seats))), teams, sealed=(None,) * self._seats)

    def running(self, state: State) -> tuple[int, ...]:
        return () if isinstance(state.phase, Over) else competition.racing(state)

    def view(self, state: State, seat: int | None) -> View:
        return View(
            phase=state.phase,
            teams=state.teams,
            run=state.run,
            lines=state.lines,
            postal=state.postal,
            deadline=state.deadline,
            amended=state.amended,
            seat=seat,
            mine=None if seat is None else state.sealed[seat],
            sent=tuple(sheet is not None for sheet in state.sealed),
        )

    def pending(self, state: State) -> Pending:
        match state.phase:
            case Ordering(waiting):
                return Decide(waiting, sealed=True)
            case Sliding(corner):
                return self._rolls[corner]
        return Result(standings(self.setup.track, self.setup.options, state))

    def apply(self, state: State, given: Input) -> tuple[State, Log]:
        log: Log = []
        setup, phase = self.setup, state.phase
        match given:
            case Ruling(ruling) if isinstance(ruling, GameMasters):
                return game_master.rule(setup, state, ruling, log), log
            case _ if isinstance(phase, Over):
                raise IllegalMove(tr("the competition is over"))
            case Entry():
                return game_master.enter(setup, state, log), log
            case Decision(seat) | Resignation(seat) if not (
                0 <= seat < len(state.teams) and state.teams[seat].racing
            ):
                raise IllegalMove(tr("seat {n} has no bob in the competition", n=seat + 1))
            case Resignation(seat):
                return competition.resign(setup, state, seat, log), log
            case Decision(seat, Sheet() as sheet) if isinstance(phase, Ordering):
                return competition.send(setup, state, seat, sheet, log), log
            case Outcome(faces, typed) if isinstance(phase, Sliding):
                self._rolls[phase.corner].check(faces)
                line = tuple(map(int, faces))
                if state.postal and not typed and state.run + 1 not in state.committed:
                    state = replace(state, committed=(*state.committed, state.run + 1))
                return competition.corner_rolled(setup, state, phase.corner, line, log), log
        cure = tr("The competition waits for a best line")
        if isinstance(phase, Ordering):
            cure = tr("The competition waits for orders")
        raise IllegalMove(tr("that is out of turn"), cure)

    def choices(self, view: View) -> Sequence[Sheet]:
        """Orders are too many to list. These name one number everywhere, which is always legal."""
        if not view.asked:
            return ()
        corners = len(self.setup.track.corners)
        takes = [Take((n,), tight) for tight in (False, True) for n in (3, 4, *NUMBERS[:2], 5, 6)]
        bobs = view.team.racing
        return [
            Sheet(tuple((bob.number, Orders(Push(), (take,) * corners)) for bob in bobs))
            for take in takes
        ]

    def preview(self, view: View, plan: Sequence[Sheet]) -> Forecast:
        """Return the odds of one sheet. A bob that it leaves out is an NMR."""
        if not view.asked:
            raise IllegalMove(tr("this seat has no orders to give now"))
        if len(plan) > 1:
            raise IllegalMove(tr("orders are for one run at a time"))
        sheet = plan[0] if plan else Sheet()
        competition.check_sheet(self.setup, view.team, sheet, view.run)
        starters = competition.starters(self.setup, view.team, sheet)
        odds = tuple((bob.number, run_odds(self.setup, bob, orders)) for bob, orders in starters)
        return Forecast(odds[0][1].crash, odds)

    def write_move(self, move: Sheet) -> str:
        return notation.write_sheet(move)

    def read_move(self, text: str) -> Sheet:
        return notation.read_sheet(text)

    def write_ruling(self, ruling: GameMasters) -> str:
        return notation.write_ruling(ruling)

    def read_ruling(self, text: str) -> GameMasters:
        return notation.read_ruling(text)
