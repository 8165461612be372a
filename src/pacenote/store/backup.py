"""A backup is one SQLite file, whichever kind of database it is of, and restores to either kind."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine, MetaData, Table, delete, insert, select
from sqlalchemy.exc import DBAPIError

from pacenote.core.errors import BadInput, at
from pacenote.core.names import printable
from pacenote.store import sqlite, upgrade
from pacenote.store.database import (
    as_it_is,
    explained,
    file_of,
    locate,
    open_database,
    reader_of,
    writer_of,
)
from pacenote.store.faults import is_full, reason

_ROWS_AT_ONCE = 1000
_SERVERS_OWN = "heartbeat", "outages", "operator_link", "operator_browsers", "push_keys", "results"
"""Even a database that nobody has played in has rows in these."""


def back_up(where: str | None, file: Path, replace: bool = False) -> int:
    """Return the number of tables. The file appears whole or not at all."""
    with as_it_is(where) as (engine, schema), at(printable(str(file))):
        source = file_of(engine.url)
        try:
            file = Path(os.path.realpath(file))
            _check_free(file, source, replace)
            with tempfile.TemporaryDirectory(dir=file.parent, prefix=".pacenote-") as folder:
                scratch = Path(folder, "scratch")
                if source:
                    sqlite.copy(source, scratch)
                else:
                    _export(engine, schema, scratch)
                count = _checked(scratch)
                with scratch.open("r+b") as written:
                    os.fsync(written.fileno())
                _check_free(file, source, replace)
                scratch.replace(file)
        except (OSError, DBAPIError, sqlite3.Error) as error:
            if is_full(error):
                raise BadInput("the disk is full", "Make room, or name another disk") from None
            cure = "Check the database, and name a file in a folder that you may write to"
            raise BadInput(f"no backup was made ({reason(error)})", cure) from None
    return count


def restore(file: Path, where: str | None) -> int:
    """Fill a new or empty database, all at once, and return the number of tables."""
    with _upgraded_copy(file) as (source, count):
        engine = open_database(where)
        try:
            with (
                explained(engine.url, "nothing was restored"),
                source.connect() as old,
                writer_of(engine).begin() as new,
            ):
                tables = _tables_of(old)
                kept = (table for table in tables if table.name not in _SERVERS_OWN)
                if any(new.execute(select(table).limit(1)).first() for table in kept):
                    cure = "Name a new one with --db, or stop the server and move this one away"
                    raise BadInput("this database is not empty", cure)
                _copy_rows(tables, old, new)
        finally:
            engine.dispose()
    return count


def _check_free(file: Path, source: Path | None, replace: bool) -> None:
    live = os.path.realpath(source) if source else None
    own = live and str(file) in (live, f"{live}-wal", f"{live}-shm", f"{live}.lock")
    if own or Path(f"{file}-wal").exists():
        raise BadInput("this is a database that is in use", "Name another file")
    if file.exists() and not file.is_file():
        raise BadInput("this is not an ordinary file", "Name a file")
    if file.exists() and not replace:
        raise BadInput("this file exists", "Name another, or replace it with --force")


def _export(engine: Engine, schema: str, scratch: Path) -> None:
    sqlite.make_private(scratch)
    target = reader_of(locate(scratch))
    moment = writer_of(engine).execution_options(isolation_level="REPEATABLE READ")
    try:
        with moment.begin() as old, writer_of(target).begin() as new:
            upgrade.migrate(new, schema)
            _copy_rows(_tables_of(new), old, new)
    finally:
        target.dispose()
    with closing(sqlite3.connect(scratch)) as connection:
        sqlite.outlast_power_cuts(connection)
        connection.execute("PRAGMA journal_mode=DELETE")


def _checked(copy: Path) -> int:
    with closing(sqlite3.connect(copy)) as connection:
        if connection.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("the database is damaged")
        return int(connection.execute("SELECT count(*) FROM tables").fetchone()[0])


@contextmanager
def _upgraded_copy(file: Path) -> Iterator[tuple[Engine, int]]:
    """The backup itself stays as it is, even if an older Pacenote made it."""
    with tempfile.TemporaryDirectory(prefix="pacenote-") as folder:
        scratch = Path(folder, "scratch")
        engine = reader_of(locate(scratch))
        try:
            with at(printable(str(file))):
                if not os.path.isfile(file):  # noqa: PTH113 (a name may be too long for `Path`)
                    raise BadInput("there is no such file", "Check its name and folder")
                try:
                    sqlite.copy(file, scratch)
                    count = _checked(scratch)
                    upgrade.bring_up_to_date(writer_of(engine), None)
                except (OSError, DBAPIError, sqlite3.Error) as error:
                    cure = "Name a file that `pacenote backup` made"
                    raise BadInput(f"it cannot be restored ({reason(error)})", cure) from None
            yield engine, count
        finally:
            engine.dispose()


def _tables_of(connection: Connection) -> list[Table]:
    """Return those of a SQLite file, which may be of an older schema. Owners come first."""
    found = MetaData()
    found.reflect(connection)
    return [table for table in found.sorted_tables if table.name != "alembic_version"]


def _copy_rows(tables: list[Table], old: Connection, new: Connection) -> None:
    for table in tables:
        if table.name in _SERVERS_OWN:
            new.execute(delete(table))
        rows = old.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
        for some in rows.mappings().partitions():
            new.execute(insert(table), [dict(row) for row in some])
