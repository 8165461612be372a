"""Numbered jobs spread over the machine's cores, with only a few in memory at once."""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from threading import Thread
from types import ModuleType
from typing import TypeVar

T = TypeVar("T")

BATCH_SECONDS = 0.1
"""Long enough to be worth sending to a worker, and short enough that Ctrl-C is prompt."""
WORTH_WORKERS_SECONDS = 1.0
"""Work that is done sooner than this would not repay starting other processes."""
MOST_WORKERS = 61 if sys.platform == "win32" else 1024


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
        self._size = max(1, min(2 * jobs, int(jobs * BATCH_SECONDS / max(seconds, 1e-6))))


def spread(work: Callable[[range], T], jobs: int, workers: int | None) -> Generator[T, None, None]:
    """The results of `work` on batches that cover `range(jobs)`, in no fixed sizes or order.

    `work` must pickle. Without a number of `workers`, all cores are used once that would pay.
    """
    batches = _Batches(jobs)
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


def _in_processes(work: Callable[[range], T], batches: _Batches, processes: int) -> Iterator[T]:
    # Forking is unsafe beside threads, and a notebook and a progress bar both have them.
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _start_worker)
    running: set[Future[tuple[T, int, float]]] = set()
    try:
        while batches.left or running:
            with _as_workers_should_inherit():
                while batches.left and len(running) < 2 * processes:
                    running.add(pool.submit(_timed, work, batches.take()))
            done, running = wait(running, return_when=FIRST_COMPLETED)
            for future in done:
                result, count, seconds = future.result()
                batches.learn(count, seconds)
                yield result
    finally:
        pool.shutdown(cancel_futures=True)


def _timed(work: Callable[[range], T], batch: range) -> tuple[T, int, float]:
    started = time.perf_counter()
    return work(batch), len(batch), time.perf_counter() - started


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
