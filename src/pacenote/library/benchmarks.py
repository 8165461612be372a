"""A bot's distance from best play, on a fixed suite of races."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import hypot
from statistics import fmean

from pacenote.analysis.regret import estimate_of, regret_unit
from pacenote.analysis.simulation import INTERRUPTED, RaceSetup, check_size, run
from pacenote.analysis.suites import SuiteRun, find_suite
from pacenote.analysis.tally import Sample
from pacenote.core.coaching import Unit
from pacenote.core.errors import BadInput
from pacenote.library.seats import SeatGiven, read_bots
from pacenote.library.simulation import Interrupted


@dataclass(frozen=True, kw_only=True)
class CourseRegret:
    """This is how a bot did on one course of a suite."""

    course: str
    races: int
    expected: float
    """It is best play's mean result."""
    regret: float
    stderr: float | None


@dataclass(frozen=True, kw_only=True)
class Benchmark:
    suite: str
    """It ends with the version. Only figures from one suite can be compared."""
    game: str
    bot: str
    races: int
    unit: Unit
    regret: float
    """It is what the bot's decisions lost to best play in a mean race, and is never negative."""
    stderr: float | None
    """It is None only if the run was stopped before each course had two races."""
    raw_regret: float
    """It is the same gap as the results alone show it, with all their luck."""
    raw_stderr: float | None
    exact: bool
    estimate: str | None
    """It says why the bot was not measured against exact values, if it was not."""
    courses: tuple[CourseRegret, ...]
    stopped: str | None
    """It says why the suite was not finished. The figures are then not the suite's."""
    worst_record: str = field(repr=False, compare=False)
    """It is the record of the race in which the bot lost most, as JSON."""


def benchmark(
    bot: SeatGiven,
    suite: str | None = None,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int], object] | None = None,
) -> Benchmark:
    """Measure a bot against exact play. `suite` may be a game's name, and is by default Rallyman.

    The dice are the suite's own, so a bot gets the same figure on any `workers` or cluster.
    """
    found = find_suite(suite)
    check_size(found.races, workers, scheduler)
    try:
        lineup = read_bots(found.game, found.options, [bot, *found.rivals])
    except BadInput as error:
        raise BadInput(error.problem, error.cure, "bot") from None
    seats, picks, guests = lineup.seats, lineup.picks, lineup.guests
    setups = [
        RaceSetup(course, found.options, seats, f"{found.name}/{number}", picks, guests)
        for number, course in enumerate(found.courses, 1)
    ]
    (unit,) = set(map(regret_unit, setups))
    work = SuiteRun(setups, found.races)
    done = run(work, workers, scheduler, lambda _, total: progress and progress(total.races))
    regrets = [each for each in done.total.regrets if each.lost.size]
    regret, stderr = _over_courses([each.lost for each in regrets])
    raw_regret, raw_stderr = _over_courses([each.raw for each in regrets])
    courses = tuple(
        CourseRegret(
            course=setup.course.name,
            races=each.lost.size,
            expected=(grid := setup.match(0)).coach.value(grid.state, 0).amount,
            regret=each.lost.mean or 0.0,
            stderr=each.lost.standard_error,
        )
        for setup, each in zip(setups, regrets, strict=False)
    )
    result = Benchmark(
        suite=found.name,
        game=found.game.name,
        bot=lineup.labels[0],
        races=done.total.races,
        unit=unit,
        regret=regret,
        stderr=stderr,
        raw_regret=raw_regret,
        raw_stderr=raw_stderr,
        exact=not estimate_of(regrets),
        estimate=estimate_of(regrets),
        courses=courses,
        stopped=done.stopped or None,
        worst_record=done.total.worst.record,
    )
    if done.stopped == INTERRUPTED:
        raise Interrupted(result)
    return result


def _over_courses(samples: Sequence[Sample]) -> tuple[float, float | None]:
    """The courses are fixed and not drawn, so their differences are no part of the error."""
    errors = [each.standard_error for each in samples]
    known = [error for error in errors if error is not None]
    error = hypot(*known) / len(known) if known == errors else None
    return fmean(each.mean or 0.0 for each in samples), error
