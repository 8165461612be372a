"""How much of a table each seat has seen, on whatever device."""

from contextlib import suppress

from msgspec import Struct
from sqlalchemy import insert, select, update
from sqlalchemy.exc import IntegrityError

from pacenote.store.repository import Repository
from pacenote.store.schema import visits


class Visit(Struct, frozen=True):
    version: int = 0
    said: int = 0


class Visits(Repository):
    def last(self, table_id: str, seat: int) -> Visit | None:
        query = select(visits.c.version, visits.c.said)
        row = self._db.first(query.where(visits.c.table_id == table_id, visits.c.seat == seat))
        return None if row is None else Visit(*row)

    def note(self, table_id: str, seat: int, visit: Visit) -> None:
        """A device that is behind another changes nothing."""
        seen = {"version": visit.version, "said": visit.said}
        mine = visits.c.table_id == table_id, visits.c.seat == seat
        behind = visits.c.version <= visit.version, visits.c.said <= visit.said
        with suppress(IntegrityError), self._db.writer.begin() as connection:
            if not connection.execute(update(visits).where(*mine, *behind).values(seen)).rowcount:
                connection.execute(insert(visits).values(table_id=table_id, seat=seat, **seen))
