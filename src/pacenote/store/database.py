"""Opening the database, and bringing it up to date."""

from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from platformdirs import user_data_path
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from pacenote.core.errors import BadInput, at


def default_path() -> Path:
    return user_data_path("pacenote", appauthor=False) / "pacenote.db"


def open_database(where: str | Path | None) -> Engine:
    """`where` is a SQLite file or URL; None is the one in the user's data folder."""
    path = _path(str(where or default_path()))
    with at(str(path)):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            engine = create_engine(URL.create("sqlite", database=str(path)))
            event.listen(engine, "connect", _configure)
            event.listen(engine, "begin", _begin)
            _migrate(engine)
        except (OSError, DBAPIError) as error:
            why = error.orig if isinstance(error, DBAPIError) else error.strerror
            raise BadInput(
                f"it cannot be opened as a database ({why})", "Name another file with --db"
            ) from None
        except CommandError:
            raise BadInput(
                "a newer Pacenote, or another program, wrote this database",
                "Upgrade Pacenote, or name another file with --db",
            ) from None
    return engine


def _path(where: str) -> Path:
    if "://" not in where:
        return Path(where).expanduser().absolute()
    try:
        url = make_url(where)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise BadInput("this is not a SQLite file's URL", "Give a path, or sqlite:///PATH", "--db")
    return Path(str(url.database)).absolute()


def _configure(connection: Any, _record: object) -> None:
    # The driver's own transactions leave schema changes out, so `_begin` opens them instead.
    connection.isolation_level = None
    # FULL: a move that has been shown survives even a power cut.
    for pragma in ("busy_timeout=10000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin(connection: Connection) -> None:
    # A writer takes its lock at once: SQLite will not wait to upgrade a reader's.
    writing = connection.get_execution_options().get("writing")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")


def _migrate(engine: Engine) -> None:
    config = Config()
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    with engine.execution_options(writing=True).begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
