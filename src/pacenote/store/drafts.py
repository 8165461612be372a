"""The course editors' drafts, each kept for the browser that made it."""

from contextlib import suppress

import sqlalchemy as sa
from msgspec import Struct
from sqlalchemy.exc import IntegrityError

from pacenote.core.errors import BadInput
from pacenote.kit.terms import DAY
from pacenote.store.repository import Repository
from pacenote.store.schema import drafts

BROWSER_DRAFTS = 200
BROWSER_BYTES = 10 * 2**20
SERVER_DRAFTS = 50_000
SERVER_BYTES = 500 * 2**20
KEPT_DAYS = 400
"""They count from a browser's last visit to an editor. Its cookie lasts as long."""


class Listed(Struct, frozen=True):
    id: str
    name: str
    changed: int
    """It is in milliseconds since 1970, by the browser's clock."""


class Drafts(Repository):
    """Past a limit a draft is refused: no other is ever dropped to make room for it."""

    def visit(self, browser: str, now: float) -> None:
        """Renew this browser's drafts, and delete those whose browsers have stayed away."""
        due = drafts.c.browser == browser, drafts.c.visited < now - DAY
        lapsed = sa.delete(drafts).where(drafts.c.visited < now - KEPT_DAYS * DAY)
        self._db.write(sa.update(drafts).where(*due).values(visited=now), lapsed)

    def listed(self, browser: str, game: str) -> list[Listed]:
        query = sa.select(drafts.c.id, drafts.c.name, drafts.c.changed)
        query = query.where(drafts.c.browser == browser, drafts.c.game == game)
        return [Listed(*row) for row in self._db.rows(query)]

    def read(self, browser: str, game: str, draft_id: str) -> tuple[Listed, bytes] | None:
        row = self._db.first(sa.select(drafts).where(_one(browser, game, draft_id)))
        return (Listed(row.id, row.name, row.changed), row.text) if row else None

    def keep(self, browser: str, game: str, draft: Listed, text: bytes, now: float) -> None:
        """A request that a later one has overtaken changes nothing."""
        this = _one(browser, game, draft.id)
        row = {"name": draft.name, "changed": draft.changed, "size": len(text), "visited": now}
        with suppress(IntegrityError), self._db.writer.begin() as connection:
            old = connection.execute(sa.select(drafts.c.changed, drafts.c.size).where(this)).first()
            if old and old.changed > draft.changed:
                return
            if not old or len(text) > old.size:
                _check_room(connection, browser, not old, len(text) - (old.size if old else 0))
            if old:
                later = sa.update(drafts).where(this, drafts.c.changed <= draft.changed)
                connection.execute(later.values(text=text, **row))
            else:
                whose = {"browser": browser, "game": game, "id": draft.id}
                connection.execute(sa.insert(drafts).values(text=text, **whose, **row))

    def delete(self, browser: str, game: str, draft_id: str) -> None:
        self._db.write(sa.delete(drafts).where(_one(browser, game, draft_id)))


def _one(browser: str, game: str, draft_id: str) -> sa.ColumnElement[bool]:
    return sa.and_(drafts.c.browser == browser, drafts.c.game == game, drafts.c.id == draft_id)


def _check_room(connection: sa.Connection, browser: str, more: int, more_bytes: int) -> None:
    held = sa.select(sa.func.count(), sa.func.coalesce(sa.func.sum(drafts.c.size), 0))
    count, size = connection.execute(held.where(drafts.c.browser == browser)).one()
    if count + more > BROWSER_DRAFTS or size + more_bytes > BROWSER_BYTES:
        most = f"{BROWSER_DRAFTS} drafts, or {BROWSER_BYTES // 2**20} MB"
        raise BadInput(f"the server keeps {most}, for one browser", "Delete some old drafts")
    count, size = connection.execute(held).one()
    if count + more > SERVER_DRAFTS or size + more_bytes > SERVER_BYTES:
        raise BadInput("the server has no room for more drafts", "Save this one as a file")
