"""Rallyman's coach."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import Annotated

from msgspec import Meta

from pacenote.core.chance import Roll, percent
from pacenote.core.coaching import Advice, Coach, Figure, Question, Solution, Value, Winning
from pacenote.core.errors import BadInput
from pacenote.core.wording import count, listed
from pacenote.games.rallyman.course import stage_alone
from pacenote.games.rallyman.moves import TYRES, Move, Tyres
from pacenote.games.rallyman.position import CHOOSE, Position, read_position
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.road import Road, Weather
from pacenote.games.rallyman.rules.choices import decider
from pacenote.games.rallyman.rules.engine import Engine
from pacenote.games.rallyman.rules.weather import forecast
from pacenote.games.rallyman.solver import advice, figures, notes, positions
from pacenote.games.rallyman.solver.evaluator import Evaluator
from pacenote.games.rallyman.solver.line import Call, intended
from pacenote.games.rallyman.solver.notes import PaceNotes
from pacenote.games.rallyman.solver.target import questions
from pacenote.games.rallyman.solver.target.questions import Curve
from pacenote.games.rallyman.solver.turn import condition_of
from pacenote.games.rallyman.solver.winning import rough, tables
from pacenote.games.rallyman.solver.winning.contest import Contest
from pacenote.games.rallyman.state import RollingAttack, RollingWeather, State, View


class RallyQuestion(Question, frozen=True):
    stage: int | None = None
    """This asks for one stage alone, counted from 1, for a fresh car."""
    tyres: Tyres | None = None
    """Without any, the better ones are fitted."""
    position: str | None = None
    """This asks from the start of a turn, such as `space=5,gear=2`, and for every move there."""
    target: Annotated[float, Meta(ge=-999_999, le=999_999)] | None = None
    """This asks for the greatest chance of making a time, and not for the least mean."""


class RallyCoach(Coach):
    unit = "seconds"
    question_type = RallyQuestion
    mistake = 3

    def __init__(self, rules: Rallyman) -> None:
        super().__init__(rules)
        self._setup = rules.setup
        self._evaluator = Evaluator(rules)

    def ready(self) -> bool:
        return self._evaluator.plan.ready and (self._setup.seats == 1 or tables.compiled())

    def prepare(self) -> None:
        if self._setup.seats > 1:
            tables.compile_kernels()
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
        driver = _contest(self._evaluator.engine, view, for_hints=False) or self._evaluator
        return driver.best(view, view.seat)

    def _judge(self, view: View) -> Evaluator:
        """Return what chooses the moves in hints."""
        return _hinted_contest(self._evaluator.engine, view) or self._evaluator

    def winning(self, view: View) -> Winning | None:
        if self._setup.seats == 1 or view.seat is None or view.seat != decider(view):
            return None
        judge = self._judge(view)
        if isinstance(judge, Contest):
            return judge.winning()
        return rough.winning(judge, view, view.seat)

    def advise(self, view: View, most: int) -> list[Advice]:
        if view.seat is None or view.seat != decider(view):
            return []
        return advice.advise(self._judge(view), view, view.seat, most, self.winning(view))

    def line(self, view: View, move: Move) -> Call | None:
        """Return the rest of the turn that best play means by a move, or None between stages."""
        return intended(self._judge(view), view, move)[0] if view.to_move else None

    def pace_notes(
        self, stage: int, tyres: Tyres | None = None, weather: Weather = None
    ) -> PaceNotes:
        """Return the notes for a stage, counted from 1. Without `tyres`, fit the better ones.

        `weather` is a state's. Without it, it is as the options say, and clear if they roll for it.
        """
        alone = stage_alone(self._setup.rally, stage)
        sky = forecast(self._setup, stage - 1) if weather is None else weather
        return notes.pace_notes(alone, self._setup.options, tyres, sky)

    def curve(self, question: RallyQuestion) -> Curve:
        """Return the greatest chance of making each time, or raise `BadInput`.

        A target in the question is the slowest time wanted, which can save much of the work.
        """
        engine, position, choice = self._posed(question)
        slowest = None if question.target is None else floor(question.target)
        return questions.curve(engine, position, choice, slowest)

    def _posed(self, question: RallyQuestion) -> tuple[Engine, Position | None, tuple[Tyres, ...]]:
        """Return the rules for a car alone, any position, and the tyres to choose from."""
        rally, stage = self._setup.rally, question.stage
        position = None if question.position is None else read_position(question.position)
        if stage is not None and position and position.stage != 1:
            cure = (
                "Leave it out for that stage alone, or leave out --stage for the rest of the rally"
            )
            raise BadInput("a stage is already chosen", cure, "position, stage")
        raced = rally if stage is None else stage_alone(rally, stage)
        fitted = position.tyres if position and position.tyres != CHOOSE else None
        if fitted and question.tyres not in (None, fitted):
            raise BadInput("other tyres are already chosen", "Leave it out", "position, tyres")
        choice = (tyres,) if (tyres := fitted or question.tyres) else TYRES
        return Engine(raced, self._setup.options, 1), position, choice

    def solve(self, question: RallyQuestion) -> Solution:
        (engine, position, choice), target = self._posed(question), question.target
        if position:
            if target is None:
                ranking = positions.in_seconds(engine, position, choice)
            else:
                ranking = questions.in_chances(engine, position, choice, floor(target))
            return Solution(tuple(figures.of_position(position, ranking, target)), ranking.estimate)
        if target is None:
            return self._from_the_start(Evaluator(engine), question)
        _, chance, tyres = questions.from_the_start(engine, choice, floor(target))
        told = *figures.of_chance(target, chance), figures.of_starting_tyres(tyres)
        return Solution(told, questions.estimate(engine, 0))

    def _from_the_start(self, evaluator: Evaluator, question: RallyQuestion) -> Solution:
        options, stage, fitted = self._setup.options, question.stage, question.tyres
        evaluator.plan.check_fit()
        evaluator.plan.prepare()
        state = evaluator.engine.opening()
        seconds, chosen = 0.0, set[Tyres]()
        for starts, chance in evaluator.plan.falls(0):
            times = starts[:, condition_of(state.cars[0])]
            choice = TYRES.index(fitted) if fitted else times.argmin()
            seconds += chance * times.item(choice)
            chosen.add(TYRES[choice])
        fitted = chosen.pop() if len(chosen) == 1 else None
        told = [
            Figure("expected_seconds", seconds, f"Expected time with best play: {seconds:.2f} s"),
            figures.of_starting_tyres(fitted),
        ]
        if len(evaluator.setup.roads) == 1 and options.weather != "variable":
            told += _told(evaluator.setup.roads[0], self.pace_notes(stage or 1, fitted))
        return Solution(tuple(told), evaluator.doubts(state, 0))


def _contest(engine: Engine, state: State, for_hints: bool) -> Contest | None:
    """Return the play for the win, in a turn of the last stage that can be solved for it."""
    if engine.setup.seats == 1 or not state.to_move or engine.setup.roads[state.stage + 1 :]:
        return None
    contest = Contest(engine, state, for_hints)
    return contest if contest.possible else None


@lru_cache(maxsize=4)
def _hinted_contest(engine: Engine, view: View) -> Contest | None:
    """One hint asks about its position many times over."""
    return _contest(engine, view, for_hints=True)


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
