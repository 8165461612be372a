"""Who may read a club, take part in it, or organise it."""

import hashlib
import secrets

from pacenote.core.language import tr
from pacenote.kit.web.access import NotAllowed
from pacenote.store.clubs.books import Books
from pacenote.store.clubs.rows import Club, Driver, Member, Notice

DAILY = "daily"
"""The daily stage is a club of the server's own, with this id and no organiser."""


def new_id(driver: Driver | None = None, once: str = "") -> str:
    """A form that is sent twice has the same `once`, and so makes the same thing."""
    if driver and once:
        return hashlib.sha256(ascii((driver.secret, once)).encode()).hexdigest()[:24]
    return secrets.token_hex(12)


def need_driver(driver: Driver | None) -> Driver:
    if driver is None:
        raise NotAllowed(tr("that needs a driver"), tr("Open your driver's link, or make a driver"))
    return driver


def member_of(books: Books, club_id: str, driver: Driver | None) -> Member | None:
    return books.members.first(club_id=club_id, driver_id=driver.id, left=None) if driver else None


def as_reader(books: Books, club: Club, driver: Driver | None) -> Member | None:
    if (member := member_of(books, club.id, driver)) is None and not club.published:
        raise NotAllowed(
            tr("this club is private"), tr("Open its invitation, or your driver's link")
        )
    return member


def as_member(books: Books, club_id: str, driver: Driver | None) -> Member:
    if (member := member_of(books, club_id, driver)) is None:
        books.clubs.one(id=club_id)
        raise NotAllowed(tr("that is for the club's members"), tr("Open its invitation to join"))
    return member


def as_organiser(books: Books, club_id: str, driver: Driver | None) -> Member:
    """Return the organiser, with the club locked for the rest of the transaction."""
    books.lock(club_id)
    if not (member := as_member(books, club_id, driver)).organiser:
        raise NotAllowed(
            tr("only an organiser may do that"), tr("Ask one of the club's organisers")
        )
    return member


def tell(
    books: Books, now: float, by: Member, kind: str, about: Member | None = None, detail: str = ""
) -> None:
    """Put a notice on the club's page."""
    books.notices.add(Notice(new_id(), by.club_id, now, kind, by.id, (about or by).id, detail))
