"""What workers have worked out, or are working out, for all the server's processes to see.

Any of it may be dropped at any time. It belongs to a table, and goes with it, or else to none.
"""

import time
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from sqlalchemy import Row, bindparam, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from pacenote.store.repository import Repository, evict
from pacenote.store.schema import results, tables

MOST_BYTES = 128 * 2**20
MOST_KEPT = 5000
SILENT_SECONDS = 10
"""A process that has said nothing of its job for so long has gone, and another takes it over."""
_RENEW_SECONDS = 600

_READ = select(results).where(results.c.key == bindparam("wanted"))


class Results(Repository):
    def read(self, key: str) -> Row[Any] | None:
        """Return a key's row, whose `value` is None while it is being worked out."""
        row: Row[Any] | None = self._db.first(_READ, wanted=key)
        return row

    def renew(self, row: Row[Any]) -> None:
        """Note that a value is still of use, so that others are dropped before it."""
        if row.written < time.time() - _RENEW_SECONDS:
            self.note(row.key, written=time.time())

    def note(self, key: str, **columns: object) -> None:
        self._db.write(update(results).where(results.c.key == key).values(columns))

    def claim(self, key: str, table_id: str | None) -> bool:
        """Return whether it falls to this process to work out a key's value."""
        now = time.time()
        silent = results.c.value.is_(None) & (results.c.written < now - SILENT_SECONDS)
        with suppress(IntegrityError), self._db.writer.begin() as connection:
            connection.execute(delete(results).where(results.c.key == key, silent))
            connection.execute(insert(results).values(key=key, table_id=table_id, written=now))
            return True
        return False

    def give_up(self, key: str) -> None:
        self._db.write(delete(results).where(results.c.key == key, results.c.value.is_(None)))

    def write(self, key: str, table_id: str | None, value: bytes) -> None:
        """Keep a value, unless its table has gone. Those longest unused make room for it."""
        row = {"value": value, "size": len(value), "written": time.time()}
        with suppress(IntegrityError), self._db.writer.begin() as connection:
            if not connection.execute(update(results).where(results.c.key == key), row).rowcount:
                connection.execute(insert(results).values(key=key, table_id=table_id, **row))
            keys = select(results.c.key)
            connection.execute(evict(keys, results.c.written, MOST_KEPT, MOST_BYTES))

    def existing(self, table_ids: Collection[str]) -> set[str]:
        """Return those of these tables that no process has deleted."""
        query = select(tables.c.id).where(tables.c.id.in_(table_ids))
        return {row.id for row in self._db.rows(query)}
