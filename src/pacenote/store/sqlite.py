"""What is peculiar to SQLite: one file, and one writer at a time."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event

_PATIENCE_SECONDS = 10


def reader(url: URL) -> Engine:
    return _engine(url, pool_size=16, max_overflow=-1)


def writer(url: URL) -> Engine:
    """Writers queue for its one connection. Left to SQLite, they would sleep and try again."""
    engine = _engine(url, pool_size=1, max_overflow=0)
    event.listen(engine, "begin", _begin)
    return engine


def _engine(url: URL, **pool: int) -> Engine:
    # The driver's own transactions leave schema changes out, so `_begin` opens them instead.
    driver = {"isolation_level": None, "timeout": _PATIENCE_SECONDS}
    engine = create_engine(url, connect_args=driver, hide_parameters=True, **pool)
    event.listen(engine.pool, "connect", _configure)
    return engine


def _configure(connection: sqlite3.Connection, _record: Any) -> None:
    give_up = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            break
        except sqlite3.OperationalError as error:
            # When two processes make one file, SQLite refuses the second without waiting.
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > give_up:
                raise
            time.sleep(0.05)
    outlast_power_cuts(connection)
    connection.execute("PRAGMA foreign_keys=ON")


def outlast_power_cuts(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA synchronous=FULL")
    # On macOS a plain fsync leaves the data in the drive's own cache.
    connection.execute("PRAGMA fullfsync=ON")


def _begin(connection: Connection) -> None:
    # A writer takes its lock at once: SQLite will not wait to upgrade a reader's.
    connection.exec_driver_sql("BEGIN IMMEDIATE")


def make_private(path: Path) -> None:
    """Make an empty database that only its owner can read. One that exists is left alone."""
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)


def keep_private(path: Path) -> None:
    """It holds every link and seed, so others lose any access that a copy or `touch` gave them."""
    for part in ("", "-wal", "-shm"):
        # Another user's file is theirs to share.
        with suppress(FileNotFoundError, PermissionError):
            file = Path(f"{path.resolve()}{part}")
            file.chmod(file.stat().st_mode & 0o700)


def copy(source: Path, target: Path) -> None:
    """Copy the database, as one moment saw it, to a single file. It holds up no writer."""
    make_private(target)
    with (
        closing(sqlite3.connect(source, timeout=_PATIENCE_SECONDS)) as old,
        closing(sqlite3.connect(target)) as new,
    ):
        outlast_power_cuts(new)
        old.backup(new)
        new.execute("PRAGMA journal_mode=DELETE")
