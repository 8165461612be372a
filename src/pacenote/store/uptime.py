"""When no server was running, as the heartbeat that all their processes share tells it."""

from msgspec import Struct
from sqlalchemy import insert, select, update

from pacenote.store.schema import heartbeat, outages, tables
from pacenote.store.store import Store


class Outage(Struct, frozen=True):
    start: float
    end: float


class Uptime:
    def __init__(self, store: Store) -> None:
        self._reader, self._writer = store.engine, store.writer

    def beat(self, now: float, longest_gap: float) -> None:
        """A longer gap is recorded once, and every table that waits for a time is woken."""
        with self._writer.begin() as connection:
            last = connection.scalar(select(heartbeat.c.at).with_for_update())
            if last is not None and last >= now:
                return
            connection.execute(update(heartbeat).values(at=now))
            if last is not None and now - last > longest_gap:
                connection.execute(insert(outages).values(began=last, ended=now))
                connection.execute(update(tables).where(tables.c.wake > now).values(wake=now))

    def outages(self, since: float) -> list[Outage]:
        query = select(outages.c.began, outages.c.ended).where(outages.c.ended > since)
        with self._reader.connect() as connection:
            return [Outage(*row) for row in connection.execute(query.order_by(outages.c.ended))]
