"""How long work tells whoever waits for it, however deep in a bot or a review it begins."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pacenote.core.language import tr_later

Watcher = Callable[[str, float], object]
"""It takes what is being done, such as `Reviewing`, and how much is done, from 0 to 1."""

PREPARING = tr_later("Preparing the solver")
"""Kernels are compiled the first time, and afterwards only loaded."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(watcher: Watcher | None) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def report(doing: str, done: float) -> None:
    """End with `done` at 1. Viewers share work, so `doing` is English that `tr_later` marks.

    It may have one number, filled in for the field `{n}`.
    """
    if watcher := _watcher.get():
        watcher(doing, done)
