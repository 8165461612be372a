"""The tables that a browser knows, as the front page lists them."""

from datetime import datetime

from msgspec import Struct

from pacenote.core.language import tr, tr_n
from pacenote.core.wording import listed
from pacenote.hosting.bulletins import moment
from pacenote.hosting.meta import TableMeta
from pacenote.kit.registry import all_games
from pacenote.kit.web.access import Access
from pacenote.store.store import Listing
from pacenote.web.visitor import Visitor


class MyTable(Struct, frozen=True):
    listing: Listing
    title: str
    """This is its game's. It is empty if that is missing, and the table waits for it."""
    my_turn: bool
    status: str
    role: str
    waiting_for: str
    due: datetime | None
    deletes: bool
    forgets: bool
    loses_link: bool
    has_links: bool


def my_tables(visitor: Visitor) -> list[MyTable]:
    """Return first those where it is my turn, and otherwise the latest played."""
    titles = {game.name: game.title for game in all_games()}
    found = (
        _mine(listing, meta, access, visitor.is_operator, titles.get(listing.game, ""))
        for listing, meta, access in visitor.tables()
        # A round's races are many, and its own page keeps them.
        if not (meta.round and (listing.finished or meta.closed or not access.seats))
    )
    return sorted(found, key=lambda mine: not mine.my_turn)


def _mine(listing: Listing, meta: TableMeta, access: Access, operator: bool, title: str) -> MyTable:
    status: str = meta.status(listing.finished)
    if not title:
        status = "waiting"
    elif listing.origin == "uploaded" and not listing.finished:
        status = "unfinished"
    elif meta.holiday:
        status = "on holiday"
    awaited = listing.awaited if status == "racing" and meta.at_a_distance else ()
    names = dict(enumerate(listing.drivers))
    roles = [names.get(seat, tr("a seat")) for seat in access.seats]
    roles += [tr("the host")] if access.host else [tr("the referee")] * access.referee
    unseated = tr("You are invited") if access.invited and meta.vacant else tr("You are watching")
    role = tr("You are {who}", who=listed(roles)) if roles else unseated
    others = [names[seat] for seat in awaited if seat in names]
    return MyTable(
        listing=listing,
        title=title,
        my_turn=any(seat in access.seats for seat in awaited),
        status=status,
        role="" if access.every_seat else role,
        waiting_for=listed(others)
        if len(others) < 4
        else tr_n("{n} person", "{n} people", len(others)),
        due=moment(meta.clock.due) if awaited and meta.clock.due else None,
        deletes=access.host,
        # The operator is shown every table for one screen, whatever they forget.
        forgets=(meta.at_a_distance or not operator) and not meta.round,
        loses_link=access.takes_part,
        has_links=bool(meta.links),
    )
