"""Many races between bots, and what they come to."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, TextIO

from pacenote.analysis import sheet
from pacenote.analysis.regret import Regret, estimate_of, regret_unit
from pacenote.analysis.simulation import INTERRUPTED, RaceSetup, check_size, run
from pacenote.analysis.survey import Gathered, Survey
from pacenote.core.coaching import Unit
from pacenote.core.errors import BadInput
from pacenote.core.game import Course
from pacenote.core.names import printable
from pacenote.files.disk import save_text
from pacenote.files.options import load_options
from pacenote.kit.registry import game_of
from pacenote.library.catalogue import FilePath, as_course
from pacenote.library.reports import Report, report_of
from pacenote.library.seats import Lineup, SeatsGiven, read_bots


class Interrupted(KeyboardInterrupt):
    """Ctrl-C was pressed. The `result` is that of the races that were run before it."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result


@dataclass(frozen=True, kw_only=True)
class SeatResult:
    """This is how one seat did over all the races."""

    seat: int
    """It counts from 1. If the seats rotate, it is where this driver sat in the first race."""
    bot: str
    """It ends with what the bot drives, if the seat named that: `club:steam`."""
    win_rate: float
    """Drivers who tie for first place split the win."""
    finish_rate: float
    """It is the share of races in which the seat was not out, even if short of the line."""
    mean_seconds: float | None
    """Only a timed game has it. A race that was not finished counts with the game's penalty."""
    stderr_seconds: float | None
    """It is the standard error of `mean_seconds`, which takes two races or more."""
    regret: float | None = None
    """If it was asked for, it is what the seat's decisions lost to best play in a mean race."""
    stderr_regret: float | None = None


@dataclass(frozen=True, kw_only=True)
class Simulation:
    game: str
    course: str
    seed: int
    """It is the one given, or else the one chosen, with which the result can be repeated."""
    races: int
    steps: int
    """It counts decisions and chance outcomes, in all the races."""
    seats: tuple[SeatResult, ...]
    rotated: bool = False
    stopped: str | None = None
    """It says why fewer races were run than were asked for."""
    report: Report | None = None
    regret_unit: Unit | None = None
    regret_estimate: str | None = None
    """It says why the regrets are not against exact values, if they are not."""


def simulate(
    course: Course | FilePath,
    bots: SeatsGiven,
    races: int,
    *,
    seed: int | None = None,
    options: Mapping[str, object] | None = None,
    workers: int | None = None,
    progress: Callable[[int], object] | None = None,
    report: bool = False,
    rotate: bool | None = None,
    raw: FilePath | None = None,
    scheduler: str | None = None,
    regret: bool = False,
) -> Simulation:
    """Race bots against each other. A `seed` gives the same result on any `workers` or cluster.

    All cores are used by default. `progress` is called with the number of races run so far. Unless
    told, seats `rotate` only for a `report`. `raw` names a CSV file for every race's results.
    With `regret`, every decision is set against best play.
    """
    course = as_course(course)
    game = game_of(course)
    seed = secrets.randbelow(10**9) if seed is None else seed
    chosen = load_options(game, options or {})
    lineup = read_bots(game, chosen, bots)
    setup = setup_of(course, chosen, lineup, seed, report if rotate is None else rotate)

    def watch(total: Gathered) -> None:
        if progress:
            progress(total.tally.races)

    survey = partial(surveyed, setup, lineup, races, report, workers, scheduler, watch)
    if raw is None:
        result = survey(None, regret)
    elif not Path(raw).parent.is_dir():
        raise BadInput("there is no such folder", "Create it", printable(str(Path(raw).parent)))
    else:
        with TemporaryFile("w+", encoding="utf-8", newline="") as rows:
            result = survey(rows, regret)
            rows.seek(0)
            save_text(Path(raw), chain([raw_heading(setup)], rows))
    if result.stopped == INTERRUPTED:
        raise Interrupted(result)
    return result


def setup_of(course: Course, options: Any, lineup: Lineup, seed: int, rotate: bool) -> RaceSetup:
    """Like drivers have no need to change seats."""
    rotate = rotate and len(set(lineup.labels)) > 1
    setup = RaceSetup(course, options, lineup.seats, seed, lineup.picks, lineup.guests, rotate)
    setup.match(0)  # Seats that the game refuses are refused here, and not in a worker.
    return setup


def raw_heading(setup: RaceSetup) -> str:
    names = setup.course.name + "".join(seat.bot or "" for seat in setup.seats)
    return sheet.mark_for(names) + sheet.as_csv([sheet.COLUMNS])


def surveyed(
    setup: RaceSetup,
    lineup: Lineup,
    races: int,
    report: bool,
    workers: int | None,
    scheduler: str | None,
    watch: Callable[[Gathered], object],
    rows: TextIO | None,
    regret: bool = False,
) -> Simulation:
    """`watch` is given the total so far, and `rows` every race's raw results."""

    def take(part: Gathered, total: Gathered) -> None:
        if rows:
            rows.write(part.rows)
        watch(total)

    check_size(races, workers, scheduler)
    unit = regret_unit(setup) if regret else None
    done = run(Survey(setup, races, report, rows is not None, regret), workers, scheduler, take)
    total = done.total.tally
    regrets = done.total.regrets or (Regret(),) * len(total.seats)
    drivers = zip(lineup.labels, total.seats, regrets, strict=True)
    seats = tuple(
        SeatResult(
            seat=number,
            bot=label,
            win_rate=float(tally.wins / total.races),
            finish_rate=tally.finishes / total.races,
            mean_seconds=tally.seconds.mean,
            stderr_seconds=tally.seconds.standard_error,
            regret=own.lost.mean,
            stderr_regret=own.lost.standard_error,
        )
        for number, (label, tally, own) in enumerate(drivers, 1)
    )
    return Simulation(
        game=setup.course.game,
        course=setup.course.name,
        seed=int(setup.seed),
        races=total.races,
        steps=total.steps,
        seats=seats,
        rotated=setup.rotate,
        stopped=done.stopped or None,
        report=report_of(setup, done.total, lineup.labels, done.stopped) if report else None,
        regret_unit=unit,
        regret_estimate=estimate_of(regrets),
    )
