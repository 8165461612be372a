"""Many races between bots, and what they come to."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Any, TextIO

from pacenote.core.errors import BadInput
from pacenote.core.game import Course
from pacenote.core.names import printable
from pacenote.files.disk import save_text
from pacenote.files.options import load_options
from pacenote.kit.registry import game_of
from pacenote.library.catalogue import FilePath, as_course
from pacenote.library.reports import Report, report_of
from pacenote.library.seats import Field, SeatsGiven, read_bots

if TYPE_CHECKING:  # Multiprocessing is slow to import.
    from pacenote.analysis.simulation import Entry
    from pacenote.analysis.survey import Gathered


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the `result` of the races that were run before it."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result


@dataclass(frozen=True, kw_only=True)
class SeatResult:
    """How one seat did over all the races."""

    seat: int
    """From 1. If the seats rotate, it is where this driver sat in the first race."""
    bot: str
    """With what it drives, if the seat named that: `club:steam`."""
    win_rate: float
    """Drivers who tie for first place split the win."""
    finish_rate: float
    mean_seconds: float | None
    """In a timed game. A race that was not finished counts with the game's penalty."""
    stderr_seconds: float | None
    """The standard error of `mean_seconds`, which takes two races or more."""


@dataclass(frozen=True, kw_only=True)
class Simulation:
    game: str
    course: str
    seed: int
    """The one given, or else the one chosen, with which the result can be repeated."""
    races: int
    steps: int
    """Decisions and chance outcomes, in all the races."""
    seats: tuple[SeatResult, ...]
    rotated: bool = False
    stopped: str | None = None
    """Why fewer races were run than were asked for."""
    report: Report | None = None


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
) -> Simulation:
    """Race bots against each other. A `seed` gives the same result on any `workers` or cluster.

    All cores are used by default. `progress` is called with the number of races run so far. Unless
    told, seats `rotate` only for a `report`. `raw` names a CSV file for every race's results.
    """
    from pacenote.analysis.simulation import INTERRUPTED

    course = as_course(course)
    game = game_of(course)
    seed = secrets.randbelow(10**9) if seed is None else seed
    chosen = load_options(game, options or {})
    field = read_bots(game, chosen, bots)
    entry = entry_of(course, chosen, field, seed, report if rotate is None else rotate)

    def watch(total: "Gathered") -> None:
        if progress:
            progress(total.tally.races)

    survey = partial(surveyed, entry, field, races, report, workers, scheduler, watch)
    if raw is None:
        result = survey(None)
    elif not Path(raw).parent.is_dir():
        raise BadInput("there is no such folder", "Create it", printable(str(Path(raw).parent)))
    else:
        with TemporaryFile("w+", encoding="utf-8", newline="") as rows:
            result = survey(rows)
            rows.seek(0)
            save_text(Path(raw), chain([raw_heading(entry)], rows))
    if result.stopped == INTERRUPTED:
        raise Interrupted(result)
    return result


def entry_of(course: Course, options: Any, field: Field, seed: int, rotate: bool) -> "Entry":
    """Like drivers have no need to change seats."""
    from pacenote.analysis.simulation import Entry

    rotate = rotate and len(set(field.labels)) > 1
    entry = Entry(course, options, field.seats, seed, field.picks, field.guests, rotate)
    entry.match(0)  # Seats that the game refuses are refused here, and not in a worker.
    return entry


def raw_heading(entry: "Entry") -> str:
    from pacenote.analysis import sheet

    names = entry.course.name + "".join(seat.bot or "" for seat in entry.seats)
    return sheet.mark_for(names) + sheet.as_csv([sheet.COLUMNS])


def surveyed(
    entry: "Entry",
    field: Field,
    races: int,
    report: bool,
    workers: int | None,
    scheduler: str | None,
    watch: Callable[["Gathered"], object],
    rows: TextIO | None,
) -> Simulation:
    """`watch` is given the total so far, and `rows` every race's raw results."""
    from pacenote.analysis.simulation import check_size, run
    from pacenote.analysis.survey import Survey

    def take(part: "Gathered", total: "Gathered") -> None:
        if rows:
            rows.write(part.rows)
        watch(total)

    check_size(races, workers, scheduler)
    done = run(Survey(entry, races, report, raw=rows is not None), workers, scheduler, take)
    total = done.total.tally
    seats = tuple(
        SeatResult(
            seat=number,
            bot=label,
            win_rate=float(tally.wins / total.races),
            finish_rate=tally.finishes / total.races,
            mean_seconds=tally.mean,
            stderr_seconds=tally.standard_error,
        )
        for number, (label, tally) in enumerate(zip(field.labels, total.seats, strict=True), 1)
    )
    return Simulation(
        game=entry.course.game,
        course=entry.course.name,
        seed=int(entry.seed),
        races=total.races,
        steps=total.steps,
        seats=seats,
        rotated=entry.rotate,
        stopped=done.stopped or None,
        report=report_of(entry, done.total, field.labels, done.stopped) if report else None,
    )
