"""Many races between bots, and what they come to."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from pacenote.core.game import Course, unpack
from pacenote.files.packs import load_options
from pacenote.library.catalogue import FilePath, as_course
from pacenote.library.seats import read_bots


@dataclass(frozen=True, kw_only=True)
class SeatResult:
    """How one seat did over all the races."""

    seat: int
    """From 1."""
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


def simulate(
    course: Course | FilePath,
    bots: str | Sequence[str],
    races: int,
    *,
    seed: int | None = None,
    options: Mapping[str, object] | None = None,
    workers: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """Race bots against each other. A `seed` gives the same result with any number of `workers`.

    All cores are used by default. `progress` is called with the number of races run so far.
    """
    from pacenote.analysis.simulation import Entry, check_size, run
    from pacenote.analysis.survey import Survey

    course = as_course(course)
    game, _ = unpack(course)
    seed = secrets.randbelow(10**9) if seed is None else seed
    chosen = load_options(game, options or {})
    field = read_bots(game, chosen, bots)
    entry = Entry(course, chosen, field.seats, seed, field.picks)
    check_size(races, workers, None)
    entry.match(0)
    job = Survey(entry, races)
    total = run(job, workers, None, lambda _, t: progress and progress(t.jobs)).total.tally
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
        game=game.name,
        course=course.name,
        seed=seed,
        races=total.races,
        steps=total.steps,
        seats=seats,
    )
