"""The balance reports that have been asked for. They are made one at a time, and kept in memory."""

import io
import secrets
import time
from collections import OrderedDict
from dataclasses import dataclass, field
from threading import Event, Lock
from typing import Any

from pacenote.analysis.simulation import Enough, Entry
from pacenote.analysis.survey import Gathered, Survey
from pacenote.core.errors import BadInput, quoted
from pacenote.core.game import Course
from pacenote.hosting.work import Job, Workshop
from pacenote.kit.registry import game_of
from pacenote.kit.solving.progress import report
from pacenote.library.reports import Report
from pacenote.library.seats import Field, read_bots, split_seats
from pacenote.library.simulation import entry_of, raw_heading, surveyed

MOST_RACES = 2000
MOST_SEATS = 8
MOST_SECONDS = 180
WORKERS = 2
"""Other processes, so that the races do not hold up the server's own."""
_KEPT = 12


@dataclass(frozen=True)
class Made:
    report: Report
    raw: str


@dataclass
class Order:
    entry: Entry
    drivers: Field
    bots: str
    """As they were asked for."""
    races: int
    source: str = ""
    """The course's file, comments and all, for the editor."""
    enough: Event = field(default_factory=Event)
    job: Job[Made] | None = None

    def make(self) -> Made:
        size = Survey(self.entry, self.races, report=True).size
        deadline, rows = time.monotonic() + MOST_SECONDS, io.StringIO()

        def watch(total: Gathered) -> None:
            raced = f"Raced {total.tally.races:,} of {self.races:,}"
            report(raced if total.jobs < size else "Drawing the charts", total.jobs / size)
            if total.jobs < size and self.enough.is_set():
                raise Enough("it was asked to")
            if total.jobs < size and time.monotonic() > deadline:
                raise Enough(f"the server gives a report {MOST_SECONDS // 60} minutes")

        result = surveyed(self.entry, self.drivers, self.races, True, WORKERS, None, watch, rows)
        assert result.report is not None
        return Made(result.report, raw_heading(self.entry) + rows.getvalue())


def order_for(course: Course, options: Any, bots: str, races: int, seed: int | None) -> Order:
    if not 1 <= races <= MOST_RACES:
        cure = f"Give 1 to {MOST_RACES:,}, or use `pacenote simulate --report` for more"
        raise BadInput(f"{quoted(races)} is not possible here", cure, "races")
    if len(split_seats(bots)) > MOST_SEATS:
        cure = f"Name {MOST_SEATS} at most, or use `pacenote simulate --report` for more"
        raise BadInput("there are too many", cure, "bots")
    drivers = read_bots(game_of(course), options, bots)
    seed = secrets.randbelow(10**9) if seed is None else seed
    return Order(entry_of(course, options, drivers, seed, rotate=True), drivers, bots, races)


class Orders:
    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._orders: OrderedDict[str, Order] = OrderedDict()
        self._latest: Job[Made] | None = None
        self._lock = Lock()

    def add(self, order: Order) -> str:
        key = secrets.token_hex(12)
        with self._lock:
            self._orders[key] = order
            if len(self._orders) > _KEPT:
                self._drop(self._orders.popitem(last=False)[1])
        return key

    def _drop(self, order: Order) -> None:
        order.enough.set()
        if order.job:
            self._workshop.forget(order.job)

    def find(self, key: str) -> Order | None:
        with self._lock:
            if key in self._orders:
                self._orders.move_to_end(key)
            return self._orders.get(key)

    def job(self, order: Order) -> Job[Made]:
        """Begun once no other report is under way, which leaves the co-driver a thread."""
        with self._lock:
            if order.job is None and (self._latest is None or self._latest.over.is_set()):
                order.job = self._latest = self._workshop.job(object(), order.make)
            return order.job or Job()
