"""A table's coach, which gets ready while the race goes on."""

import hashlib
from typing import Any

import msgspec
from msgspec import Struct

from pacenote.core.coaching import Coach
from pacenote.core.errors import BadInput
from pacenote.core.game import Course, course_data
from pacenote.core.match import Match
from pacenote.core.protocol import Decision, Hint
from pacenote.hosting.work import Job, Workshop

BEST = "best"
STAND_IN = "club"


def fingerprint(course: Course, options: Any) -> str:
    parts = course_data(course), options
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
        self.line_for: set[int] = set()
        """The seats that have switched the ideal line on."""
        self._advice: dict[int, tuple[object, Any]] = {}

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

    def keep(self, match: Match, seat: int, advice: Any) -> None:
        self._advice[seat] = _decision(match, seat), advice

    def kept(self, match: Match, seat: int) -> Any:
        """What this seat was told about the decision that is before it, if anything."""
        about, advice = self._advice.get(seat, (None, None))
        return advice if about == _decision(match, seat) else None

    def last_told(self, seat: int) -> Any:
        """The latest advice to this seat, whichever decision it was about."""
        return self._advice.get(seat, (None, None))[1]


def _decision(match: Match, seat: int) -> object:
    """Names a seat's decision by the last step that bears on it, which a take-back may replace."""
    for number in range(len(match.steps), 0, -1):
        given = match.steps[number - 1].given
        if not isinstance(given, Decision | Hint) or given.seat == seat:
            return number, match.steps[number - 1]
    return 0
