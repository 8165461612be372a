"""Emails about rounds. Each is queued in the transaction that causes it, and so goes once."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from pacenote.clubs.access import new_id
from pacenote.hosting.alerts.typed import for_mail
from pacenote.kit.terms import DAY, zone_words
from pacenote.store import owners
from pacenote.store.alerts import Message
from pacenote.store.clubs.books import Books
from pacenote.store.clubs.rows import Driver, Member, Round

_WORDS = {
    "opens": ("{round} is open", "{round} is open at {club}. It closes on {closes}."),
    "closes": ("{round} closes soon", "You have yet to finish {round}, which closes on {closes}."),
    "final": (
        "You are in the final of {round}",
        "The final of {round} is drawn. It closes on {closes}.",
    ),
}


def remind_at(round_: Round) -> float:
    """Return when those who have not finished are reminded: a day before, unless it is short."""
    return round_.closes - min(DAY, (round_.closes - round_.opens) / 4)


def _listening(books: Books, members: Sequence[Member]) -> list[Driver]:
    ids = {member.driver_id for member in members}
    return books.drivers.all(books.drivers.c.alerts != "", id=ids)


def send(books: Books, round_: Round, kind: str, members: Sequence[Member]) -> None:
    names = {
        "round": for_mail(round_.name),
        "club": for_mail(books.clubs.one(id=round_.club_id).name),
    }
    for driver in _listening(books, members):
        due = datetime.fromtimestamp(round_.closes, ZoneInfo(driver.zone))
        closes = f"{due:%A} {due.day} {due:%B} at {due:%H:%M}, {zone_words(driver.zone)}"
        subject, text = (words.format(closes=closes, **names) for words in _WORDS[kind])
        path = f"/rounds/{round_.id}"
        books.outbox.add(Message(new_id(), driver.alerts, subject, text, path, round_.closes))


def follow_table(books: Books, table_id: str, field: Sequence[Member]) -> None:
    """Drivers who hear of rounds hear of their turns in a heat too."""
    seats = {member.driver_id: seat for seat, member in enumerate(field)}
    for driver in _listening(books, field):
        to = {"secret": driver.alerts, "zone": driver.zone}
        owners.subscribe(books.connection, driver.id, table_id, seats[driver.id], **to)
