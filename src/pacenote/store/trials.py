"""Time trials, their best times, and the courses that they and pace notes are on."""

from contextlib import suppress

from msgspec import Struct
from sqlalchemy import Engine, insert, select, update
from sqlalchemy.exc import IntegrityError

from pacenote.store.schema import read_list, studies, tables, trials


class Trial(Struct, frozen=True):
    contest: str
    """The same for every run over one stage under the same options."""
    study: str
    stage: int
    """Of the study's course, from 1."""
    rules: str
    """How the options differ from the usual ones, in words."""
    ghost: str = ""
    """The run to race against, as its game writes it."""


class Run(Struct, frozen=True):
    """A time trial that is over."""

    table_id: str
    contest: str
    study: str
    stage: int
    rules: str
    course: str
    driver: str
    date: str
    seconds: float | None
    """None if it sets no time."""
    hinted: bool | None
    """None if the server stopped before it took the time."""
    luck: float | None


class Trials:
    def __init__(self, reader: Engine, writer: Engine) -> None:
        self._reader, self._writer = reader, writer

    def keep_study(self, study_id: str, opening: str) -> None:
        with suppress(IntegrityError), self._writer.begin() as connection:
            connection.execute(insert(studies).values(id=study_id, opening=opening))

    def study(self, study_id: str) -> str | None:
        if not study_id.isalnum():  # PostgreSQL refuses even to look for a NUL.
            return None
        query = select(studies.c.opening).where(studies.c.id == study_id)
        with self._reader.connect() as connection:
            opening: str | None = connection.scalar(query)
        return opening

    def of(self, table_id: str) -> Trial | None:
        query = select(*(trials.c[name] for name in Trial.__struct_fields__))
        with self._reader.connect() as connection:
            row = connection.execute(query.where(trials.c.table_id == table_id)).first()
        return Trial(*row) if row else None

    def note(self, table_id: str, **figures: float | None) -> None:
        with self._writer.begin() as connection:
            connection.execute(update(trials).where(trials.c.table_id == table_id).values(figures))

    def runs(self, game: str, contest: str | None = None) -> list[Run]:
        """The earliest first."""
        own = (trials.c[name] for name in Run.__struct_fields__ if name in trials.c)
        query = select(*own, tables.c.course, tables.c.drivers, tables.c.updated).join(tables)
        query = query.where(tables.c.game == game, tables.c.finished).order_by(tables.c.updated)
        if contest is not None:
            query = query.where(trials.c.contest == contest)
        with self._reader.connect() as connection:
            rows = [dict(row) for row in connection.execute(query).mappings()]
        return [
            Run(driver=drivers[0], date=row.pop("updated")[:10], **row)
            for row in rows
            if (drivers := read_list(row.pop("drivers"), list[str]))
        ]
