"""Finding the database, and opening it. Its password is never shown."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import quote

from filelock import FileLock, Timeout
from platformdirs import user_data_path
from sqlalchemy import URL, Engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from pacenote.core.errors import BadInput, at
from pacenote.core.names import printable
from pacenote.store import postgres, sqlite, upgrade
from pacenote.store.faults import is_full, reason


def default_path() -> Path:
    return user_data_path("pacenote", appauthor=False) / "pacenote.db"


def locate(where: str | Path | None) -> URL:
    """`where` is a SQLite file or a URL; None is the file in the user's data folder."""
    text = str(where or default_path())
    if "://" not in text and not text.startswith(("postgres:", "postgresql:")):
        if "password=" not in text:
            return URL.create("sqlite", database=str(Path(text).expanduser().absolute()))
        text = ""  # PostgreSQL's other notation, which must not become a file's name.
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = URL.create("")
    kind = url.get_backend_name()
    if kind == "sqlite" and url.database not in (None, "", ":memory:"):
        return URL.create("sqlite", database=str(Path(str(url.database)).absolute()))
    if kind not in ("postgres", "postgresql"):
        cure = "Give a path, sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME"
        raise BadInput("this is not a SQLite file or a PostgreSQL database", cure, "--db")
    if "@" in f"{url.host}{url.database}":  # The rest of the password would be shown as these.
        raise BadInput("the URL has more than one @", "Write any in the password as %40", "--db")
    return url.set(drivername="postgresql+psycopg")


def file_of(url: URL) -> Path | None:
    return Path(str(url.database)) if url.get_backend_name() == "sqlite" else None


def shown(url: URL) -> str:
    """Return what to call it. A URL's query is left out too, since a password may be there."""
    bare = URL.create("postgresql", url.username, None, url.host, url.port, url.database)
    return printable(str(file_of(url) or bare))


def reader_of(url: URL) -> Engine:
    """It opens no transactions: each statement sees its own moment."""
    return sqlite.reader(url) if file_of(url) else postgres.reader(url)


def writer_of(reader: Engine) -> Engine:
    """Return the engine for transactions. It is disposed of with its reader."""
    writer = sqlite.writer(reader.url) if file_of(reader.url) else postgres.writer(reader.url)
    event.listen(reader, "engine_disposed", lambda _: writer.dispose())
    return writer


def open_database(where: str | Path | None) -> Engine:
    """Make it if it is new, bring it up to date, and give its reader."""
    url = locate(where)
    with explained(url):
        if path := file_of(url):
            path.parent.mkdir(parents=True, exist_ok=True)
            sqlite.make_private(path)
        engine = reader_of(url)
        try:
            upgrade.bring_up_to_date(writer_of(engine), path)
            if path:
                sqlite.keep_private(path)
        finally:
            engine.dispose()
    return engine


@contextmanager
def served_alone(where: str | Path | None) -> Iterator[None]:
    """Servers cannot hear each other through SQLite. The lock ends with its process."""
    url = locate(where)
    with ExitStack() as stack:
        if path := file_of(url):
            real = Path(os.path.realpath(path))
            with explained(url):
                try:
                    stack.enter_context(FileLock(f"{real}.lock", timeout=0, mode=0o600))
                except Timeout:
                    raise BadInput(
                        "another Pacenote server is using this database",
                        "Use that server, stop it, or name another file with --db. "
                        "Only PostgreSQL can be shared",
                    ) from None
        yield


@contextmanager
def as_it_is(where: str | Path | None) -> Iterator[tuple[Engine, str]]:
    """Give a database's reader and schema. Nothing changes, as an older server may be using it."""
    url = locate(where)
    with explained(url):
        if (path := file_of(url)) and not path.is_file():
            raise BadInput("there is no such database", "Give the --db that the server is given")
        engine = reader_of(url)
    try:
        with explained(url), engine.connect() as connection:
            if (schema := upgrade.schema_of(connection)) is None:
                raise BadInput("Pacenote keeps nothing here", "Give the server's --db")
        yield engine, schema
    finally:
        engine.dispose()


@contextmanager
def explained(url: URL, problem: str = "it cannot be opened as a database") -> Iterator[None]:
    with at(shown(url)):
        try:
            yield
        except (OSError, DBAPIError, sqlite3.Error) as error:
            if is_full(error):
                raise BadInput("the disk is full", "Make room, and try again") from None
            why = reason(error)
            for secret in filter(None, (url.password, *url.normalized_query.get("password", ()))):
                why = why.replace(secret, "***").replace(quote(secret), "***")
            cure = "Check that PostgreSQL is running, and the URL's user, password and database"
            cure = "Name another file with --db" if file_of(url) else cure
            raise BadInput(f"{problem} ({printable(why)})", cure) from None
