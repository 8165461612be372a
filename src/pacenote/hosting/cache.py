"""The tables that are kept replayed in memory. Any other is read from its log when it is wanted."""

import pickle
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock

from pacenote.hosting.bulletins import Broadcaster
from pacenote.hosting.table import Table
from pacenote.store.log import LoggedStep

MOST_BYTES = 400 * 2**20
_MOST_IDLE = 200
"""Only so many tables that nobody listens to are kept, however small."""

# Bytes for each of a table's parts. benchmarks/table_cache.py holds them against real memory.
_TABLE, _REMARK, _CHARACTER, _STEP, _SEAT_IN_A_STEP, _EVENT_BYTE = 20_000, 1000, 4, 900, 8, 8


@dataclass
class _Kept:
    table: Table
    size: int = 0
    entries: int = 0
    steps: int = 0
    """So many of the log's entries, and of the steps, are counted in `played`."""
    played: int = 0

    def weigh(self) -> int:
        """Only what is new is looked at, so that a long race costs a request no more."""
        table, match = self.table, self.table.match
        each_step = _STEP + _SEAT_IN_A_STEP * len(match.seats)
        if steps := match.steps[self.steps :]:
            # One event may tell of a whole field, so they are measured and not counted.
            events = len(pickle.dumps([step.events for step in steps]))
            self.played += each_step * len(steps) + _EVENT_BYTE * events
        logged = (e for e in table.log.entries[self.entries :] if isinstance(e, LoggedStep))
        self.played += _CHARACTER * sum(len(entry.text) for entry in logged)
        self.entries, self.steps = table.version, len(match.steps)
        rest = _CHARACTER * len(table.opening) + _REMARK * len(table.remarks)
        return _TABLE + self.played + rest


class TableCache:
    def __init__(self, make: Callable[[str], Table], broadcaster: Broadcaster) -> None:
        self._make, self._broadcaster = make, broadcaster
        self._kept: OrderedDict[str, _Kept] = OrderedDict()
        self._lock = Lock()
        self.size = 0
        """This is an estimate, in bytes."""

    def __contains__(self, table_id: str) -> bool:
        return table_id in self._kept

    def find(self, table_id: str) -> Table:
        with self._lock:
            if table_id not in self._kept:
                self._kept[table_id] = _Kept(self._make(table_id))
            self._kept.move_to_end(table_id)
            return self._kept[table_id].table

    def make_room(self, table: Table) -> None:
        """With the table locked and up to date: count its size, and let others go if need be."""
        kept = self._kept.get(table.id)
        if kept is None or kept.table is not table:
            return
        size = kept.weigh()
        with self._lock:
            if self._kept.get(table.id) is kept:
                self.size, kept.size = self.size + size - kept.size, size
            if not self._too_full():
                return
            # First those that nobody listens to, and of each kind the longest unused.
            for other in sorted(self._kept, key=self._broadcaster.listens_to):
                if other != table.id and self._too_full():
                    self.size -= self._kept.pop(other).size

    def _too_full(self) -> bool:
        return self.size > MOST_BYTES or len(self._kept) > _MOST_IDLE + len(self._broadcaster)

    def forget(self, table_id: str) -> None:
        with self._lock:
            if kept := self._kept.pop(table_id, None):
                self.size -= kept.size
