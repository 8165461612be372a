"""Time trials: their starts and their best times."""

import hashlib

from msgspec import Struct, structs
from sqlalchemy import Connection, Engine, func, insert, select, update

from pacenote.store.schema import held, read_list, starts, tables, trials


class Trial(Struct, frozen=True):
    contest: str
    """The same for every run over one stage under the same rules and options."""
    study: str
    stage: int
    """Of the study's course, from 1."""
    ghost: str = ""
    """The run to race against, as its game writes it."""


class Run(Struct, frozen=True):
    """A time trial that is over."""

    table_id: str
    contest: str
    study: str
    stage: int
    driver: str
    date: str
    seconds: float | None
    """None if it sets no time."""
    hinted: bool | None
    """None if the server stopped before it took the time."""
    luck: float | None
    attempt: int
    """From 1, among the `attempts` that were started in this contest under its driver's name."""
    attempts: int


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def public_id(run: Run) -> str:
    """Name a run without giving its table away."""
    return _digest(run.table_id)


def start_run(connection: Connection, table_id: str, driver: str, trial: Trial, at: str) -> None:
    connection.execute(insert(trials).values(table_id=table_id, **structs.asdict(trial)))
    row = {"table_id": table_id, "contest": trial.contest, "driver": _digest(driver.casefold())}
    connection.execute(insert(starts).values(at=at, **row))


class Trials:
    def __init__(self, reader: Engine, writer: Engine) -> None:
        self._reader, self._writer = reader, writer

    def of(self, table_id: str) -> Trial | None:
        query = select(*(trials.c[name] for name in Trial.__struct_fields__))
        with self._reader.connect() as connection:
            row = connection.execute(query.where(trials.c.table_id == table_id)).first()
        return Trial(*row) if row else None

    def note(self, table_id: str, **figures: float | None) -> None:
        with self._writer.begin() as connection:
            connection.execute(update(trials).where(trials.c.table_id == table_id).values(figures))

    def started(self) -> dict[str, int]:
        """Count each contest's runs, whether finished, abandoned or since deleted."""
        query = select(starts.c.contest, func.count()).group_by(starts.c.contest)
        with self._reader.connect() as connection:
            return dict(connection.execute(query).all())

    def under_way(self, browser: str) -> dict[str, str]:
        """Give the contest of each unfinished run that a browser drives, the latest first."""
        mine = select(held.c.table_id).where(held.c.browser == browser, held.c.link != "")
        query = select(trials.c.table_id, trials.c.contest).join(tables)
        query = query.where(~tables.c.finished, tables.c.id.in_(mine))
        with self._reader.connect() as connection:
            return dict(connection.execute(query.order_by(tables.c.updated.desc())).all())

    def runs(self, game: str, contest: str | None = None) -> list[Run]:
        """The earliest first."""
        by_driver = starts.c.contest, starts.c.driver
        counted = select(
            starts.c.table_id,
            func.row_number().over(partition_by=by_driver, order_by=starts.c.at).label("attempt"),
            func.count().over(partition_by=by_driver).label("attempts"),
        )
        tries = (counted.where(starts.c.contest == contest) if contest else counted).subquery()
        own = (trials.c[name] for name in Run.__struct_fields__ if name in trials.c)
        query = select(*own, tables.c.drivers, tables.c.updated, tries.c.attempt, tries.c.attempts)
        query = query.join_from(trials, tables).join(tries, tries.c.table_id == tables.c.id)
        query = query.where(tables.c.game == game, tables.c.finished).order_by(tables.c.updated)
        with self._reader.connect() as connection:
            rows = [dict(row) for row in connection.execute(query).mappings()]
        return [
            Run(driver=drivers[0], date=row.pop("updated")[:10], **row)
            for row in rows
            if (drivers := read_list(row.pop("drivers"), list[str]))
        ]
