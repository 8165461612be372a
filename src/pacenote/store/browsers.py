"""Which links each browser has opened. A browser is known by a hash of its cookie."""

from sqlalchemy import Connection, bindparam, delete, exists, insert, literal, select, true

from pacenote.store.repository import Repository
from pacenote.store.schema import held, tables
from pacenote.store.series import ids_in_series, lock_series

_LINKS = select(held.c.link).where(
    held.c.browser == bindparam("browser"), held.c.table_id == bindparam("table")
)


class Browsers(Repository):
    def remember(self, browser: str, table_id: str, link: str) -> None:
        """A link is held throughout the table's series. A watcher only lists the one table."""
        same = held.c.browser == browser, held.c.table_id == tables.c.id, held.c.link == link
        rows = ids_in_series(table_id).add_columns(literal(browser), literal(link))
        rows = rows.where(~exists().where(*same), true() if link else tables.c.id == table_id)
        with self._db.writer.begin() as connection:
            lock_series(connection, table_id)
            connection.execute(insert(held).from_select(["table_id", "browser", "link"], rows))

    def forget(self, browser: str, table_id: str) -> None:
        self._db.write(delete(held).where(held.c.browser == browser, held.c.table_id == table_id))

    def links(self, browser: str, table_id: str) -> set[str]:
        return {row.link for row in self._db.rows(_LINKS, browser=browser, table=table_id)}

    def tables(self, browser: str) -> dict[str, set[str]]:
        """Return each table's id, with the links held to it."""
        query = select(held.c.table_id, held.c.link).where(held.c.browser == browser)
        found: dict[str, set[str]] = {}
        for table_id, link in self._db.rows(query):
            found.setdefault(table_id, set()).add(link)
        return found

    def carry_over(self, connection: Connection, table_id: str, rematch: str) -> None:
        """Whoever was at a table is at its rematch, which has the same links."""
        rows = select(held.c.browser, literal(rematch), held.c.link)
        rows = rows.where(held.c.table_id == table_id)
        connection.execute(insert(held).from_select(["browser", "table_id", "link"], rows))
