"""A driver is a name, a colour and a secret link, which holds a person's things on any device."""

import secrets
from collections.abc import Collection
from contextlib import suppress

from msgspec import DecodeError

from pacenote.clubs import reminders
from pacenote.clubs.access import DAILY, new_id, tell
from pacenote.core.errors import BadInput, at, nearest
from pacenote.core.language import tr, tr_as, tr_later
from pacenote.core.names import distinct_name
from pacenote.hosting.alerts.signing_up import request_for
from pacenote.hosting.alerts.typed import clean_address
from pacenote.hosting.host import Host
from pacenote.hosting.meta import INVITATION, new_link, read_meta
from pacenote.store import owners
from pacenote.store.clubs.books import Books
from pacenote.store.clubs.rows import Driver, SignIn

COLOURS = (
    tr_later("red"),
    tr_later("blue"),
    tr_later("yellow"),
    tr_later("green"),
    tr_later("purple"),
    tr_later("orange"),
    tr_later("black"),
    tr_later("pink"),
)
"""They are in the order of the seats' colours."""
SECRET_LENGTH = 32
"""A table's links are shorter, so the length says which kind a program has sent."""


def _new_secret() -> str:
    return secrets.token_urlsafe(SECRET_LENGTH * 3 // 4)


def link_to(site: str, secret: str) -> str:
    return f"{site}/driver/join#{secret}"


def _colour(name: str) -> int:
    if name and name not in COLOURS:
        raise BadInput(
            tr("there is no such colour"), nearest(name, COLOURS), tr_as("field", "colour")
        )
    return COLOURS.index(name) if name else secrets.randbelow(len(COLOURS))


def add(books: Books, now: float, name: str, colour: str = "") -> Driver:
    with at(tr_as("field", "name")):
        name = distinct_name(name, ())
    books.drivers.add(driver := Driver(new_id(), name, _colour(colour), _new_secret(), now))
    return driver


def create(
    host: Host, name: str, colour: str = "", browser: str = "", take: bool = False
) -> Driver:
    """Make a driver. A `browser` is signed in as it, and may `take` its tables and drafts along."""
    with host.store.clubs.writing() as books:
        if browser and (made := books.driver_at(browser)):  # The form was sent twice.
            return made
        driver = add(books, host.now(), name, colour)
        if browser:
            books.sign_ins.add(SignIn(browser, driver.id))
        if browser and take:
            owners.hand_over(books.connection, browser, driver.id)
    return driver


def by_secret(host: Host, secret: str) -> Driver | None:
    if len(secret) != SECRET_LENGTH or not (secret.isascii() and secret.isprintable()):
        return None
    with host.store.clubs.reading() as books:
        return books.drivers.first(secret=secret)


def sign_in(host: Host, browser: str, driver: Driver | None) -> None:
    """With no driver, the browser is signed out."""
    with host.store.clubs.writing() as books:
        books.sign_ins.delete(browser=browser)
        if driver and books.drivers.first(id=driver.id, secret=driver.secret):
            books.sign_ins.add(SignIn(browser, driver.id))


def take_in(host: Host, browser: str, driver: Driver) -> None:
    with host.store.clubs.writing() as books:
        owners.hand_over(books.connection, browser, driver.id)


def edit(host: Host, driver: Driver, name: str, colour: str) -> None:
    """A new name holds in every club where the driver went by the old one, and each is told."""
    with host.store.clubs.writing() as books, at(tr_as("field", "name")):
        name, number = distinct_name(name, ()), _colour(colour)
        books.drivers.change({"name": name, "colour": number}, id=driver.id)
        places = books.members.all(driver_id=driver.id, left=None)
        books.lock(*(member.club_id for member in places))
        books.members.change({"colour": number}, driver_id=driver.id)
        for member in places if name != driver.name else ():
            if member.name == driver.name or member.club_id == DAILY:
                others = books.members.all(books.members.c.id != member.id, club_id=member.club_id)
                taken = [other.name for other in others]
                own = (
                    numbered(name, taken) if member.club_id == DAILY else distinct_name(name, taken)
                )
                books.members.change({"name": own}, id=member.id)
                tell(books, host.now(), member, "renamed", detail=member.name)


def numbered(name: str, taken: Collection[str]) -> str:
    """Return the name, with a number after it if it could be mistaken for one that is taken."""
    candidate, number = name, 1
    while True:
        with suppress(BadInput):
            return distinct_name(candidate, taken)
        number += 1
        candidate = f"{name[:52]} ({number})"


def replace_link(host: Host, driver_id: str, browser: str) -> None:
    """Reissue a driver's link, with only this browser left signed in."""
    with host.store.clubs.writing() as books:
        reissue(books, driver_id)
        books.sign_ins.add(SignIn(browser, driver_id))


def reissue(books: Books, driver_id: str) -> str:
    """Return a new secret, and end all that the old one may have given away."""
    books.drivers.change({"secret": (secret := _new_secret()), "alerts": ""}, id=driver_id)
    for member in books.members.all(driver_id=driver_id):
        books.members.change({"feed": new_link()}, id=member.id)
    books.sign_ins.delete(driver_id=driver_id)
    pass_links(books, driver_id, driver_id)
    return secret


def pass_links(books: Books, owner: str, heir: str, only: Collection[str] | None = None) -> None:
    """Renew an owner's links at all their tables, or `only` these, and give them to the heir."""
    renewed = {}
    for table_id, link, meta in owners.holdings(books.connection, owner):
        with suppress(DecodeError):
            own = {secret for whose, secret in read_meta(meta).links.items() if whose != INVITATION}
            if link in own and (only is None or table_id in only):
                renewed[link] = new_link()
    owners.relink(books.connection, owner, heir, renewed)


def ask_for_alerts(host: Host, driver: Driver, address: str, zone: str) -> None:
    """Have an address told of rounds, once it is confirmed. With none, emails stop."""
    alerts, secret = host.store.alerts, ""
    if address.strip():
        secret = request_for(alerts, clean_address(address), driver.id, driver.id).secret
    elif (present := alerts.address(driver.alerts)) and present.kind == "push":
        return  # The form for an email was empty already.
    reminders.listen(host, driver, secret, zone)
