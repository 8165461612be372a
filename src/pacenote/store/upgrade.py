"""Migrations: all of them or none, by one process at a time."""

import logging
import time
from contextlib import suppress
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine

from pacenote.core.errors import BadInput
from pacenote.core.names import printable
from pacenote.store import postgres, sqlite

logger = logging.getLogger(__name__)

MIGRATIONS = Path(__file__).with_name("migrations")


def schemas() -> list[str]:
    """Return every revision that this Pacenote knows, the newest first."""
    return [each.revision for each in ScriptDirectory(MIGRATIONS).walk_revisions()]


def schema_of(connection: Connection) -> str | None:
    """Return the database's revision, or None if it is new."""
    found = MigrationContext.configure(connection).get_current_heads()
    if len(found) > 1 or not set(found) <= set(schemas()):
        raise BadInput(
            "a newer Pacenote, or another program, wrote this database",
            "Upgrade Pacenote, or name another with --db",
        )
    return found[0] if found else None


def migrate(connection: Connection, schema: str = "head") -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, schema)


def _new_file(name: str) -> Path:
    """Make a private file, which never takes another's place."""
    path, number = Path(name), 1
    while True:
        with suppress(FileExistsError):
            path.touch(0o600, exist_ok=False)
            return path
        number += 1
        path = Path(f"{name}-{number}")


def bring_up_to_date(writer: Engine, file: Path | None) -> None:
    """A SQLite `file` is first copied, for going back to the Pacenote that wrote it."""
    kept = None
    try:
        with writer.begin() as connection:
            if connection.dialect.name == "postgresql":
                postgres.prepare_to_migrate(connection)
            schema = schema_of(connection)
            if schema == schemas()[0]:
                return
            if file and schema:
                kept = _new_file(f"{file}.before-{time.strftime('%Y%m%d-%H%M%S')}")
                sqlite.copy(file, kept)
            migrate(connection)
    except BaseException:
        if kept:  # Nothing has changed, and endless restarts would fill the disk with copies.
            kept.unlink(missing_ok=True)
        raise
    if kept:
        logger.warning("The database is upgraded. It is kept as it was in %s", printable(str(kept)))
