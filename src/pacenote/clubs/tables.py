"""The tables at which rounds are raced: opening them, and ending those that are left unfinished."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache

import sqlalchemy as sa
from msgspec.structs import replace

from pacenote.core.match import Dice, Match, Seat
from pacenote.hosting import turns
from pacenote.hosting.announcements import WITHDRAWN, WITHDRAWN_FOR_A_BOT, announcement
from pacenote.hosting.host import Host
from pacenote.hosting.meta import InRound, TableMeta, new_link
from pacenote.hosting.table import NoSuchTable, Table, atomic
from pacenote.hosting.transcript import Transcript
from pacenote.store import owners
from pacenote.store.clubs.books import Books
from pacenote.store.clubs.rows import Drive, Member, Round

FINISHER = "club"
"""This bot drives on for whoever leaves a heat, or runs out of time in it."""


@lru_cache(maxsize=32)
def _replayed(record: str) -> Match:
    return Transcript(record).replay()


def grid_of(books: Books, round_id: str) -> Match:
    """Return a round's race before anybody is seated. It is shared, so it must not be played."""
    return _replayed(books.grids.one(round_id=round_id).record)


def seat_field(
    host: Host,
    books: Books,
    round_: Round,
    field: Sequence[Member],
    in_round: InRound,
    heat: int = 0,
    final: bool = False,
) -> str:
    """Open a table with fresh dice for these members, and return its id."""
    grid, now, terms = grid_of(books, round_.id), host.now(), round_.format.terms
    seats, day = [Seat(each.name) for each in field], datetime.fromtimestamp(now, UTC).date()
    version = grid.rules_version
    match = Match(grid.course, grid.options, seats, Dice.seeded(None), str(day), False, version)
    links = [new_link() for _ in field]
    meta = TableMeta("correspondence" if terms else "live", dict(enumerate(links)), terms=terms)
    if len(field) > 1 and not terms:
        meta = replace(meta, vacant=tuple(range(len(field))), round=in_round)
    else:
        turns.roll_on(match)
        meta = turns.after_change(match, replace(meta, round=in_round), 0, now)
    table_id = host.create(match, origin="round", meta=meta, within=books.connection)
    for seat, (member, link) in enumerate(zip(field, links, strict=True)):
        owners.hold(books.connection, member.driver_id, table_id, link)
        books.drives.add(
            Drive(round_.id, member.id, final, "table", now, member.team, table_id, seat, heat)
        )
    return table_id


@atomic
def close(table: Table, why: str) -> None:
    if not table.over:
        table.meta = replace(table.meta, closed=True)
        table.remark(why)


@atomic
def finish_with_bots(table: Table, seats: Iterable[int], why: str) -> None:
    meta = table.meta
    handed = dict.fromkeys(seats, FINISHER) | meta.stand_ins
    if not table.over and handed != meta.stand_ins:
        vacant = tuple(seat for seat in meta.vacant if seat not in handed)
        table.meta = replace(meta, stand_ins=handed, vacant=vacant, paused=False)
        table.remark(why)


def give_up(host: Host, drives: Iterable[Drive]) -> None:
    """End the solo attempts among these, and have a bot keep each heat going for the others."""
    for drive in drives:
        with suppress(NoSuchTable), host.table(drive.table_id or "none") as table:
            name = table.match.names[drive.seat]
            if len(table.match.seats) == 1:
                close(table, announcement(WITHDRAWN, name=name))
            else:
                finish_with_bots(table, [drive.seat], announcement(WITHDRAWN_FOR_A_BOT, name=name))


def delete_club(books: Books, club_id: str) -> None:
    rounds = sa.select(books.rounds.c.id).where(books.rounds.c.club_id == club_id)
    drives = books.drives.all(books.drives.c.round_id.in_(rounds), source="table")
    books.clubs.delete(id=club_id)
    owners.delete_tables(books.connection, {each.table_id or "" for each in drives})
