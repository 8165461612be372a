"""What is peculiar to PostgreSQL: several processes share it, and tell each other of changes."""

import logging
import secrets
from collections.abc import Callable, Iterable
from threading import Event, Thread
from typing import Any

from sqlalchemy import URL, Connection, Engine, bindparam, create_engine, func, select
from sqlalchemy.exc import ArgumentError

from pacenote.core.errors import BadInput

logger = logging.getLogger(__name__)

CONNECTIONS = 6
"""There are so many for reading, and as many again for writing."""

# Without these, a database whose machine has vanished is waited for for hours.
_UNLESS_THE_URL_SAYS = {
    "application_name": "pacenote",
    "client_encoding": "utf8",
    "connect_timeout": "5",
    "keepalives_idle": "15",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "30000",
}
_MIGRATING = int.from_bytes(b"pacenote")
_CHANNEL = "pacenote"
_NOTIFY = select(func.pg_notify(_CHANNEL, bindparam("news")))
_LOOK_SECONDS = 0.2
_RETRY_SECONDS = 1.0


def reader(url: URL) -> Engine:
    return _engine(url, "AUTOCOMMIT")


def writer(url: URL) -> Engine:
    return _engine(url, "READ COMMITTED")


def _engine(url: URL, isolation: str) -> Engine:
    try:
        return create_engine(
            url,
            connect_args={k: v for k, v in _UNLESS_THE_URL_SAYS.items() if k not in url.query},
            isolation_level=isolation,
            hide_parameters=True,
            pool_size=CONNECTIONS,
            max_overflow=0,
            pool_pre_ping=True,  # So that no request fails for a restart that is over.
        )
    except ArgumentError:
        raise BadInput("its hosts or ports cannot be read", "Check the URL's query") from None
    except ImportError:
        cure = "Install Pacenote with its extra: pip install '.[postgres]' in your clone"
        raise BadInput("PostgreSQL's driver, psycopg, is not installed", cure) from None


def prepare_to_migrate(connection: Connection) -> None:
    """Of processes that start together, one migrates while the others wait here."""
    if (encoding := connection.exec_driver_sql("SHOW server_encoding").scalar()) != "UTF8":
        cure = "Make one with: createdb --encoding=UTF8 --template=template0"
        raise BadInput(f"its encoding, {encoding}, cannot hold every name", cure)
    connection.execute(select(func.pg_advisory_xact_lock(_MIGRATING)))


class ChangeListener:
    """By this, the processes that share a database hear of each other's changes."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._me = secrets.token_hex(8)
        self._stopping = Event()
        self._thread: Thread | None = None

    def tell(self, connection: Connection, table_id: str) -> None:
        """Call it inside the change's transaction, so that it is heard only if it is stored."""
        connection.execute(_NOTIFY, {"news": f"{self._me} {table_id}"})

    def listen(self, heard_of: Callable[[str], None], watched: Callable[[], Iterable[str]]) -> None:
        """After any gap in listening, every table that is `watched` counts as heard of."""
        if self._thread is None:
            self._thread = Thread(None, self._run, "listener", (heard_of, watched), daemon=True)
            self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        if self._thread:
            self._thread.join(_RETRY_SECONDS)

    def _run(self, heard_of: Callable[[str], None], watched: Callable[[], Iterable[str]]) -> None:
        lost = False
        while not self._stopping.wait(_RETRY_SECONDS if lost else 0):
            try:
                with self._connect() as connection:
                    connection.execute(f"LISTEN {_CHANNEL}")
                    for table_id in watched():
                        heard_of(table_id)
                    if lost:
                        logger.warning("The database is back.")
                    lost = False
                    self._pass_on(connection, heard_of)
            except Exception as error:
                if not lost:
                    why = str(getattr(error, "orig", error)).partition("\n")[0]
                    logger.warning("The database cannot be heard (%s). Trying again.", why)
                lost = True

    def _connect(self) -> Any:
        """Return a connection like the pool's, but its own."""
        import psycopg

        given: dict[str, Any] = dict(self._engine.dialect.create_connect_args(self._engine.url)[1])
        settings: dict[str, Any] = _UNLESS_THE_URL_SAYS | given
        return psycopg.connect(autocommit=True, **settings)

    def _pass_on(self, connection: Any, heard_of: Callable[[str], None]) -> None:
        while not self._stopping.is_set():
            for notice in connection.notifies(timeout=_LOOK_SECONDS):
                sender, _, table_id = notice.payload.partition(" ")
                if sender != self._me:
                    heard_of(table_id)
