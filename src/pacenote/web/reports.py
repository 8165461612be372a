"""A balance report that has been asked for, and the job that makes it."""

import io
import secrets
import time
from typing import Any

from msgspec import Struct

from pacenote.analysis.simulation import Enough
from pacenote.analysis.survey import Gathered, Survey
from pacenote.core.errors import BadInput, quoted
from pacenote.core.game import Course
from pacenote.hosting.transcript import Transcript, opening_record
from pacenote.kit.registry import game_of
from pacenote.kit.solving.progress import report
from pacenote.library.reports import body_of
from pacenote.library.seats import read_bots, split_seats
from pacenote.library.simulation import raw_heading, setup_of, surveyed
from pacenote.workers.worker import asked_to_stop

MOST_RACES = 2000
MOST_SEATS = 8
MOST_SECONDS = 180


class ReportFiles(Struct, frozen=True):
    body: str
    """This is hTML, for the server's own page."""
    page: str
    """This is the same, as a file that needs no other."""
    csv: str


class ReportRequest(Struct, frozen=True):
    game: str
    course: str
    """This is its name."""
    source: str
    """This is the course's file, comments and all, for the editor."""
    opening: str
    """This is the record of its first race, which holds the course and the options."""
    bots: str
    """They are written as they were asked for."""
    labels: tuple[str, ...]
    races: int
    seed: str
    """It is kept in digits, since it may be longer than a stored number can."""

    def make(self) -> ReportFiles:
        match = Transcript(self.opening).replay()
        drivers = read_bots(game_of(match), match.options, self.bots)
        lineup = setup_of(match.course, match.options, drivers, int(self.seed), rotate=True)
        size = Survey(lineup, self.races, report=True).size
        deadline, rows = time.monotonic() + MOST_SECONDS, io.StringIO()

        def watch(total: Gathered) -> None:
            raced = f"Raced {total.tally.races:,} of {self.races:,}"
            report(raced if total.tasks < size else "Drawing the charts", total.tasks / size)
            if total.tasks < size and asked_to_stop():
                raise Enough("it was asked to")
            if total.tasks < size and time.monotonic() > deadline:
                raise Enough(f"the server gives a report {MOST_SECONDS // 60} minutes")

        made = surveyed(lineup, drivers, self.races, True, 1, None, watch, rows).report
        assert made is not None
        return ReportFiles(body_of(made), made.html(), raw_heading(lineup) + rows.getvalue())


def request_for(
    course: Course, source: str, options: Any, bots: str, races: int, seed: int | None
) -> ReportRequest:
    """Return the request, or raise `BadInput` if it is more than a server takes on."""
    if not 1 <= races <= MOST_RACES:
        cure = f"Give 1 to {MOST_RACES:,}, or use `pacenote simulate --report` for more"
        raise BadInput(f"{quoted(races)} is not possible here", cure, "races")
    if len(split_seats(bots)) > MOST_SEATS:
        cure = f"Name {MOST_SEATS} at most, or use `pacenote simulate --report` for more"
        raise BadInput("there are too many", cure, "bots")
    drivers = read_bots(game_of(course), options, bots)
    seed = secrets.randbelow(10**9) if seed is None else seed
    opening = opening_record(setup_of(course, options, drivers, seed, rotate=True).match(0))
    labels = drivers.labels
    return ReportRequest(course.game, course.name, source, opening, bots, labels, races, str(seed))
