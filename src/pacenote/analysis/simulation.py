"""Many races between bots."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Generic, Protocol, Self, TypeVar

from msgspec.structs import replace

from pacenote.core.errors import BadInput, at, quoted
from pacenote.core.game import Course
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Bot, Decision, Result, Standing
from pacenote.workers.batches import MOST_WORKERS, WorkersLost

MOST_RACES = 10**9
INTERRUPTED = "it was interrupted"


@dataclass(frozen=True)
class RaceSetup:
    """All the races of a simulation share this. Its `seats` are its drivers, in their order."""

    course: Course
    options: Any
    seats: Sequence[Seat]
    seed: int | str
    picks: Sequence[Decision] = ()
    """These opening decisions are made for the bots."""
    guests: Mapping[str, Callable[[Any], Bot]] = field(default_factory=dict)
    """These are users' own bots."""
    rotate: bool = False
    """It says whether every driver moves on one seat with each race."""

    def seat_of(self, driver: int, number: int) -> int:
        return (driver + number * self.rotate) % len(self.seats)

    def driver_in(self, seat: int, number: int) -> int:
        return self.seat_of(seat, -number)

    def match(self, number: int) -> Match:
        """Return a race ready to start, with dice that are the same whichever worker runs it."""
        seats = [self.seats[self.driver_in(seat, number)] for seat in range(len(self.seats))]
        match = Match(self.course, self.options, seats, Dice.seeded(f"{self.seed}/{number}"))
        match.admit_bots(self.guests)
        for pick in self.picks:
            match.play(Decision(self.seat_of(pick.seat, number), pick.move))
        return match

    def racer(self) -> Callable[[int], Match]:
        """Return a function that runs a race by its number. It sets up each grid only once."""
        grid = cache(self.match)

        def raced(number: int) -> Match:
            match = grid(self.seat_of(0, number)).fork(f"{self.seed}/{number}")
            with at(f"race {number + 1}"):
                for _ in match.run():
                    pass
            return match

        return raced

    def standings(self, number: int, match: Match) -> Sequence[Standing]:
        """Return a race's standings with each row's `seat` naming its driver, wherever it sat."""
        assert isinstance(match.pending, Result)
        rows = match.pending.standings
        if not self.rotate:
            return rows
        return [replace(row, seat=self.driver_in(row.seat, number)) for row in rows]


class Total(Protocol):
    def __add__(self, other: Self, /) -> Self: ...


T = TypeVar("T", bound=Total)
T_co = TypeVar("T_co", bound=Total, covariant=True)


class Workload(Protocol[T_co]):
    """This is work in numbered tasks, whose results add up exactly."""

    @property
    def size(self) -> int: ...

    def __call__(self, numbers: range, /) -> T_co: ...


class Enough(Exception):
    """Whoever watches a run raises this, with the reason, to end it with what it has."""


@dataclass(frozen=True)
class RunResult(Generic[T]):
    total: T
    stopped: str = ""
    """It says why the run ended early. The total is then that of the first tasks."""


def check_size(races: int, workers: int | None, scheduler: str | None) -> None:
    if not 1 <= races <= MOST_RACES:
        raise BadInput(f"{quoted(races)} is not possible", f"Give 1 to {MOST_RACES:,}", "races")
    if workers is not None and not 1 <= workers <= MOST_WORKERS:
        cure = f"Give 1 to {MOST_WORKERS:,}, or leave it out to use every core"
        raise BadInput(f"{quoted(workers)} is not possible", cure, "workers")
    if workers is not None and scheduler is not None:
        raise BadInput("a cluster has workers of its own", "Leave out workers or the scheduler")


def run(
    work: Workload[T], workers: int | None, scheduler: str | None, watch: Callable[[T, T], object]
) -> RunResult[T]:
    """Do the work, giving `watch` each new part and the total. Raise if none of it is done."""
    from pacenote.workers.parallel import map_batches  # Multiprocessing is slow to import.

    total = None
    try:
        with closing(map_batches(work, work.size, workers, scheduler)) as parts:
            for part in parts:
                total = part if total is None else total + part
                watch(part, total)
    except KeyboardInterrupt:
        if total is None:
            raise
        return RunResult(total, INTERRUPTED)
    except (WorkersLost, Enough) as reason:
        if total is None:
            raise BadInput(f"no race was run, as {reason}", "See to that, and try again") from None
        return RunResult(total, str(reason))
    assert total is not None
    return RunResult(total)
