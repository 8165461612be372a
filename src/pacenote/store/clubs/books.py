"""Reading and writing the rows of drivers and clubs."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

import sqlalchemy as sa
from msgspec import Struct, structs

from pacenote.core.language import tr_later, translated
from pacenote.store.alerts import Message
from pacenote.store.clubs import rows, schema
from pacenote.store.repository import Repository
from pacenote.store.schema import outbox, tables
from pacenote.store.scores import Score, read_scores

T = TypeVar("T", bound=Struct)

_CLOSES = sa.select(schema.rounds.c.closes).where(schema.rounds.c.id == sa.bindparam("id"))
_MISSING: dict[type, str] = {
    rows.Club: tr_later("There is no such club. Check the address."),
    rows.Member: tr_later("There is no such member. Check the address."),
    rows.Season: tr_later("There is no such season. Check the address."),
    rows.Round: tr_later("There is no such round. Check the address."),
    rows.Drive: tr_later("There is no such race. Check the address."),
}


class NotFound(LookupError):
    """There is no such club, season, round or driver. The message says which."""


class Rows(Generic[T]):
    """One table's rows, as structs. A keyword picks rows by a column's value, or a set of them."""

    def __init__(self, connection: sa.Connection, table: sa.Table, kind: type[T]) -> None:
        self._run, self._table, self._kind = connection.execute, table, kind
        self.c = table.c

    def _where(self, equal: dict[str, Any]) -> Iterator[sa.ColumnElement[bool]]:
        for name, value in equal.items():
            yield self.c[name].in_(value) if isinstance(value, set) else self.c[name] == value

    def all(self, *conditions: sa.ColumnElement[bool], **equal: Any) -> list[T]:
        query = sa.select(*(self.c[name] for name in self._kind.__struct_fields__))
        found = self._run(query.where(*conditions, *self._where(equal)))
        return [self._kind(*row) for row in found]

    def first(self, **equal: Any) -> T | None:
        return next(iter(self.all(**equal)), None)

    def one(self, **equal: Any) -> T:
        if (found := self.first(**equal)) is None:
            raise NotFound(translated(_MISSING.get(self._kind, _MISSING[rows.Drive])))
        return found

    def count(self, **equal: Any) -> int:
        query = sa.select(sa.func.count()).select_from(self._table).where(*self._where(equal))
        return self._run(query).scalar_one()

    def add(self, *new: T) -> None:
        if new:
            self._run(sa.insert(self._table), list(map(structs.asdict, new)))

    def change(self, values: dict[str, Any], **equal: Any) -> int:
        return self._run(sa.update(self._table).where(*self._where(equal)).values(values)).rowcount

    def delete(self, **equal: Any) -> None:
        self._run(sa.delete(self._table).where(*self._where(equal)))


class Books:
    """Every kind of row, through one connection."""

    def __init__(self, connection: sa.Connection) -> None:
        self.connection = connection
        self.drivers = Rows(connection, schema.drivers, rows.Driver)
        self.sign_ins = Rows(connection, schema.sign_ins, rows.SignIn)
        self.clubs = Rows(connection, schema.clubs, rows.Club)
        self.members = Rows(connection, schema.members, rows.Member)
        self.notices = Rows(connection, schema.notices, rows.Notice)
        self.open_tables = Rows(connection, schema.open_tables, rows.OpenTable)
        self.seasons = Rows(connection, schema.seasons, rows.Season)
        self.rounds = Rows(connection, schema.rounds, rows.Round)
        self.grids = Rows(connection, schema.grids, rows.Grid)
        self.drives = Rows(connection, schema.drives, rows.Drive)
        self.corrections = Rows(connection, schema.corrections, rows.Correction)
        self.outbox = Rows(connection, outbox, Message)

    def lock(self, *club_ids: str) -> None:
        """Make every other change to these clubs wait, in any process, until this one is over."""
        query = sa.select(self.clubs.c.id).where(self.clubs.c.id.in_(club_ids))
        self.connection.execute(query.order_by(self.clubs.c.id).with_for_update()).all()

    def scored(
        self, round_ids: Collection[str], **equal: str
    ) -> dict[str, list[tuple[rows.Drive, Score | None]]]:
        """Return each round's drives, with the score of each that is raced at a table."""
        drives = schema.drives
        columns = (drives.c[name] for name in rows.Drive.__struct_fields__)
        query = sa.select(*columns, tables.c.scores).select_from(drives.outerjoin(tables))
        query = query.where(drives.c.round_id.in_(round_ids))
        query = query.where(*(drives.c[name] == value for name, value in equal.items()))
        found: dict[str, list[tuple[rows.Drive, Score | None]]] = defaultdict(list)
        for *fields, scores in self.connection.execute(query):
            drive = rows.Drive(*fields)
            score = read_scores(scores)[drive.seat] if scores else None
            found[drive.round_id].append((drive, score))
        return found

    def entrants(self, round_ids: Collection[str]) -> list[rows.Member]:
        drove = sa.select(self.drives.c.member_id).where(self.drives.c.round_id.in_(round_ids))
        return self.members.all(self.members.c.id.in_(drove))

    def driver_at(self, browser: str) -> rows.Driver | None:
        signed_in = sa.select(self.sign_ins.c.driver_id).where(self.sign_ins.c.browser == browser)
        return next(iter(self.drivers.all(self.drivers.c.id.in_(signed_in))), None)


class ClubStore(Repository):
    @contextmanager
    def reading(self) -> Iterator[Books]:
        with self._db.engine.connect() as connection:
            yield Books(connection)

    @contextmanager
    def writing(self) -> Iterator[Books]:
        """Give one transaction. No table may be opened or changed inside it."""
        with self._db.writer.begin() as connection:
            yield Books(connection)

    def closes(self, round_id: str) -> float:
        return self._db.scalar(_CLOSES, id=round_id) or 0
