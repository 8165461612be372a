"""Every read and write of a stored table."""

import json
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import nullcontext
from datetime import UTC, datetime
from typing import Any, Literal

import msgspec
from msgspec import Struct, structs
from sqlalchemy import Connection, Engine, bindparam, delete, insert, select, update

from pacenote.kit.contests import Attempt
from pacenote.store.alerts import Alerts
from pacenote.store.attempts import AttemptStore, start_attempt
from pacenote.store.browsers import Browsers
from pacenote.store.clubs.books import ClubStore
from pacenote.store.copies import Copies
from pacenote.store.drafts import Drafts
from pacenote.store.kept_courses import KeptCourseStore
from pacenote.store.log import LogEntry, append_entries, read_entries
from pacenote.store.operator import Operator
from pacenote.store.postgres import ChangeListener
from pacenote.store.repository import Database
from pacenote.store.results import Results
from pacenote.store.schema import read_list, remarks, tables
from pacenote.store.scores import Score
from pacenote.store.series import lock_series, replace_links
from pacenote.store.training import TrainingStore
from pacenote.store.visits import Visits

Origin = Literal["raced", "uploaded", "practice", "trial", "round"]


class Stale(Exception):
    """The table has moved on from the position that the sender saw."""


class Overtaken(Stale):
    """Another process has changed the table since this one last read it."""


class Opening(Struct, frozen=True):
    record: str
    typed_dice: bool
    origin: Origin
    hints: bool = False
    attempt: Attempt | None = None


class Listing(Struct, frozen=True):
    id: str
    game: str
    course: str
    drivers: Sequence[str]
    origin: Origin
    finished: bool
    updated: str = ""
    meta: str = "{}"
    awaited: Sequence[int] = ()


class Remark(Struct, frozen=True):
    """This is a line of chat or, with no speaker, a notice of something done to the table."""

    number: int
    at: str
    speaker: str
    seat: int | None
    text: str
    once: str = ""
    """This is the sender's name for it, by which a retry is known."""


class Seen(Struct, frozen=True):
    """This is a table, at the revision that somebody read."""

    id: str
    revision: int | None


class Change(Struct, frozen=True):
    """This is what one transaction does to a table. None leaves a thing as it is."""

    entries: Sequence[LogEntry] = ()
    finished: bool = False
    awaited: Sequence[int] = ()
    wake: float | None = None
    """None is never."""
    replaced_links: Mapping[str, str] = {}
    """This gives each new secret by the one that it replaces, throughout the series."""
    remarks: Sequence[Remark] = ()
    drivers: Sequence[str] | None = None
    meta: str | None = None
    opening: str | None = None
    scores: Sequence[Score] | None = None


class StoredTable(Struct, frozen=True):
    """This is a table as one moment saw it, less the entries and remarks that the reader has."""

    revision: int
    opening: Opening
    meta: str
    entries: list[LogEntry]
    remarks: list[Remark]


# These run at every move, and building a statement costs more than running it.
_REVISION = select(tables.c.revision).where(tables.c.id == bindparam("table"))
_UPDATE = update(tables).where(
    tables.c.id == bindparam("table"), tables.c.revision == bindparam("seen")
)


def now_text() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


