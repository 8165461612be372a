"""Compiling, solving and reviewing, done in the background and once for the same job."""

import logging
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Lock
from typing import Any, Generic, TypeVar

from pacenote.core.errors import BadInput, TooMany
from pacenote.core.wording import sentence
from pacenote.kit.solving.progress import watching

logger = logging.getLogger(__name__)

T = TypeVar("T")

_WORKERS = 2
_KEPT = 48
MOST_WAITING = 8


class _Closing(Exception):
    """Ends a job at its next report, so that the server need not wait for it."""


class Job(Generic[T]):
    """Once it is `over`, it has a `result` or else a `failure` that a player can read."""

    def __init__(self) -> None:
        self.doing = "Waiting for other work"
        self.done = 0.0
        self.result: T | None = None
        self.failure = ""
        self.over = Event()


class Workshop:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(_WORKERS, "work")
        self._for_tables = ThreadPoolExecutor(_WORKERS, "table-work")
        self._unfinished: set[Job[Any]] = set()
        self._jobs: OrderedDict[Hashable, Job[Any]] = OrderedDict()
        self._lock = Lock()
        self._closing = False

    def job(self, key: Hashable, work: Callable[[], T], for_table: bool = False) -> Job[T]:
        """The job of this key, which is begun if there is none. It never waits.

        What a race needs has workers of its own, and is never refused.
        """
        with self._lock:
            if key not in self._jobs:
                self._begin(key, work, for_table)
            self._jobs.move_to_end(key)
            over = [old for old, job in self._jobs.items() if job.over.is_set()]
            for old in over[:-_KEPT]:
                del self._jobs[old]
            return self._jobs[key]

    def _begin(self, key: Hashable, work: Callable[[], Any], for_table: bool) -> None:
        job: Job[Any] = Job()
        if not for_table:
            self._unfinished = {each for each in self._unfinished if not each.over.is_set()}
            if len(self._unfinished) >= _WORKERS + MOST_WAITING:
                raise TooMany(f"the solver has {MOST_WAITING} jobs waiting already", 10)
            self._unfinished.add(job)
        self._jobs[key] = job
        if not self._closing:
            (self._for_tables if for_table else self._pool).submit(self._do, job, work)

    def forget(self, job: Job[Any]) -> None:
        """So that it is done afresh when it is next asked for."""
        with self._lock:
            for key in [key for key, kept in self._jobs.items() if kept is job]:
                del self._jobs[key]

    def close(self) -> None:
        with self._lock:
            self._closing = True
        for pool in (self._pool, self._for_tables):
            pool.shutdown(cancel_futures=True)

    def _do(self, job: Job[T], work: Callable[[], T]) -> None:
        def watch(doing: str, done: float) -> None:
            if self._closing:
                raise _Closing
            job.doing, job.done = doing, done

        job.doing = "Getting ready"
        try:
            with watching(watch):
                job.result = work()
        except _Closing:
            job.failure = "The server is stopping."
        except BadInput as error:
            job.failure = sentence(str(error))
        except MemoryError:
            job.failure = "The solver ran out of memory. Try a shorter course."
        except Exception as error:
            logger.exception("The co-driver's work failed.")
            job.failure = f"The solver failed ({type(error).__name__}). See the server's log."
        job.over.set()
