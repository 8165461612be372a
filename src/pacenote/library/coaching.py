"""The co-driver: best play on a course, and the review of a race."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pacenote.analysis import review as reviews
from pacenote.analysis.debrief import Debrief, Remark
from pacenote.analysis.hints import take_hint
from pacenote.core import coaching
from pacenote.core.errors import BadInput
from pacenote.core.game import Course
from pacenote.core.match import Match
from pacenote.files.options import load_options
from pacenote.kit.registry import game_of
from pacenote.library.catalogue import FilePath, as_course


@dataclass(frozen=True, kw_only=True)
class Solution:
    game: str
    course: str
    exact: bool
    estimate: str | None
    """It says why it is not exact."""
    expected_seconds: float | None
    """Only a timed game has it."""
    pole_score: float | None
    """Only a duel for places may have it, if its game reports one."""
    chance: float | None
    """Only a question with a `target` has it: the greatest chance of making that time."""
    details: Mapping[str, Any]
    """These are what else the solver reports, by the keys of `pacenote solve --json`."""


@dataclass(frozen=True, kw_only=True)
class Hint:
    move: str
    expected: float
    """It is the whole race's result with this move, in seconds or as a chance of winning."""
    cost: float
    """It says how much worse `expected` is than the first hint's, and is never negative."""
    margin: float
    """It is half the width of a 95% interval, for an estimate from a sample."""
    risk: Fraction
    reason: str
    exact: bool
    then: tuple[str, ...]
    """These moves finish its line. Ask again after each roll, which may change them."""
    winning: float | None
    """It is the chance of first place with this move, in a timed race with rivals."""
    winning_estimate: str | None
    """It says why that chance is not exact."""


@dataclass(frozen=True, kw_only=True)
class GradedMove:
    step: int
    """It counts from 1, as `pacenote replay --steps` numbers it."""
    move: str
    best: str
    lost: float
    grade: str
    """It is `best`, `good`, `inaccuracy`, `mistake` or `blunder`."""
    hinted: bool
    ground: float
    """These are the turns that it gave away, in a game whose coach counts them."""
    moment: str
    """It names the turn, and where the seat stood."""
    played: str
    better: str
    """It and `played` are in the table's words. It is empty if nothing was better."""
    fault: str
    """It says what was wrong with an inaccuracy or worse."""
    winning: float | None
    """In a timed race with rivals, it is the chance of first place with the move played."""
    best_winning: float | None
    winning_estimate: str | None
    """It says why those chances are not exact."""


@dataclass(frozen=True, kw_only=True)
class SeatReview:
    """In seconds, `actual = expected + lost + luck + rest`. In chances, `lost` is subtracted."""

    seat: int
    """It counts from 1."""
    name: str
    expected: float
    lost: float
    luck: float
    rest: float
    """This is what rivals and referees did, and what an estimate missed."""
    actual: float
    exact: bool
    estimate: str | None
    hints: int
    decisions: tuple[GradedMove, ...]
    """Forced moves, those that the coach cannot tell apart, and a stand-in's are left out."""
    adds_up: bool
    """It says whether `lost`, `luck` and `rest` can be believed of this one race."""
    stood_in: int
    """It counts the moves that a stand-in made for it."""
    summary: str
    """The review's page says this of it."""


@dataclass(frozen=True, kw_only=True)
class Review:
    game: str
    course: str
    finished: bool
    unit: str
    """It is `seconds`, or `chances` of winning from 0 to 1."""
    seats: tuple[SeatReview, ...]


def solve(
    course: Course | FilePath, *, options: Mapping[str, object] | None = None, **question: object
) -> Solution:
    """Return best play. `question` is the game's own, such as Rallyman's `position` or `target`."""
    course = as_course(course)
    found = best_play(course, load_options(game_of(course), options or {}), question)
    details = {figure.key: figure.value for figure in found.figures}
    return Solution(
        game=course.game,
        course=course.name,
        exact=not found.estimate,
        estimate=found.estimate or None,
        expected_seconds=details.pop("expected_seconds", None),
        pole_score=details.pop("pole_score", None),
        chance=details.pop("chance", None),
        details=details,
    )


def best_play(course: Course, options: Any, question: Mapping[str, object]) -> coaching.Solution:
    game, layout = game_of(course), course.layout
    if game.coach is None:
        raise BadInput(f"{game.title} has no solver", "Use simulate")
    coach = game.coach(game.rules(layout, options, game.seats[0]))
    if coach.unit == "chances" and game.seats[0] == 1 and 2 in game.seats:
        coach = game.coach(game.rules(layout, options, 2))  # A race for places needs a rival.
    return coach.ask(**question)


def solution_data(course: Course, solution: coaching.Solution) -> dict[str, Any]:
    head = {"game": course.game, "course": course.name}
    exact = {"exact": not solution.estimate, "estimate": solution.estimate or None}
    return head | exact | {figure.key: figure.value for figure in solution.figures}


def hints_for(match: Match, seat: int) -> list[Hint]:
    return [
        Hint(
            move=tip.move,
            expected=tip.expected,
            cost=tip.cost,
            margin=tip.margin,
            risk=tip.risk,
            reason=tip.reason,
            exact=not tip.estimate,
            then=tip.then,
            winning=tip.winning,
            winning_estimate=tip.winning_estimate or None,
        )
        for tip in take_hint(match, seat).tips
    ]


def review_of(match: Match, accounts: list[reviews.Account]) -> Review:
    debrief = Debrief(match)
    seats = tuple(
        SeatReview(
            seat=account.seat + 1,
            name=match.names[account.seat],
            expected=account.expected,
            lost=account.lost,
            luck=account.luck,
            rest=account.rest,
            actual=account.actual,
            exact=not account.estimate,
            estimate=account.estimate or None,
            hints=account.hints,
            decisions=tuple(_graded(debrief.remark(account, each)) for each in account.decisions),
            adds_up=account.adds_up,
            stood_in=account.stood_in,
            summary=" ".join((debrief.summary(account), *debrief.notes(account))),
        )
        for account in accounts
    )
    return Review(
        game=match.game.name,
        course=match.course.name,
        finished=match.finished,
        unit=match.coach.unit,
        seats=seats,
    )


def _graded(remark: Remark) -> GradedMove:
    each = remark.graded
    return GradedMove(
        step=each.step + 1,
        move=each.move,
        best=each.best,
        lost=each.lost,
        grade=each.grade,
        hinted=each.hinted,
        ground=each.ground,
        moment=remark.moment,
        played=remark.played,
        better=remark.better,
        fault=remark.fault,
        winning=each.winning,
        best_winning=each.best_winning,
        winning_estimate=each.winning_estimate or None,
    )
