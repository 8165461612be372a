"""Jobs that are done once for all of a server's processes, and only while somebody wants them.

The first process to be asked runs a job, and the others follow it in the database. What is
stored there is MessagePack, read back as the type that its asker names, and never a pickle.
"""

import logging
import math
import time
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import partial
from threading import Event, Lock, Thread
from typing import Any, TypeVar

import msgspec

from pacenote.core.errors import TooMany
from pacenote.core.language import ENGLISH, language, speaking, tr_later
from pacenote.kit.solving.cache import key_of
from pacenote.store.faults import UNAVAILABLE
from pacenote.store.results import SILENT_SECONDS, Results
from pacenote.workers.job import Cancelled, Job, Lane
from pacenote.workers.pool import Pool

logger = logging.getLogger(__name__)

T = TypeVar("T")

Key = tuple[object, ...]
"""A key is all that a result depends on. Only its digest is stored."""

WANTED_SECONDS = 20.0
"""A page that has not asked again for so long has been closed."""
_FAILURE_SECONDS = 300
"""A failed job is not tried again sooner, unless its failure is `forgotten`."""
_ROUND_SECONDS = 1.0


def _plain(value: Any) -> object:
    """Return what msgspec can store for a NumPy number, a Fraction or Markup."""
    return value.item() if hasattr(value, "item") else str.__str__(f"{value}")


def _encode(value: object) -> bytes:
    return msgspec.msgpack.encode(value, enc_hook=_plain)


def _decode(value: bytes, kind: type[T]) -> T:
    return msgspec.msgpack.decode(value, type=kind, dec_hook=lambda _, text: Fraction(text))


class _Shared:
    """This holds a job, who wants it here, and whether this process is the one that runs it."""

    def __init__(self, key: str, kind: type, table_id: str | None, job: Job[Any]) -> None:
        self.key, self.kind, self.table_id, self.job = key, kind, table_id, job
        self.pages: dict[str, float] = {}
        """It holds when each page last asked."""
        self.tables: set[str] = set()
        self.running = False
        self.ended = math.inf
        self.lock = Lock()

    def wanted(self) -> bool:
        lately = time.monotonic() - WANTED_SECONDS
        return bool(self.tables) or max(self.pages.values(), default=-math.inf) > lately


