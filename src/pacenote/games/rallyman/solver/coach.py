"""Rallyman's coach."""

from collections.abc import Sequence
from fractions import Fraction

from pacenote.core.chance import Roll, percent
from pacenote.core.coaching import Advice, Coach, Figure, Question, Solution, Value
from pacenote.core.errors import BadInput
from pacenote.core.wording import count, listed
from pacenote.games.rallyman.course import stage_alone
from pacenote.games.rallyman.moves import TYRES, Move, Tyres
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.road import Road, Weather
from pacenote.games.rallyman.rules.choices import decider
from pacenote.games.rallyman.rules.engine import Engine
from pacenote.games.rallyman.rules.weather import forecast
from pacenote.games.rallyman.solver import advice, notes
from pacenote.games.rallyman.solver.evaluator import Evaluator
from pacenote.games.rallyman.solver.line import Call, intended
from pacenote.games.rallyman.solver.notes import PaceNotes
from pacenote.games.rallyman.solver.turn import condition_of
from pacenote.games.rallyman.state import RollingAttack, RollingWeather, State, View


class RallyQuestion(Question, frozen=True):
    stage: int | None = None
    """This asks for one stage alone, counted from 1, for a fresh car."""
    tyres: Tyres | None = None
    """Without any, the better ones are fitted."""


class RallyCoach(Coach):
    unit = "seconds"
    question_type = RallyQuestion
    mistake = 3

    def __init__(self, rules: Rallyman) -> None:
        super().__init__(rules)
        self._setup = rules.setup
        self._evaluator = Evaluator(rules)

    def ready(self) -> bool:
        return self._evaluator.plan.ready

    def prepare(self) -> None:
        self._evaluator.plan.prepare()

    def value(self, state: State, seat: int) -> Value:
        return Value(self._evaluator.seconds(state, seat), self._evaluator.doubts(state, seat))

    def before_roll(self, state: State, roll: Roll, seat: int) -> float:
        if isinstance(state.phase, RollingAttack | RollingWeather):
            return self._evaluator.seconds(state, seat)  # It has already weighed their many falls.
        return super().before_roll(state, roll, seat)

    def rank(self, view: View, also: Sequence[Move] = ()) -> list[tuple[Move, Value]]:
        if view.seat is None or view.seat != decider(view):
            return []
        doubts = self._evaluator.doubts(view, view.seat)
        return [(move, Value(s, doubts)) for move, s in self._evaluator.ranked(view, view.seat)]

    def best(self, view: View) -> Move:
        assert view.seat is not None
        return self._evaluator.best(view, view.seat)

    def advise(self, view: View, most: int) -> list[Advice]:
        if view.seat is None or view.seat != decider(view):
            return []
        return advice.advise(self._evaluator, view, view.seat, most)

    def line(self, view: View, move: Move) -> Call | None:
        """Return the rest of the turn that best play means by a move, or None between stages."""
        return intended(self._evaluator, view, move)[0] if view.to_move else None

    def pace_notes(
        self, stage: int, tyres: Tyres | None = None, weather: Weather = None
    ) -> PaceNotes:
        """Return the notes for a stage, counted from 1. Without `tyres`, fit the better ones.

        `weather` is a state's. Without it, it is as the options say, and clear if they roll for it.
        """
        alone = stage_alone(self._setup.rally, stage)
        sky = forecast(self._setup, stage - 1) if weather is None else weather
        return notes.pace_notes(alone, self._setup.options, tyres, sky)

    def solve(self, question: RallyQuestion) -> Solution:
        rally, options = self._setup.rally, self._setup.options
        stage, fitted = question.stage, question.tyres
        raced = rally if stage is None else stage_alone(rally, stage)
        evaluator = Evaluator(Engine(raced, options, 1))
        if not evaluator.plan.fits:
            raise BadInput(
                "a stage this long would not fit in memory with every count of markers",
                "Split it into stages, or set securing=false",
            )
        evaluator.plan.prepare()
        state = evaluator.engine.opening()
        seconds, chosen = 0.0, set[Tyres]()
        for starts, chance in evaluator.plan.falls(0):
            times = starts[:, condition_of(state.cars[0])]
            choice = TYRES.index(fitted) if fitted else times.argmin()
            seconds += chance * times.item(choice)
            chosen.add(TYRES[choice])
        fitted = chosen.pop() if len(chosen) == 1 else None
        figures = [
            Figure("expected_seconds", seconds, f"Expected time with best play: {seconds:.2f} s"),
            Figure("tyres", fitted, f"Tyres at the start: {fitted or 'as the weather falls'}"),
        ]
        if len(evaluator.setup.roads) == 1 and options.weather != "variable":
            figures += _told(evaluator.setup.roads[0], self.pace_notes(stage or 1, fitted))
        return Solution(tuple(figures), evaluator.doubts(state, 0))


def _told(road: Road, paced: PaceNotes) -> list[Figure]:
    calls = [("attack " * call.attack) + advice.line_words(road, call) for call in paced.line]
    lines = [f"The line when no hazard shows, {paced.ideal} s in {count(len(calls), 'turn')}:"]
    lines += [f"{number:>4}. {call}" for number, call in enumerate(calls, 1)]
    spread = paced.spread
    tenths = [spread.within(share) for share in (0.1, 0.5, 0.9)]
    made = [
        f"{words} make {seconds} s"
        for words, seconds in zip(("a tenth", "half", "nine tenths"), tenths, strict=True)
        if seconds is not None
    ]
    made.append(f"{percent(Fraction(spread.retired)) if spread.retired else 'none'} retire")
    sample = dict(zip(("p10", "p50", "p90"), tenths, strict=True))
    data = {"drives": spread.drives, **sample, "retired": spread.retired}
    told = f"In a sample of {spread.drives:,} drives, {listed(made)}"
    return [Figure("line", calls, "\n".join(lines)), Figure("sample", data, told)]
