"""One worker process, as the pool sees it and as the work inside it does."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from contextvars import ContextVar
from functools import partial
from multiprocessing import Pipe
from typing import Any, NamedTuple, TypeVar

import psutil

from pacenote.kit.solving.progress import watching
from pacenote.workers.processes import Processes

T = TypeVar("T")

_REPORT_SECONDS = 0.05
_pool: ContextVar[Any] = ContextVar("pool")
"""This is a worker's end of its pipe."""


class Progress(NamedTuple):
    doing: str
    done: float


class TimeLimit(NamedTuple):
    seconds: float


class _Began(NamedTuple):
    pid: int
    cpu_seconds: float


def limit_time(seconds: float) -> None:
    """Have the calling job ended unless it is done within so many seconds from now."""
    _pool.get().send(TimeLimit(seconds))


def asked_to_stop() -> bool:
    """Return whether the calling job's visitor would rather have what there is so far."""
    return bool(_pool.get().poll())


class Worker:
    """It runs one job at a time, so that killing it ends that job alone."""

    def __init__(self, niceness: int, warm_up: Callable[[], object] = lambda: None) -> None:
        self.niceness = niceness
        self.topics: dict[str, None] = {}
        """These are its latest jobs', the oldest first."""
        self.idle_since = time.monotonic()
        self._pipe, theirs = Pipe()
        self._began: _Began | None = None
        self._processes = Processes(1, partial(_begin, theirs, niceness))
        self._latest: Future[Any] = self._processes.submit(warm_up)

    @property
    def ready(self) -> bool:
        return self._latest.done()

    def start(self, work: Callable[[], T]) -> Future[T]:
        """Begin a job's work, or raise `BrokenExecutor` if the process has ended."""
        if self._began and not psutil.pid_exists(self._began.pid):
            raise BrokenExecutor
        self._began = None
        self._latest = self._processes.submit(_run, work)
        return self._latest

    def news(self) -> Iterator[Progress | TimeLimit]:
        """Yield what the job has said since this was last asked."""
        while self._pipe.poll():
            if isinstance(message := self._pipe.recv(), _Began):
                self._began = message
            else:
                yield message

    def ask_to_stop(self) -> None:
        self._pipe.send(None)

    def usage(self) -> tuple[float, int]:
        """Return the CPU seconds of its latest job, and the bytes of memory that it holds."""
        with suppress(psutil.Error):
            if self._began:
                process = psutil.Process(self._began.pid)
                seconds = sum(process.cpu_times()[:2]) - self._began.cpu_seconds
                return seconds, process.memory_info().rss
        return 0, 0

    def give_way(self, niceness: int) -> None:
        """Lower its priority, which only an administrator could raise again."""
        self.niceness = niceness
        if self._began:
            _set_niceness(self._began.pid, niceness)

    def kill(self) -> None:
        self._processes.kill()


def _set_niceness(pid: int, niceness: int) -> None:
    if sys.platform == "win32":
        lowest = niceness > 10
        niceness = psutil.IDLE_PRIORITY_CLASS if lowest else psutil.BELOW_NORMAL_PRIORITY_CLASS
    with suppress(psutil.Error):  # It has ended, or is lower already.
        # On Linux each thread has a priority of its own.
        ids = [each.id for each in psutil.Process(pid).threads()] if psutil.LINUX else [pid]
        for each in ids:
            psutil.Process(each).nice(niceness)


def _begin(pipe: Any, niceness: int) -> None:
    _pool.set(pipe)
    _set_niceness(os.getpid(), niceness)


def _run(work: Callable[[], T]) -> T:
    pipe, told, when = _pool.get(), "", 0.0

    def tell(doing: str, done: float) -> None:
        nonlocal told, when
        if doing != told or time.monotonic() > when + _REPORT_SECONDS:
            pipe.send(Progress(doing, done))
            told, when = doing, time.monotonic()

    pipe.send(_Began(os.getpid(), time.process_time()))
    with watching(tell):
        return work()
