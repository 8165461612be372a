"""A batch of numbered tasks, as a worker on this machine or another runs it."""

import pickle
import sys
import time
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from pacenote.core.errors import BadInput

T = TypeVar("T")

MOST_WORKERS = 61 if sys.platform == "win32" else 1024

Timed = tuple[Any, int, float]
"""This is a batch's result, its number of tasks, and the seconds that they took."""


class WorkersLost(Exception):
    """The work cannot go on. What was done before stands."""


def run_batch(work: Callable[[range], T], batch: range) -> Timed:
    started = time.perf_counter()
    return work(batch), len(batch), time.perf_counter() - started


def run_pickled(work: bytes, batch: range) -> Timed:
    return run_batch(_unpickled(work), batch)


@lru_cache(maxsize=2)
def _unpickled(work: bytes) -> Any:
    try:
        return pickle.loads(work)
    except ImportError as error:
        cure = "Install it wherever the workers run"
        raise BadInput(f"a worker cannot import {error.name}", cure) from None
