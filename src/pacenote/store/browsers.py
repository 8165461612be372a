"""Which links each browser has opened.

A browser is known by a hash of its cookie. One that has a driver keeps links under the driver's id.
"""

from sqlalchemy import Connection, bindparam, delete, exists, insert, literal, or_, select, true

from pacenote.store.clubs.schema import drivers, sign_ins
from pacenote.store.repository import Repository
from pacenote.store.schema import held, tables
from pacenote.store.series import ids_in_series, lock_series

_DRIVER = select(sign_ins.c.driver_id).where(sign_ins.c.browser == bindparam("browser"))
OWN = held.c.browser.in_([bindparam("browser"), _DRIVER.scalar_subquery()])
"""It picks what the parameter `browser` holds, by itself or through its driver."""

_AT_A_TABLE = select(held.c.link).where(held.c.table_id == bindparam("table"))
_LINKS = _AT_A_TABLE.where(OWN)
_DRIVERS = (
    held.c.browser == select(drivers.c.id).filter_by(secret=bindparam("secret")).scalar_subquery()
)
_DRIVERS_LINKS = _AT_A_TABLE.where(_DRIVERS)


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
        with self._db.writer.begin() as connection:
            query = delete(held).where(OWN, held.c.table_id == table_id)
            connection.execute(query, {"browser": browser})

    def links(self, browser: str, table_id: str) -> set[str]:
        return {row.link for row in self._db.rows(_LINKS, browser=browser, table=table_id)}

    def links_of_driver(self, secret: str, table_id: str) -> set[str]:
        return {row.link for row in self._db.rows(_DRIVERS_LINKS, secret=secret, table=table_id)}

    def tables(self, browser: str) -> dict[str, set[str]]:
        """Return each table's id, with the links held to it."""
        query = select(held.c.table_id, held.c.link).where(OWN)
        found: dict[str, set[str]] = {}
        for table_id, link in self._db.rows(query, browser=browser):
            found.setdefault(table_id, set()).add(link)
        return found

    def without_hints(self, game: str, browser: str, bearer: str | None) -> list[str]:
        """Return a game's unfinished tables without hints that a browser or a secret has opened."""
        if bearer is None:
            own = or_(tables.c.id.in_(select(held.c.table_id).where(OWN)))
        else:
            own = or_(
                tables.c.id.in_(select(held.c.table_id).where(_DRIVERS)),
                tables.c.sitting.contains(f'"{bearer}"', autoescape=True),
            )
        query = select(tables.c.id).filter_by(game=game, hints=False, finished=False).where(own)
        return [row.id for row in self._db.rows(query, browser=browser, secret=bearer)]

    def carry_over(self, connection: Connection, table_id: str, rematch: str) -> None:
        """Whoever was at a table is at its rematch, which has the same links."""
        rows = select(held.c.browser, literal(rematch), held.c.link)
        rows = rows.where(held.c.table_id == table_id)
        connection.execute(insert(held).from_select(["browser", "table_id", "link"], rows))
