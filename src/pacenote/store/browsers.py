"""Which links each browser has opened. A browser is known by a hash of its cookie."""

from contextlib import suppress

from sqlalchemy import Engine, bindparam, delete, insert, literal, select
from sqlalchemy.exc import IntegrityError

from pacenote.store.schema import held

_LINKS = select(held.c.link).where(
    held.c.browser == bindparam("browser"), held.c.table_id == bindparam("table")
)


class Browsers:
    def __init__(self, reader: Engine, writer: Engine) -> None:
        self._reader, self._writer = reader, writer

    def remember(self, browser: str, table_id: str, link: str) -> None:
        with suppress(IntegrityError), self._writer.begin() as connection:
            connection.execute(insert(held).values(browser=browser, table_id=table_id, link=link))

    def forget(self, browser: str, table_id: str) -> None:
        with self._writer.begin() as connection:
            mine = held.c.browser == browser, held.c.table_id == table_id
            connection.execute(delete(held).where(*mine))

    def links(self, browser: str, table_id: str) -> set[str]:
        with self._reader.connect() as connection:
            return set(connection.scalars(_LINKS, {"browser": browser, "table": table_id}))

    def tables(self, browser: str) -> dict[str, set[str]]:
        """Each table's id, with the links held to it."""
        query = select(held.c.table_id, held.c.link).where(held.c.browser == browser)
        found: dict[str, set[str]] = {}
        with self._reader.connect() as connection:
            for table_id, link in connection.execute(query):
                found.setdefault(table_id, set()).add(link)
        return found

    def carry_over(self, table_id: str, rematch: str) -> None:
        """Whoever was at a table is at its rematch, which has the same links."""
        rows = select(held.c.browser, literal(rematch), held.c.link)
        rows = rows.where(held.c.table_id == table_id)
        with self._writer.begin() as connection:
            connection.execute(insert(held).from_select(["browser", "table_id", "link"], rows))
