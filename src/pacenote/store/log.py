"""A table's log, which is only ever added to."""

from collections.abc import Iterator, Sequence
from typing import get_args

from msgspec import Struct
from sqlalchemy import Connection, insert, select

from pacenote.core.protocol import StandIn, Why
from pacenote.store.schema import log


class LoggedStep(Struct, frozen=True, gc=False):
    text: str
    """This is the step as a record writes it."""
    stand_in: StandIn | None = None


class TakeBack(Struct, frozen=True, gc=False):
    steps: int
    """This is the number of steps that it leaves."""


LogEntry = LoggedStep | TakeBack

_APPEND = insert(log)  # Building a statement costs more than running it.
_REASONS = (None, *get_args(Why))


def append_entries(
    connection: Connection, table_id: str, first: int, entries: Sequence[LogEntry]
) -> None:
    numbered = enumerate(entries, first)
    if rows := [_row(entry) | {"table_id": table_id, "number": n} for n, entry in numbered]:
        connection.execute(_APPEND, rows)


def _row(entry: LogEntry) -> dict[str, object]:
    row: dict[str, object] = dict.fromkeys(("step", "back_to", "stand_in_why", "stand_in_bot"))
    if isinstance(entry, TakeBack):
        return row | {"back_to": entry.steps}
    if stand_in := entry.stand_in:
        row |= {"stand_in_why": stand_in.why, "stand_in_bot": stand_in.bot}
    return row | {"step": entry.text}


def read_entries(connection: Connection, table_id: str, first: int) -> Iterator[LogEntry]:
    """Yield the entries from `first` on. A damaged one is an empty step, which no game can play."""
    query = select(log.c.number, log.c.step, log.c.back_to, log.c.stand_in_why, log.c.stand_in_bot)
    query = query.where(log.c.table_id == table_id, log.c.number >= first).order_by(log.c.number)
    for due, (number, text, steps, why, bot) in enumerate(connection.execute(query), first):
        if number != due or why not in _REASONS or (text is None and steps is None):
            yield LoggedStep("")
        else:
            yield TakeBack(steps) if text is None else LoggedStep(text, why and StandIn(why, bot))