class Jobs:
    """While the database is out of reach each process does its own jobs, and shares nothing."""

    def __init__(self, results: Results, pool: Pool) -> None:
        self._results, self.pool = results, pool
        self._shared: dict[str, _Shared] = {}
        self._lock = Lock()
        self._closing = Event()
        self._thread = Thread(target=self._go_round, name="jobs", daemon=True)
        self._thread.start()

    def ask(
        self,
        key: Key,
        work: Callable[[], T],
        kind: type[T],
        *,
        lane: Lane = "page",
        topic: str = "",
        about: str | None = None,
        for_table: str = "",
        for_page: str = "",
        worded: bool = True,
    ) -> Job[T]:
        """Return the job of this key, begun if need be. It never waits for the work.

        A job `about` a table is deleted with it, result and all. One that is `for_table` is wanted
        while that table exists, and any other only while it is asked for again and again. A page
        that gives its name wants one job at a time. A result is kept for each language, unless it
        is not `worded`: then it is made in English, and shared by all.
        """
        spoken = language() if worded else ENGLISH
        key = key if spoken is ENGLISH else (*key, spoken.code)
        digest = key_of(*key)
        with self._lock:
            for other in self._shared.values() if for_page else ():
                other.pages.pop(for_page, None)
            shared = self._shared.get(digest)
            if shared is None or shared.job.cancelled:
                with speaking(spoken):
                    job = Job(work, lane, topic, partial(self.keep, key, about=about))
                shared = self._shared[digest] = _Shared(digest, kind, about, job)
            if for_table:
                shared.tables.add(for_table)
            else:
                shared.pages[for_page] = time.monotonic()
        with shared.lock:
            if not (shared.running or shared.job.over.is_set()):
                self._follow(shared)
        return shared.job

    def stop(self, key: Key) -> None:
        """Ask a job to end with what it has, whichever process runs it."""
        self._results.note(key_of(*key), stopping=True)
        if shared := self._shared.get(key_of(*key)):
            shared.job.stopping = True

    def forget(self, job: Job[Any]) -> None:
        """Have a failed job tried afresh when it is next asked for."""
        for shared in list(self._shared.values()):
            if shared.job is job:
                self._drop(shared)

    def keep(self, key: Key, value: object, about: str | None = None) -> None:
        """Share a value, in place of any earlier one, for as long as there is room."""
        with suppress(*UNAVAILABLE):
            self._results.write(key_of(*key), about, _encode(value))

    def kept(self, key: Key, kind: type[T]) -> T | None:
        if (row := self._results.read(key_of(*key))) is None or row.value is None:
            return None
        with suppress(*UNAVAILABLE):
            self._results.renew(row)
        return _decode(row.value, kind)

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        self.pool.close()
        for shared in list(self._shared.values()):
            self._drop(shared)

    def _follow(self, shared: _Shared) -> None:
        """Learn how another process is getting on with a job, or else begin it here."""
        job = shared.job
        with suppress(*UNAVAILABLE):
            row = self._results.read(shared.key)
            if row and row.value is not None:
                job.finish(_decode(row.value, shared.kind))
                with suppress(*UNAVAILABLE):
                    self._results.renew(row)
                return
            if row and row.written > time.time() - SILENT_SECONDS:
                job.doing, job.done, job.stopping = row.doing or job.doing, row.done, row.stopping
                if row.followed < time.time() - _ROUND_SECONDS:
                    self._results.note(shared.key, followed=time.time())
                return
            if not self._results.claim(shared.key, shared.table_id):
                return
        shared.running = True
        try:
            self.pool.submit(job)
        except TooMany:
            self._drop(shared)
            raise

    def _drop(self, shared: _Shared) -> None:
        with self._lock:
            if self._shared.get(shared.key) is shared:
                del self._shared[shared.key]
        shared.job.cancelled = True
        self._give_up(shared)
        if not shared.job.over.is_set():
            shared.job.finish(None, Cancelled(tr_later("that work was cancelled")))

    def _give_up(self, shared: _Shared) -> None:
        if shared.running and shared.job.result is None:
            with suppress(*UNAVAILABLE):
                self._results.give_up(shared.key)
        shared.running = False

    def _go_round(self) -> None:
        while not self._closing.wait(_ROUND_SECONDS):
            for look in self.look_over, self.pool.tidy:
                try:
                    look()
                except (TooMany, *UNAVAILABLE):
                    pass
                except Exception:
                    logger.exception("The jobs could not be looked over. Trying again.")

    def look_over(self) -> None:
        """Cancel what nobody wants, and exchange news of the rest with the other processes."""
        with self._lock:
            every = list(self._shared.values())
            named = {table for each in every for table in (each.table_id, *each.tables) if table}
        gone = named - self._results.existing(named) if named else set()
        for shared in every:
            with shared.lock:
                with self._lock:
                    shared.tables -= gone
                    wanted = shared.wanted()
                if shared.table_id in gone or not self._still_of_use(shared, wanted):
                    self._drop(shared)

    def _still_of_use(self, shared: _Shared, wanted: bool) -> bool:
        job = shared.job
        if job.over.is_set():
            self._give_up(shared)
            shared.ended = min(shared.ended, time.monotonic())
            kept = _FAILURE_SECONDS if job.error else WANTED_SECONDS
            return time.monotonic() < shared.ended + kept
        if not shared.running:
            if wanted:
                self._follow(shared)
            return wanted
        self._results.note(shared.key, doing=job.doing, done=job.done, written=time.time())
        if (row := self._results.read(shared.key)) is None:
            return wanted
        job.stopping |= row.stopping
        return wanted or row.followed > time.time() - SILENT_SECONDS
