"""Attempts in contests: their starts and their times."""

import hashlib

from sqlalchemy import Connection, func, insert, select, update

from pacenote.kit.contests import Attempt, Run
from pacenote.store.browsers import OWN
from pacenote.store.repository import Repository
from pacenote.store.schema import held, read_list, starts, tables, trials

_ATTEMPT = trials.c.contest, trials.c.study, trials.c.stage, trials.c.ghost
"""These are the columns that hold an `Attempt`, in the order of its fields."""


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def start_attempt(
    connection: Connection, table_id: str, driver: str, attempt: Attempt, at: str
) -> None:
    row = {"table_id": table_id, "contest": attempt.contest}
    terms = {"study": attempt.course_id, "stage": attempt.stage, "ghost": attempt.ghost}
    connection.execute(insert(trials).values(**row, **terms))
    connection.execute(insert(starts).values(**row, driver=_digest(driver.casefold()), at=at))


class AttemptStore(Repository):
    def of(self, table_id: str) -> Attempt | None:
        row = self._db.first(select(*_ATTEMPT).where(trials.c.table_id == table_id))
        return Attempt(*row) if row else None

    def note(self, table_id: str, **figures: float | None) -> None:
        self._db.write(update(trials).where(trials.c.table_id == table_id).values(figures))

    def started(self) -> dict[str, int]:
        """Count each contest's attempts, whether finished, abandoned or since deleted."""
        query = select(starts.c.contest, func.count()).group_by(starts.c.contest)
        return dict(self._db.rows(query))

    def under_way(self, browser: str) -> dict[str, str]:
        """Give the contest of each unfinished attempt that a browser drives, the latest first."""
        mine = select(held.c.table_id).where(OWN, held.c.link != "")
        query = select(trials.c.table_id, trials.c.contest).join(tables)
        query = query.where(~tables.c.finished, tables.c.id.in_(mine))
        return dict(self._db.rows(query.order_by(tables.c.updated.desc()), browser=browser))

    def runs(self, game: str, contest: str | None = None) -> list[Run]:
        """Return the attempts that are over, the earliest first."""
        by_driver = starts.c.contest, starts.c.driver
        counted = select(
            starts.c.table_id,
            func.row_number().over(partition_by=by_driver, order_by=starts.c.at).label("attempt"),
            func.count().over(partition_by=by_driver).label("attempts"),
        )
        tries = (counted.where(starts.c.contest == contest) if contest else counted).subquery()
        own = (trials.c[name] for name in Run.__struct_fields__ if name in trials.c)
        query = select(*own, trials.c.study.label("course_id"), tries.c.attempt, tries.c.attempts)
        query = query.add_columns(tables.c.drivers, tables.c.updated)
        query = query.join_from(trials, tables).join(tries, tries.c.table_id == tables.c.id)
        query = query.where(tables.c.game == game, tables.c.finished).order_by(tables.c.updated)
        runs = []
        for row in (each._asdict() for each in self._db.rows(query)):
            date, public_id = row.pop("updated")[:10], _digest(row["table_id"])
            if drivers := read_list(row.pop("drivers"), list[str]):
                runs.append(Run(driver=drivers[0], date=date, public_id=public_id, **row))
        return runs
