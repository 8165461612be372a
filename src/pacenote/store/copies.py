"""Which running race a practice copy or an upload was taken from. Each is known by its dice."""

import json
from contextlib import suppress

from sqlalchemy import ColumnElement, insert, select
from sqlalchemy.exc import IntegrityError

from pacenote.store.repository import Repository
from pacenote.store.schema import copies, tables

_UNAIDED = select(tables.c.id).where(
    ~tables.c.finished,
    ~tables.c.sitting.contains('"closed":true'),
    ~tables.c.hints | (tables.c.origin == "trial"),
    tables.c.origin != "uploaded",
)
"""These are the races that are still going on, with hints off or as an attempt in a contest."""


class Copies(Repository):
    def note(self, commitment: str, source: str) -> None:
        """It outlasts the copy's own table, whose record may yet be uploaded."""
        with suppress(IntegrityError):
            self._db.write(insert(copies).values(commitment=commitment, source=source))

    def source(self, commitment: str) -> str | None:
        """Find the unaided race that the one with these dice was copied from."""
        noted = select(copies.c.source).where(copies.c.commitment == commitment)
        return self._unaided(tables.c.id.in_(noted))

    def original(self, commitment: str) -> str | None:
        """Find the unaided race that has these very dice."""
        return self._unaided(tables.c.opening.contains(json.dumps(commitment), autoescape=True))

    def _unaided(self, which: ColumnElement[bool]) -> str | None:
        table_id: str | None = self._db.scalar(_UNAIDED.where(which).limit(1))
        return table_id
