"""A table's coach, which gets ready while the race goes on."""

import hashlib
from collections.abc import Callable
from copy import copy
from typing import Any

import msgspec
from msgspec import Struct

from pacenote.core.coaching import Coach
from pacenote.core.errors import BadInput
from pacenote.core.game import Course, course_data, unpack
from pacenote.core.match import Match, Seat
from pacenote.core.protocol import Decision, Hint
from pacenote.tables.work import Job, Workshop

BEST = "best"
STAND_IN = "club"


def fingerprint(course: Course, options: Any) -> str:
    parts = course_data(course), options, unpack(course)[0].rules_version
    return hashlib.sha256(msgspec.json.encode(parts, order="deterministic")).hexdigest()[:24]


class Prepared(Struct, frozen=True):
    coach: Coach
    par: float
    """What the first seat can expect from the start."""
    fits: bool
    """Whether it was all in memory at once. If not, preparing again would be no use."""

    @property
    def lapsed(self) -> bool:
        """Other courses have pushed this one out of memory."""
        return self.fits and not self.coach.ready()


def preparing(workshop: Workshop, match: Match, for_table: bool = False) -> Job[Prepared]:
    """Even building a coach is left to the job, since it imports the solver."""
    build, rules = match.game.coach, match.rules

    def prepare() -> Prepared:
        assert build is not None
        coach = build(rules)
        coach.prepare()
        return Prepared(coach, coach.value(rules.opening(), 0).amount, coach.ready())

    key = "prepare", fingerprint(match.course, match.options), len(match.opening_seats)
    job = workshop.job(key, prepare, for_table)
    if job.result and job.result.lapsed:
        workshop.forget(job)
        return workshop.job(key, prepare, for_table)
    return job


class CoDriver:
    """Hold the table's lock to use it. Nothing here waits, and nothing here is stored."""

    def __init__(self, workshop: Workshop) -> None:
        self.workshop = workshop
        self.job: Job[Prepared] | None = None
        self.stood_in = 0
        """The moves that `club` has made for `best`."""
        self.line_for: set[int] = set()
        """The seats that have switched the ideal line on."""
        self._advice: dict[int, tuple[int, Any]] = {}

    def prepare(self, match: Match) -> Job[Prepared]:
        if self.job is None or (self.job.result and self.job.result.lapsed):
            self.job = preparing(self.workshop, match, for_table=True)
        return self.job

    def ready(self, match: Match) -> bool:
        return match.game.coach is None or self.prepare(match).result is not None

    def insist(self, match: Match) -> Coach:
        """The coach, or `BadInput` saying why it cannot be asked."""
        job = self.prepare(match)
        if job.result:
            return job.result.coach
        if job.failure:
            raise BadInput("the co-driver has no notes for this race", job.failure.rstrip("."))
        raise BadInput("the co-driver is still making notes", "Ask again in a moment")

    def bot_thinking(self, match: Match, seat: int) -> Callable[[], Decision]:
        if match.seats[seat].bot == BEST and not self.ready(match):
            self.stood_in += 1
            match = copy(match)
            match.seats = tuple(Seat(each.name, STAND_IN) for each in match.seats)
        return match.bot_thinking(seat)

    def keep(self, match: Match, seat: int, advice: Any) -> None:
        self._advice[seat] = _decision(match, seat), advice

    def kept(self, match: Match, seat: int) -> Any:
        """What this seat was told about the decision that is before it, if anything."""
        about, advice = self._advice.get(seat, (None, None))
        return advice if match.hinted(seat) and about == _decision(match, seat) else None


def _decision(match: Match, seat: int) -> int:
    """Names a seat's decision by the last step that bears on it."""
    for number in range(len(match.steps), 0, -1):
        given = match.steps[number - 1].given
        if not isinstance(given, Decision | Hint) or given.seat == seat:
            return number
    return 0