class Store(Database):
    RECENT_REMARKS = 200

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._listener = ChangeListener(engine) if engine.dialect.name == "postgresql" else None
        self.attempts = AttemptStore(self)
        self.kept_courses = KeptCourseStore(self)
        self.copies = Copies(self)
        self.drafts = Drafts(self)
        self.browsers = Browsers(self)
        self.operator = Operator(self)
        self.results = Results(self)
        self.alerts = Alerts(self)
        self.visits = Visits(self)
        self.clubs = ClubStore(self)
        self.training = TrainingStore(self)

    def listen(self, heard_of: Callable[[str], None], watched: Callable[[], Iterable[str]]) -> None:
        """Hear which tables other processes change. Only PostgreSQL can tell."""
        if self._listener:
            self._listener.listen(heard_of, watched)

    def close(self) -> None:
        if self._listener:
            self._listener.close()
        self.engine.dispose()

    def _tell_others(self, connection: Connection, table_id: str) -> None:
        if self._listener:
            self._listener.tell(connection, table_id)

    def create(
        self,
        listing: Listing,
        opening: Opening,
        entries: Sequence[LogEntry],
        wake: float | None = None,
        rematch_of: Seen | None = None,
        within: Connection | None = None,
    ) -> None:
        """Store a table, perhaps `within` a transaction that is under way.

        A rematch is `Overtaken` if the table before it has changed.
        """
        row = structs.asdict(listing) | {
            "opening": opening.record,
            "typed_dice": opening.typed_dice,
            "hints": opening.hints,
            "drivers": json.dumps(listing.drivers),
            "awaited": json.dumps(listing.awaited),
            "updated": now_text(),
            "wake": wake,
        }
        row["sitting"] = row.pop("meta")
        with nullcontext(within) if within else self.writer.begin() as connection:
            series = _series_of(connection, rematch_of) if rematch_of else listing.id
            connection.execute(insert(tables), row | {"series": series})
            if rematch_of:
                self.browsers.carry_over(connection, rematch_of.id, listing.id)
                self.alerts.carry_over(connection, rematch_of.id, listing.id)
            append_entries(connection, listing.id, 0, entries)
            if attempt := opening.attempt:
                start_attempt(connection, listing.id, listing.drivers[0], attempt, now_text())

    def append(self, table_id: str, revision: int, version: int, change: Change) -> None:
        """Change a table at `revision`, whose log has `version` entries, or raise `Overtaken`."""
        row: dict[str, Any] = {
            "table": table_id,
            "seen": revision,
            "revision": revision + 1,
            "finished": change.finished,
            "awaited": json.dumps(change.awaited),
            "wake": change.wake,
        }
        optional = {
            "updated": now_text() if change.entries else None,
            "drivers": None if change.drivers is None else json.dumps(change.drivers),
            "sitting": change.meta,
            "opening": change.opening,
            "scores": change.scores and msgspec.json.encode(change.scores).decode(),
        }
        row |= {key: value for key, value in optional.items() if value is not None}
        with self.writer.begin() as connection:
            if change.replaced_links:
                lock_series(connection, table_id)
            if not connection.execute(_UPDATE, row).rowcount:
                raise Overtaken
            append_entries(connection, table_id, version, change.entries)
            if said := [structs.asdict(each) | {"table_id": table_id} for each in change.remarks]:
                connection.execute(insert(remarks), said)
            others = replace_links(connection, table_id, change.replaced_links, said)
            for each in table_id, *others:
                self._tell_others(connection, each)

    def swap_meta(self, table_id: str, old: str, new: str) -> None:
        """Change only a table's meta, unless that is no longer `old`."""
        query = update(tables).where(tables.c.id == table_id, tables.c.sitting == old)
        with self.writer.begin() as connection:
            connection.execute(query.values(sitting=new, revision=tables.c.revision + 1))
            self._tell_others(connection, table_id)

    def revision(self, table_id: str) -> int | None:
        revision: int | None = self.scalar(_REVISION, table=table_id)
        return revision

    def news(self, table_id: str, version: int = 0, said: int = 0) -> StoredTable | None:
        """Return what is new to a reader with so many entries and remarks, if the table exists."""
        head = select(tables).where(tables.c.id == table_id)
        talk = select(*(remarks.c[name] for name in Remark.__struct_fields__))
        talk = talk.where(remarks.c.table_id == table_id, remarks.c.number >= said)
        talk = talk.order_by(remarks.c.number.desc()).limit(self.RECENT_REMARKS)
        while True:
            with self.engine.connect() as connection:
                if (row := connection.execute(head).first()) is None:
                    return None
                entries = list(read_entries(connection, table_id, version))
                recent = [Remark(*each) for each in connection.execute(talk)][::-1]
                # Each statement sees its own moment.
                if connection.scalar(_REVISION, {"table": table_id}) == row.revision:
                    break
        attempt = self.attempts.of(table_id) if row.origin == "trial" else None
        opening = Opening(row.opening, row.typed_dice, row.origin, row.hints, attempt)
        return StoredTable(row.revision, opening, row.sitting, entries, recent)

    def said_by(self, table_id: str, seats: Collection[int]) -> list[dict[str, str]]:
        query = select(remarks.c.table_id, remarks.c.at, remarks.c.text).order_by(remarks.c.number)
        mine = remarks.c.table_id == table_id, remarks.c.seat.in_(seats)
        return [row._asdict() for row in self.rows(query.where(*mine))]

    def listings(self, only: Collection[str] | None = None) -> list[Listing]:
        """Return every table, or those with these ids. The latest played comes first."""
        columns = {**tables.c, "meta": tables.c.sitting.label("meta")}
        query = select(*(columns[name] for name in Listing.__struct_fields__))
        if only is not None:
            query = query.where(tables.c.id.in_(only))
        listings = []
        for row in self.rows(query.order_by(tables.c.updated.desc())):
            drivers, awaited = read_list(row.drivers, list[str]), read_list(row.awaited, list[int])
            listings.append(Listing(**row._asdict() | {"drivers": drivers, "awaited": awaited}))
        return listings

    def due(self, now: float, games: Collection[str] | None = None) -> list[str]:
        """Return the tables to be woken, of these games or of all, the longest overdue first."""
        query = select(tables.c.id).where(tables.c.wake <= now).order_by(tables.c.wake)
        if games is not None:
            query = query.where(tables.c.game.in_(games))
        return [row.id for row in self.rows(query)]

    def put_off(self, table_id: str, revision: int | None, wake: float | None) -> None:
        """Wake a table at another time, unless it has changed since `revision`."""
        query = update(tables).where(tables.c.id == table_id).values(wake=wake)
        self.write(query if revision is None else query.where(tables.c.revision == revision))

    def delete(self, table_id: str) -> None:
        with self.writer.begin() as connection:
            connection.execute(delete(tables).where(tables.c.id == table_id))
            self._tell_others(connection, table_id)


def _series_of(connection: Connection, seen: Seen) -> str:
    lock_series(connection, seen.id)
    query = select(tables.c.series).where(tables.c.id == seen.id)
    if (series := connection.scalar(query.where(tables.c.revision == seen.revision))) is None:
        raise Overtaken
    return str(series)
