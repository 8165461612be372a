"""Which running race a practice copy or an upload was taken from. Each is known by its dice."""

import json
from contextlib import suppress

from sqlalchemy import ColumnElement, Engine, insert, select
from sqlalchemy.exc import IntegrityError

from pacenote.store.schema import copies, tables

_UNAIDED = select(tables.c.id).where(
    ~tables.c.finished,
    ~tables.c.sitting.contains('"closed":true'),
    ~tables.c.hints | (tables.c.origin == "trial"),
    tables.c.origin != "uploaded",
)
"""The races that are still going on, with hints off or as an attempt in a contest."""


class Copies:
    def __init__(self, reader: Engine, writer: Engine) -> None:
        self._reader, self._writer = reader, writer

    def note(self, commitment: str, source: str) -> None:
        """It outlasts the copy's own table, whose record may yet be uploaded."""
        with suppress(IntegrityError), self._writer.begin() as connection:
            connection.execute(insert(copies).values(commitment=commitment, source=source))

    def source(self, commitment: str) -> str | None:
        """Find the unaided race that the one with these dice was copied from."""
        noted = select(copies.c.source).where(copies.c.commitment == commitment)
        return self._unaided(tables.c.id.in_(noted))

    def original(self, commitment: str) -> str | None:
        """Find the unaided race that has these very dice."""
        return self._unaided(tables.c.opening.contains(json.dumps(commitment), autoescape=True))

    def _unaided(self, which: ColumnElement[bool]) -> str | None:
        with self._reader.connect() as connection:
            table_id: str | None = connection.scalar(_UNAIDED.where(which).limit(1))
        return table_id
