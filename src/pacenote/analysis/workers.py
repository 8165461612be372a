"""Numbered jobs spread over cores or a cluster, with only a few in memory at once."""

import multiprocessing
import os
import pickle
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from threading import Thread
from types import ModuleType
from typing import Any, Protocol, TypeVar

import cloudpickle

from pacenote.core.errors import BadInput

T = TypeVar("T")

BATCH_SECONDS = 0.1
"""Long enough to be worth sending to a worker, and short enough that Ctrl-C is prompt."""
WORTH_WORKERS_SECONDS = 1.0
"""Work that is done sooner than this would not repay starting other processes."""
MOST_WORKERS = 61 if sys.platform == "win32" else 1024
_AHEAD = 6
"""Batches in hand for each worker, so that none idles while an earlier batch is waited for."""


class WorkersLost(Exception):
    """The work cannot go on. What was done before stands."""


class Crew(Protocol):
    """Processes, here or elsewhere."""

    def size(self) -> int: ...

    def submit(self, parcel: bytes, batch: range) -> Any:
        """A future for `run_parcel`."""

    def result(self, future: Any) -> tuple[Any, int, float]: ...


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, MOST_WORKERS)


class _Batches:
    """Hands out job numbers, in batches that grow until each takes about `BATCH_SECONDS`."""

    def __init__(self, jobs: int) -> None:
        self.left = range(jobs)
        self._size = 1

    def take(self) -> range:
        batch, self.left = self.left[: self._size], self.left[self._size :]
        return batch

    def learn(self, jobs: int, seconds: float) -> None:
        self._size = max(1, min(4 * jobs, int(jobs * BATCH_SECONDS / max(seconds, 1e-6))))


def spread(
    work: Callable[[range], T], jobs: int, workers: int | None, scheduler: str | None = None
) -> Generator[T, None, None]:
    """The results of `work` on batches that cover `range(jobs)`, in order but of no fixed size.

    So work that is cut short has done the first jobs, and not just the quickest. `work` must
    pickle. Without a number of `workers`, all cores are used once that would pay.
    """
    batches = _Batches(jobs)
    if scheduler is not None:
        from pacenote.analysis.cluster import connected

        with connected(scheduler) as cluster:
            yield from _in_order(work, batches, cluster)
        return
    processes = min(workers or usable_cores(), jobs)
    # A daemon, such as a worker in the caller's own pool, may not start processes.
    alone = processes == 1 or multiprocessing.current_process().daemon
    spent = 0.0
    while batches.left and (alone or (workers is None and spent < WORTH_WORKERS_SECONDS)):
        result, count, seconds = _timed(work, batches.take())
        batches.learn(count, seconds)
        spent += seconds
        yield result
    if batches.left:
        yield from _in_processes(work, batches, processes)


def _in_order(work: Callable[[range], T], batches: _Batches, crew: Crew) -> Iterator[T]:
    parcel = cloudpickle.dumps(work)
    running: deque[Any] = deque()
    while batches.left or running:
        room = _AHEAD * crew.size()
        while batches.left and len(running) < room:
            running.append(crew.submit(parcel, batches.take()))
        result, count, seconds = crew.result(running.popleft())
        batches.learn(count, seconds)
        yield result


def run_parcel(parcel: bytes, batch: range) -> tuple[Any, int, float]:
    return _timed(_opened(parcel), batch)


@lru_cache(maxsize=2)
def _opened(parcel: bytes) -> Any:
    try:
        return pickle.loads(parcel)
    except ImportError as error:
        cure = "Install it wherever the workers run"
        raise BadInput(f"a worker cannot import {error.name}", cure) from None


def _timed(work: Callable[[range], T], batch: range) -> tuple[T, int, float]:
    started = time.perf_counter()
    return work(batch), len(batch), time.perf_counter() - started


class _Pool:
    def __init__(self, processes: int) -> None:
        self._processes = processes
        # Forking is unsafe beside threads, and a notebook and a progress bar both have them.
        context = multiprocessing.get_context("spawn")
        self.executor = ProcessPoolExecutor(processes, context, _start_worker)

    def size(self) -> int:
        return self._processes

    def submit(self, parcel: bytes, batch: range) -> Any:
        with _as_workers_should_inherit():
            return self.executor.submit(run_parcel, parcel, batch)

    def result(self, future: Any) -> tuple[Any, int, float]:
        done: tuple[Any, int, float] = future.result()
        return done


def _in_processes(work: Callable[[range], T], batches: _Batches, processes: int) -> Iterator[T]:
    pool = _Pool(processes)
    try:
        yield from _in_order(work, batches, pool)
    except BrokenExecutor:
        raise WorkersLost("a worker process died") from None
    finally:
        pool.executor.shutdown(cancel_futures=True)


@contextmanager
def _as_workers_should_inherit() -> Iterator[None]:
    """Submitting a batch may start a worker, which takes after this process in two ways.

    It would run the caller's script again unless that is hidden, and it would print a traceback
    for a Ctrl-C during its imports unless that is held back.
    """
    script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    if sys.platform != "win32":
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        sys.modules["__main__"] = script
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A pool's workers would wait for ever if their parent were killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
