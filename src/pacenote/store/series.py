"""A table and its rematches are a series. They share links, and what is done with those."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, func, insert, select, update

from pacenote.store.schema import remarks, tables

_T = tables.c


def series_of(table_id: str) -> ColumnElement[str]:
    own = tables.alias()
    return select(own.c.series).where(own.c.id == table_id).scalar_subquery()


def ids_in_series(table_id: str) -> Select[Any]:
    """Select the ids of a table's series, its own among them."""
    return select(_T.id).where(_T.series == series_of(table_id))


def has_link(secret: str) -> ColumnElement[bool]:
    return _T.sitting.contains(secret, autoescape=True)


def lock_series(connection: Connection, table_id: str) -> None:
    """Lock it in one order, so that two transactions take turns and never deadlock."""
    connection.execute(ids_in_series(table_id).order_by(_T.id).with_for_update()).all()


def replace_links(
    connection: Connection,
    table_id: str,
    replaced: Mapping[str, str],
    notices: Sequence[Mapping[str, Any]],
) -> list[str]:
    """Replace them at the series' other tables, tell each as the first was, and give their ids."""
    changed: set[str] = set()
    for old, new in replaced.items():
        query = update(tables).where(_T.series == series_of(table_id), has_link(old))
        # Waking a table is what tells those who listen to it in this process.
        query = query.values(
            sitting=func.replace(_T.sitting, old, new), revision=_T.revision + 1, wake=0
        )
        changed.update(connection.scalars(query.returning(_T.id)))
    for other in changed:
        after = select(func.coalesce(func.max(remarks.c.number) + 1, 0))
        said = connection.execute(after.where(remarks.c.table_id == other)).scalar_one()
        for number, notice in enumerate(notices, said):
            connection.execute(insert(remarks), {**notice, "table_id": other, "number": number})
    return sorted(changed)
