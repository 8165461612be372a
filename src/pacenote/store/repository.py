"""Running statements, for the classes that each read and write one kind of row."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from pacenote.store.database import writer_of


class Database:
    """`engine` reads, with each statement seeing its own moment. `writer` has transactions."""

    def __init__(self, engine: sa.Engine) -> None:
        self.engine, self.writer = engine, writer_of(engine)

    def rows(self, query: sa.Executable, **parameters: object) -> Sequence[Any]:
        with self.engine.connect() as connection:
            return connection.execute(query, parameters).all()

    def first(self, query: sa.Executable, **parameters: object) -> Any:
        """Return the first row, or None."""
        with self.engine.connect() as connection:
            return connection.execute(query, parameters).first()

    def scalar(self, query: sa.Executable, **parameters: object) -> Any:
        """Return the first value of the first row, or None."""
        with self.engine.connect() as connection:
            return connection.scalar(query, parameters)

    def write(self, *statements: sa.Executable) -> bool:
        """Run these in one transaction, and return whether the last of them met a row."""
        with self.writer.begin() as connection:
            return [connection.execute(each).rowcount for each in statements][-1] > 0


class Repository:
    def __init__(self, database: Database) -> None:
        self._db = database


def evict(
    keys: sa.Select[Any], used: sa.ColumnElement[Any], most: int, most_size: int
) -> sa.Delete:
    """Return what deletes the longest unused of these rows, until the rest are within limits.

    `keys` selects the primary key of a table that has a `size` column.
    """
    (key,) = keys.selected_columns
    ranked = keys.add_columns(
        sa.func.row_number().over(order_by=used.desc()).label("number"),
        sa.func.sum(key.table.c.size).over(order_by=used.desc()).label("size"),
    ).subquery()
    over = (ranked.c.number > most) | (ranked.c.size > most_size)
    return sa.delete(key.table).where(key.in_(sa.select(ranked.c[0]).where(over)))
