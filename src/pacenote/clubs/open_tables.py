"""Ordinary tables that are listed in a club, so that a member joins with no invitation."""

from pacenote.clubs.access import as_member
from pacenote.core.errors import BadInput
from pacenote.core.language import tr
from pacenote.hosting.host import Host
from pacenote.hosting.meta import INVITATION, TableMeta, read_meta
from pacenote.store.clubs.rows import Driver, OpenTable
from pacenote.store.store import Listing


def has_room(meta: TableMeta) -> bool:
    return INVITATION in meta.links and not meta.closed and bool({*meta.vacant} - {*meta.links})


def listed(host: Host, club_id: str, driver: Driver | None) -> list[tuple[Listing, TableMeta]]:
    with host.store.clubs.reading() as books:
        as_member(books, club_id, driver)
        ids = [each.table_id for each in books.open_tables.all(club_id=club_id)]
    found = ((listing, read_meta(listing.meta)) for listing in host.store.listings(ids))
    return [(listing, meta) for listing, meta in found if has_room(meta)]


def offer(host: Host, club_id: str, driver: Driver | None, table_id: str, on: bool = True) -> None:
    """List a table, or take it off. The caller has checked that its host asks."""
    with host.store.clubs.writing() as books:
        books.lock(club_id)
        as_member(books, club_id, driver)
        books.open_tables.delete(club_id=club_id, table_id=table_id)
        if on:
            books.open_tables.add(OpenTable(table_id, club_id))


def invitation(host: Host, club_id: str, driver: Driver | None, table_id: str) -> str:
    for listing, meta in listed(host, club_id, driver):
        if listing.id == table_id:
            return meta.links[INVITATION]
    raise BadInput(
        tr("that table is full, or no longer listed"), tr("Choose another, or open your own")
    )
