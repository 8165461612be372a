"""A server's pool of workers, which caps each job and keeps small ones from waiting for large.

Nobody knows a job's size beforehand, so each begins as a small one. If it goes on, it is counted
among the long ones instead and its process gives way to all others.
"""

import logging
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, wait
from dataclasses import dataclass
from functools import partial
from threading import Lock, Thread
from typing import Any, TypeVar

import psutil
from loky import cpu_count

from pacenote.core.errors import BadInput, TooMany
from pacenote.core.language import tr, tr_later, tr_n
from pacenote.workers.job import Cancelled, Job, JobFailed, Lane, OutOfTime
from pacenote.workers.worker import TimeLimit, Worker

logger = logging.getLogger(__name__)

T = TypeVar("T")

_NICENESS: dict[Lane, int] = {"race": 2, "page": 10}
_LONG_NICENESS = 19
_SPARE: dict[Lane, int] = {"race": 2, "page": 1}
"""So many stay however long they are idle, unless they hold much memory."""
_SPARE_BYTES = 512 * 2**20
_IDLE_SECONDS = 120
_LOOK_SECONDS = 0.05
_TOPICS = 16
_SMALLER = tr_later("Try a shorter course or race")


@dataclass(frozen=True)
class Caps:
    """These limit the pool's jobs, as docs/running/hosting.md states."""

    seconds: float = 15 * 60
    memory: int = min(3 * 2**30, psutil.virtual_memory().total // 2)
    small_seconds: float = 2
    """A job that takes more CPU time than this is long."""
    small: int = min(cpu_count() + 1, 8)
    """So many small jobs run at once in each lane."""
    long: int = 4
    waiting: int = 16
    """So many pages' jobs may wait. A race's are never refused."""


class _NoRoom(Exception):
    """The job has proved long, and must begin again when there is room for another such."""


def _too_long(n: int) -> str:
    return tr_n(
        "that takes longer than a job's {n} second", "that takes longer than a job's {n} seconds", n
    )


class Pool:
    """Workers start when they are needed, and end when they have been idle a while."""

    def __init__(self, caps: Caps | None = None) -> None:
        self.caps = caps or Caps()
        self._warm_up: Callable[[], object] = lambda: None
        self._spare: dict[Lane, int] = {}
        self._waiting: list[Job[Any]] = []
        self._running: dict[Job[Any], Thread] = {}
        self._idle: list[Worker] = []
        self._lock = Lock()
        self._closed = False

    def keep_spares(self, warm_up: Callable[[], object]) -> None:
        """From now on, have a few workers ready before anybody needs one."""
        with self._lock:
            self._warm_up, self._spare = warm_up, {} if self._closed else _SPARE
            self._start_spares()

    def submit(self, job: Job[T]) -> Job[T]:
        """Queue a job and return it, or raise `TooMany`. It never waits."""
        with self._lock:
            queued = [each for each in self._waiting if each.lane == "page" and not each.long]
            if job.lane == "page" and len(queued) >= self.caps.waiting:
                problem = tr("the server has {n} jobs waiting already", n=self.caps.waiting)
                raise TooMany(problem, 10)
            self._waiting.append(job)
            self._dispatch()
        return job

    def tidy(self) -> None:
        """Drop the waiting jobs that are cancelled, and end the workers that are long idle."""
        with self._lock:
            self._dispatch()
            room = {_NICENESS[lane]: spare for lane, spare in self._spare.items()}
            unneeded = []
            for worker in reversed(self._idle):
                if room.get(worker.niceness) and worker.usage()[1] < _SPARE_BYTES:
                    room[worker.niceness] -= 1
                elif time.monotonic() > worker.idle_since + _IDLE_SECONDS:
                    unneeded.append(worker)
            self._idle = [worker for worker in self._idle if worker not in unneeded]
            self._start_spares()
        for worker in unneeded:
            worker.kill()

    def close(self) -> None:
        """Cancel every job, and wait until every worker has gone."""
        with self._lock:
            self._closed, self._spare = True, {}
            self._dispatch()
            threads = list(self._running.values())
        for thread in threads:
            thread.join()
        while self._idle:
            self._idle.pop().kill()

    def _start_spares(self) -> None:
        idle = Counter(worker.niceness for worker in self._idle)
        for lane, spare in self._spare.items():
            busy = sum(job.lane == lane and not job.long for job in self._running)
            for _ in range(spare - busy - idle[_NICENESS[lane]]):
                self._idle.append(Worker(_NICENESS[lane], self._warm_up))

    def _has_room(self, lane: Lane, long: bool) -> bool:
        alike = sum((job.lane, job.long) == (lane, long) for job in self._running)
        return alike < (self.caps.long if long else self.caps.small)

    def _dispatch(self) -> None:
        for job in list(self._waiting):
            if job.cancelled or self._closed:
                self._waiting.remove(job)
                job.finish(None, self._cancellation())
            elif self._has_room(job.lane, job.long):
                self._waiting.remove(job)
                self._running[job] = Thread(target=self._attend, args=[job], daemon=True)
                self._running[job].start()

    def _cancellation(self) -> Cancelled:
        return Cancelled(
            tr_later("the server is stopping")
            if self._closed
            else tr_later("that work was cancelled")
        )

    def _worker_for(self, job: Job[Any]) -> Worker:
        niceness = _LONG_NICENESS if job.long else _NICENESS[job.lane]
        with self._lock:
            # While nothing long is running, a worker that gives way is as quick as any.
            calm = not any(each.long for each in self._running)
            fit = [
                worker
                for worker in self._idle
                if worker.niceness == niceness or (calm and job.topic in worker.topics)
            ]
            if fit:
                best = max(fit, key=lambda it: (job.topic in it.topics, it.ready, -it.niceness))
                self._idle.remove(best)
                return best
        return Worker(niceness)

    def _start(self, job: Job[T]) -> tuple[Worker, Future[T]]:
        worker = self._worker_for(job)
        try:
            return worker, worker.start(job.work)
        except BrokenExecutor:  # It died while it was idle.
            worker.kill()
            worker = Worker(worker.niceness)
            return worker, worker.start(job.work)

    def _attend(self, job: Job[T]) -> None:
        result, error, again = None, None, False
        try:
            result = self._run(job)
            if job.then:
                job.then(result)
        except _NoRoom:
            again = True
        except BadInput as refusal:
            error = refusal
        except Exception as fault:
            logger.exception("A job failed.")
            name = type(fault).__name__
            error = JobFailed.saying(
                lambda: tr("the work failed ({fault})", fault=name),
                tr_later("See the server's log"),
            )
        with self._lock:
            del self._running[job]
            if again:
                job.doing, job.done, job.long = tr_later("Waiting for other long work"), 0, True
                self._waiting.append(job)
            else:
                job.finish(result, error)
            self._dispatch()

    def _run(self, job: Job[T]) -> T:
        job.doing = tr_later("Getting ready")
        (worker, future), sound = self._start(job), False
        try:
            self._watch(job, worker, future)
            # One that was asked to stop would take the request for its next job's.
            sound = not (job.stopping or isinstance(future.exception(), MemoryError))
            return future.result()
        except MemoryError:
            most = self.caps.memory // 2**20
            raise JobFailed.saying(
                lambda: tr("that needs more memory than a job's {n:,} MB", n=most), _SMALLER
            ) from None
        except BrokenExecutor:
            sound = False
            logger.error("A worker process died.")
            problem = tr_later("the worker process died, perhaps for want of memory")
            raise JobFailed(problem, tr_later("Try again")) from None
        finally:
            if sound:
                self._release(worker, job.topic)
            else:
                worker.kill()

    def _watch(self, job: Job[Any], worker: Worker, future: Future[Any]) -> None:
        """Return when the work has, and raise if it must be ended first."""
        allowed, since, asked = self.caps.seconds, time.monotonic(), False
        while True:
            done = wait([future], _LOOK_SECONDS).done
            for message in worker.news():
                if isinstance(message, TimeLimit):
                    allowed, since = message.seconds, time.monotonic()
                else:
                    job.doing, job.done = message
            if done:
                return
            cpu_seconds, memory = worker.usage()
            if job.cancelled or self._closed:
                raise self._cancellation()
            if time.monotonic() > since + allowed + _LOOK_SECONDS:
                raise OutOfTime.saying(partial(_too_long, round(allowed)), _SMALLER)
            if memory > self.caps.memory:
                raise MemoryError
            if job.stopping and not asked:
                worker.ask_to_stop()
                asked = True
            # Work that has set itself a limit, as a bot does, ends soon enough as it is.
            if cpu_seconds > self.caps.small_seconds and allowed == self.caps.seconds:
                self._count_as_long(job, worker)

    def _count_as_long(self, job: Job[Any], worker: Worker) -> None:
        with self._lock:
            if not job.long:
                if not self._has_room(job.lane, long=True):
                    raise _NoRoom
                job.long = True
                worker.give_way(_LONG_NICENESS)
                self._dispatch()

    def _release(self, worker: Worker, topic: str) -> None:
        worker.topics.pop(topic, None)
        worker.topics = dict.fromkeys([*worker.topics, topic][-_TOPICS:])
        worker.idle_since = time.monotonic()
        with self._lock:
            self._idle.append(worker)
