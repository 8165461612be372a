"""What a table asks of its game's coach and bots. All of it is worked out by a worker."""

import platform
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, TypeVar

from pacenote.core.bots import bot_move
from pacenote.core.errors import BadInput
from pacenote.core.language import tr
from pacenote.core.match import Match
from pacenote.core.protocol import Bot
from pacenote.hosting.transcript import Transcript, grid_record
from pacenote.kit.solving.cache import key_of
from pacenote.workers.job import Job
from pacenote.workers.shared import Jobs
from pacenote.workers.worker import limit_time

T = TypeVar("T")

BEST = "best"
STAND_IN = "club"


class Coaching:
    """It serves one table, whose lock must be held to use it. Nothing here waits.

    With no `table_id` it serves a page, whose jobs last only while the page asks for them.
    """

    def __init__(self, jobs: Jobs, match: Match, table_id: str = "") -> None:
        self._jobs, self._table_id = jobs, table_id
        self._has_coach = match.game.coach is not None
        self.grid = grid_record(match)
        self.topic = key_of(self.grid)
        """It is the same for all races with this course, these options and as many seats."""
        self._prepared: Job[float] | None = None

    def prepare(self) -> Job[float]:
        """Return the job that solves the course. Its result is what the first seat can expect."""
        if self._prepared is None or self._prepared.result is None:
            self._prepared = self._jobs.ask(
                # What is solved is kept on disk, so each machine solves it for itself.
                ("prepare", self.topic, platform.node()),
                partial(_par, self.grid),
                float,
                lane="race" if self._table_id else "page",
                topic=self.topic,
                for_table=self._table_id,
                worded=False,
            )
        return self._prepared

    def ready(self) -> bool:
        return not self._has_coach or self.prepare().result is not None

    def insist(self) -> None:
        """Raise `BadInput`, saying why, unless the coach can be asked."""
        if (job := self.prepare()).failure:
            raise BadInput(tr("the co-driver has no notes for this race"), job.failure.rstrip("."))
        if job.result is None:
            raise BadInput(tr("the co-driver is still making notes"), tr("Ask again in a moment"))

    def begin(self, work: Callable[[], T], then: Callable[[T], object] | None = None) -> Job[T]:
        """Return a job for this table alone, begun in a worker that knows its course."""
        return self._jobs.pool.submit(Job(work, "race", self.topic, then))

    def think(self, bot: str, view: Any, seed: int, seconds: float) -> Job[tuple[Any]]:
        """Return the job that gives a bot's move. It needs no lock."""
        return self.begin(partial(_think, self.grid, bot, view, seed, seconds))


@lru_cache(maxsize=32)
def on_grid(grid: str) -> Match:
    """In a worker: return the race of a `grid_record`, which keeps its coach between jobs."""
    return Transcript(grid).replay()


@lru_cache(maxsize=64)
def _bot(match: Match, name: str) -> Bot:
    return match.game.bots[match.game.bot_name(name)](match.rules)


def _par(grid: str) -> float:
    match = on_grid(grid)
    match.coach.prepare()
    return float(match.coach.value(match.state, 0).amount)


def _think(grid: str, name: str, view: Any, seed: int, seconds: float) -> tuple[Any]:
    match = on_grid(grid)
    needs_coach = match.game.coach and (name == BEST or match.game.bots_need_coach)
    # The limit is for thinking, and not for loading what another worker has compiled and solved.
    if needs_coach and not match.coach.ready():
        match.coach.prepare()
    limit_time(seconds)
    return (bot_move(_bot(match, name), view, seed),)  # A move may itself be None.
