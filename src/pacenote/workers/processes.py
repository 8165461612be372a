"""Starting worker processes. Loky starts them afresh, and never runs the caller's script again."""

import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from multiprocessing import Pipe, resource_tracker
from threading import Thread
from typing import Any, TypeVar

from loky import ProcessPoolExecutor

T = TypeVar("T")

_lifeline = cache(Pipe)
"""Nothing is sent down it. It closes when this process ends, even if it is killed."""


class Processes:
    """These workers ignore Ctrl-C, and end with this process.

    Each calls `begin` first. If one dies, all their work fails with `BrokenExecutor`.
    """

    def __init__(self, count: int, begin: Callable[[], object] = lambda: None) -> None:
        start = _lifeline(duplex=False)[0], begin
        # NumPy's own threads would spin on the cores that the other workers need.
        env = {"OPENBLAS_NUM_THREADS": "1"}
        self._executor = ProcessPoolExecutor(count, initializer=_begin, initargs=start, env=env)

    def submit(self, work: Callable[..., T], *arguments: object) -> Future[T]:
        # A worker that starts now inherits the mask, and so is not interrupted in its imports.
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # Starting it would clear the mask.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            future: Future[T] = self._executor.submit(work, *arguments)
        finally:
            if sys.platform != "win32":
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        return future

    def kill(self) -> None:
        """End them, whatever they are doing, and wait until they have gone."""
        self._executor.shutdown(kill_workers=True)


def _begin(lifeline: Any, begin: Callable[[], object]) -> None:
    def end_with_parent() -> None:
        try:
            lifeline.poll(None)
        finally:
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()
    begin()
