"""When no server was running, as the heartbeat that all their processes share tells it."""

from collections.abc import Sequence

from sqlalchemy import insert, select, update

from pacenote.store.repository import Repository
from pacenote.store.schema import heartbeat, outages, tables


class Uptime(Repository):
    def beat(self, now: float, longest_gap: float) -> None:
        """A longer gap is recorded once, and every table that waits for a time is woken."""
        with self._db.writer.begin() as connection:
            last = connection.scalar(select(heartbeat.c.at).with_for_update())
            if last is not None and last >= now:
                return
            connection.execute(update(heartbeat).values(at=now))
            if last is not None and now - last > longest_gap:
                connection.execute(insert(outages).values(began=last, ended=now))
                connection.execute(update(tables).where(tables.c.wake > now).values(wake=now))

    def outages(self, since: float) -> Sequence[tuple[float, float]]:
        """Return the start and the end of each one that ended after `since`, in order."""
        query = select(outages.c.began, outages.c.ended).where(outages.c.ended > since)
        return self._db.rows(query.order_by(outages.c.ended))
