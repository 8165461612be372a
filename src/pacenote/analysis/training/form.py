"""A driver's form: what their decisions and their dice came to, over many races."""

from collections import defaultdict
from collections.abc import Sequence
from math import fsum

from msgspec import Struct

from pacenote.analysis.review import Account
from pacenote.core.match import Match
from pacenote.core.protocol import Decision
from pacenote.core.steps import RESIGN
from pacenote.kit.registry import game_of
from pacenote.kit.training import Habit


class Error(Struct, frozen=True):
    """This is an inaccuracy or worse."""

    step: int
    lost: float
    grade: str
    habit: Habit | None


class RaceForm(Struct, frozen=True):
    """This sums up one seat's race. It leaves out a resignation, and what followed a hint."""

    course: str
    date: str
    parts: int
    decisions: int
    lost: float
    luck: float | None
    """It is None where one race's total cannot be believed."""
    exact: bool
    errors: tuple[Error, ...]

    @property
    def rate(self) -> float:
        return self.lost / (self.decisions or 1)


class CostlyHabit(Struct, frozen=True):
    habit: Habit
    times: int
    cost: float
    """It is the mean for each of the game's `Training.part`."""


class Form(Struct, frozen=True):
    races: int
    decisions: int
    rate: float
    """It is the mean loss for each decision."""
    luck: float | None
    exact: bool
    habits: tuple[CostlyHabit, ...]
    """The costliest comes first."""


def race_form(match: Match, account: Account) -> RaceForm:
    training, rules, errors = game_of(match).trainer, match.rules, []
    own = [each for each in account.decisions if not each.hinted and each.move != RESIGN]
    for each in own:
        if each.slip and isinstance(given := match.steps[each.step].given, Decision):
            view = rules.view(match.state_at(each.step), account.seat)
            habit = training.habit(match, view, given.move, rules.read_move(each.best))
            errors.append(Error(each.step, each.lost, each.grade, habit))
    return RaceForm(
        course=match.course.name,
        date=match.date,
        parts=training.parts(match),
        decisions=len(own),
        lost=fsum(each.wasted for each in own),
        luck=account.luck if account.adds_up else None,
        exact=not account.estimate,
        errors=tuple(errors),
    )


def form_of(races: Sequence[RaceForm]) -> Form:
    losses = defaultdict[Habit, list[float]](list)
    for error in (error for race in races for error in race.errors):
        if error.habit:
            losses[error.habit].append(error.lost)
    parts, decisions = sum(race.parts for race in races), sum(race.decisions for race in races)
    habits = (CostlyHabit(habit, len(lost), fsum(lost) / parts) for habit, lost in losses.items())
    lucks = [race.luck for race in races if race.luck is not None]
    return Form(
        races=len(races),
        decisions=decisions,
        rate=fsum(race.lost for race in races) / (decisions or 1),
        luck=fsum(lucks) if lucks else None,
        exact=all(race.exact for race in races),
        habits=tuple(sorted(habits, key=lambda each: -each.cost)),
    )
