"""Goes round the tables that are due a look, so that a race goes on with nobody watching."""

import logging
import time
from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from threading import Event, Thread

from msgspec import DecodeError

from pacenote.core.errors import quoted
from pacenote.files.plugins import installed_games
from pacenote.hosting import deadlines
from pacenote.hosting.meta import read_meta, write_meta
from pacenote.hosting.table import NoSuchTable, Table, Unreadable
from pacenote.store.faults import UNAVAILABLE, reason
from pacenote.store.store import Store
from pacenote.store.uptime import Uptime

logger = logging.getLogger(__name__)

OUTAGE_SECONDS = 60
"""A longer gap between heartbeats is an outage."""

_BEAT_SECONDS = 10
_ROUND_SECONDS = 1.0
_SWEEP_SECONDS = 3600
_AFTER_A_FAULT_SECONDS = 600


class Scheduler:
    def __init__(
        self,
        store: Store,
        table: Callable[[str], AbstractContextManager[Table]],
        now: Callable[[], float] = time.time,
    ) -> None:
        self._store, self._table, self._now = store, table, now
        self._uptime = Uptime(store)
        self._beaten = self._swept = 0.0
        self._games: set[str] = set()
        self.chores: list[Callable[[], None]] = []
        """These are done first each time round, for the layers above."""
        self._stopping = Event()
        self._thread: Thread | None = None

    def start(self) -> None:
        if self._thread is None:
            self._thread = Thread(target=self._run, name="scheduler", daemon=True)
            self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        if self._thread:
            self._thread.join()

    def _run(self) -> None:
        refused = False
        while not self._stopping.is_set():
            try:
                self.go_round()
                refused = False
            except UNAVAILABLE as error:
                if not refused:  # Once, since the log may be on the disk that is full.
                    logger.error("Deadlines and bots wait for the database (%s).", reason(error))
                refused = True
            except Exception:
                logger.exception("The tables could not be looked over. Trying again.")
            self._stopping.wait(_ROUND_SECONDS)

    def _beat(self) -> float:
        """Return the time, once any outage before it is on record. Deadlines go by no other."""
        now = self._now()
        if abs(now - self._beaten) >= _BEAT_SECONDS:
            self._uptime.beat(now, OUTAGE_SECONDS)
            self._beaten = now
        return now

    def go_round(self) -> None:
        now, games = self._beat(), {game.name for game in installed_games()}
        for chore in self.chores:
            chore()
        if games != self._games:
            self._hold_others(games, now)
            self._games = games
        for table_id in self._store.due(now, games):
            if self._stopping.is_set():
                return
            now = self._beat()
            try:
                self._visit(table_id, now)
            except NoSuchTable:
                pass
            except UNAVAILABLE:
                raise
            except Exception as error:
                # A damaged table's fault may tell of its secrets.
                told = not isinstance(error, Unreadable)
                logger.error("Table %s cannot go on. The others do.", table_id, exc_info=told)
                self._store.put_off(table_id, None, now + _AFTER_A_FAULT_SECONDS)
        if abs(self._now() - self._swept) >= _SWEEP_SECONDS:
            self._swept = self._now()
            self._store.kept_courses.sweep()

    def _hold_others(self, games: set[str], now: float) -> None:
        """Stop the clock of each table whose game is missing. It is due as soon as that is back."""
        waiting = [t for t in self._store.listings() if t.game not in games and not t.finished]
        for listing in waiting:
            with suppress(DecodeError):
                meta = deadlines.with_clock_stopped(read_meta(listing.meta), now, self._uptime)
                self._store.swap_meta(listing.id, listing.meta, write_meta(meta))
                self._store.put_off(listing.id, None, now)
        for game, tables in Counter(listing.game for listing in waiting).items():
            logger.warning("The game %s is missing. Tables that wait: %d.", quoted(game), tables)

    def _visit(self, table_id: str, now: float) -> None:
        with self._table(table_id) as table:
            if table.meta.at_a_distance:
                deadlines.attend(table, now, self._uptime)
            self._store.put_off(table_id, table.revision, table.wake())
