"""Alerts about rounds. Each is queued in the transaction that causes it, and so goes once."""

from collections.abc import Sequence

from pacenote.clubs.access import new_id
from pacenote.hosting.alerts.typed import clean_zone
from pacenote.hosting.host import Host
from pacenote.kit.terms import DAY
from pacenote.store import owners
from pacenote.store.alerts import Message, Occasion
from pacenote.store.clubs.books import Books
from pacenote.store.clubs.rows import Driver, Member, Round


def remind_at(round_: Round) -> float:
    """Return when those who have not finished are reminded: a day before, unless it is short."""
    return round_.closes - min(DAY, (round_.closes - round_.opens) / 4)


def listen(host: Host, driver: Driver, secret: str, zone: str) -> None:
    """Have the address with this secret told of a driver's rounds, or with none, nobody."""
    with host.store.clubs.writing() as books:
        books.drivers.change({"alerts": secret, "zone": clean_zone(zone)}, id=driver.id)


def _listening(books: Books, members: Sequence[Member]) -> list[Driver]:
    ids = {member.driver_id for member in members}
    return books.drivers.all(books.drivers.c.alerts != "", id=ids)


def send(books: Books, round_: Round, kind: Occasion, members: Sequence[Member]) -> None:
    for driver in _listening(books, members):
        books.outbox.add(Message(new_id(), driver.alerts, kind, round_.id, round_.closes))


def follow_table(books: Books, table_id: str, field: Sequence[Member]) -> None:
    """Drivers who hear of rounds hear of their turns in a heat too."""
    seats = {member.driver_id: seat for seat, member in enumerate(field)}
    for driver in _listening(books, field):
        to = {"secret": driver.alerts, "zone": driver.zone}
        owners.subscribe(books.connection, driver.id, table_id, seats[driver.id], **to)
