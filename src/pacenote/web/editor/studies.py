"""Solving drafts while they change: one at a time, and with no queue.

A page asks again until it is answered, and asks only about its newest draft. So editors hold at
most one of the workshop's threads, and races keep the other.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextvars import copy_context
from dataclasses import dataclass
from threading import Event, Lock

from pacenote.core.errors import BadInput
from pacenote.hosting.work import Job, Workshop
from pacenote.kit.editor.interface import Study
from pacenote.kit.solving.progress import report, watching

_KEPT = 64


@dataclass(frozen=True)
class _Begun:
    key: Hashable
    page: str
    job: Job[Study]
    unwanted: Event


class Studies:
    def __init__(self) -> None:
        self._lock = Lock()
        self._current: _Begun | None = None
        self._done: OrderedDict[Hashable, Job[Study]] = OrderedDict()

    def ask(
        self, workshop: Workshop, page: str, key: Hashable, work: Callable[[], Study]
    ) -> tuple[Job[Study], bool]:
        """A job to wait for, and whether it is the one that was asked for. It never waits."""
        with self._lock:
            self._collect()
            current = self._current
            if current and current.page == page and current.key != key:
                current.unwanted.set()
            if key in self._done:
                self._done.move_to_end(key)
                return self._done[key], True
            if current is None:
                unwanted = Event()
                job = workshop.job(unwanted, lambda: _unless(unwanted, work))
                workshop.forget(job)  # It runs on, but pushes no race's work out of memory.
                current = self._current = _Begun(key, page, job, unwanted)
            return current.job, current.key == key and not current.unwanted.is_set()

    def _collect(self) -> None:
        if (current := self._current) and current.job.over.is_set():
            if current.job.result or not current.unwanted.is_set():
                self._done[current.key] = current.job
            if len(self._done) > _KEPT:
                self._done.popitem(last=False)
            self._current = None


def _unless(unwanted: Event, work: Callable[[], Study]) -> Study:
    workshops = copy_context()

    def watch(doing: str, done: float) -> None:
        if unwanted.is_set():
            raise BadInput("the draft has changed")
        workshops.run(report, doing, done)

    with watching(watch):
        return work()
