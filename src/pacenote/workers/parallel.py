"""Numbered tasks spread over cores or a cluster, with only a few in memory at once."""

import multiprocessing
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Future
from typing import Any, TypeVar

import cloudpickle
from loky import cpu_count

from pacenote.workers.batches import MOST_WORKERS, Timed, WorkersLost, run_batch, run_pickled
from pacenote.workers.cluster import Cluster, connected
from pacenote.workers.processes import Processes

T = TypeVar("T")

BATCH_SECONDS = 0.1
"""It is long enough to be worth sending to a worker, and short enough for a prompt Ctrl-C."""
WORTH_WORKERS_SECONDS = 1.0
"""Work that is done sooner than this would not repay starting other processes."""
_AHEAD = 6
"""Each worker has so many batches in hand, so that none idles while an earlier is awaited."""


class _Batches:
    """This hands out task numbers, in batches that grow to take about `BATCH_SECONDS`."""

    def __init__(self, tasks: int) -> None:
        self.left = range(tasks)
        self._size = 1

    def take(self) -> range:
        batch, self.left = self.left[: self._size], self.left[self._size :]
        return batch

    def learn(self, tasks: int, seconds: float) -> None:
        self._size = max(1, min(4 * tasks, int(tasks * BATCH_SECONDS / max(seconds, 1e-6))))


def map_batches(
    work: Callable[[range], T], tasks: int, workers: int | None, scheduler: str | None = None
) -> Generator[T, None, None]:
    """Yield the results of `work` on batches that cover `range(tasks)`, in order, of no fixed size.

    So work that is cut short has done the first tasks, and not just the quickest. `work` must
    pickle. Without a number of `workers`, all cores are used once that would pay.
    """
    batches = _Batches(tasks)
    if scheduler is not None:
        with connected(scheduler) as cluster:
            yield from _in_order(work, batches, cluster)
        return
    processes = min(workers or cpu_count(), tasks, MOST_WORKERS)
    # A daemon, such as a worker in the caller's own pool, may not start processes.
    alone = processes == 1 or multiprocessing.current_process().daemon
    spent = 0.0
    while batches.left and (alone or (workers is None and spent < WORTH_WORKERS_SECONDS)):
        result, count, seconds = run_batch(work, batches.take())
        batches.learn(count, seconds)
        spent += seconds
        yield result
    if batches.left:
        yield from _in_processes(work, batches, processes)


class _LocalWorkers:
    def __init__(self, count: int) -> None:
        self._count, self.processes = count, Processes(count)

    def size(self) -> int:
        return self._count

    def submit(self, work: bytes, batch: range) -> Future[Timed]:
        return self.processes.submit(run_pickled, work, batch)

    def result(self, future: Future[Timed]) -> Timed:
        return future.result()


def _in_order(
    work: Callable[[range], T], batches: _Batches, workers: _LocalWorkers | Cluster
) -> Iterator[T]:
    pickled = cloudpickle.dumps(work)
    running: deque[Any] = deque()
    while batches.left or running:
        room = _AHEAD * workers.size()
        while batches.left and len(running) < room:
            running.append(workers.submit(pickled, batches.take()))
        result, count, seconds = workers.result(running.popleft())
        batches.learn(count, seconds)
        yield result


def _in_processes(work: Callable[[range], T], batches: _Batches, processes: int) -> Iterator[T]:
    workers = _LocalWorkers(processes)
    try:
        yield from _in_order(work, batches, workers)
    except BrokenExecutor:
        raise WorkersLost("a worker process died") from None
    finally:
        workers.processes.kill()
