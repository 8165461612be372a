"""Goes round the tables that are due a look, so that a race goes on with nobody watching."""

import logging
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from threading import Event, Thread

from pacenote.store.store import Store
from pacenote.tables.table import Damaged, NoSuchTable, Table

logger = logging.getLogger(__name__)

_ROUND_SECONDS = 1.0
_AFTER_A_FAULT_SECONDS = 600


class Steward:
    def __init__(self, store: Store, table: Callable[[str], AbstractContextManager[Table]]) -> None:
        self._store, self._table = store, table
        self._stopping = Event()
        self._thread: Thread | None = None

    def start(self) -> None:
        if self._thread is None:
            self._thread = Thread(target=self._run, name="steward", daemon=True)
            self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        if self._thread:
            self._thread.join()

    def _run(self) -> None:
        while not self._stopping.wait(_ROUND_SECONDS):
            try:
                self.go_round(time.time())
            except Exception:
                logger.exception("The tables could not be looked over. Trying again.")

    def go_round(self, now: float) -> None:
        for table_id in self._store.due(now):
            if self._stopping.is_set():
                return
            try:
                with self._table(table_id) as table:
                    self._store.put_off(table_id, table.revision, table.wake())
            except NoSuchTable:
                pass
            except Damaged:
                logger.error("Table %s is damaged. The others go on.", table_id)
                self._store.put_off(table_id, None, now + _AFTER_A_FAULT_SECONDS)
