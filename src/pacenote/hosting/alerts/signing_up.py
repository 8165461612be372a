"""Asking for alerts, confirming an address, and stopping them."""

import hashlib
import re
import time
from collections.abc import Collection

from msgspec import structs

from pacenote.core.errors import BadInput, nearest, quoted
from pacenote.core.language import language, tr
from pacenote.files.catalogues import language_codes
from pacenote.hosting.alerts.news import told_so_far, write_told
from pacenote.hosting.alerts.typed import clean_address, clean_zone, mailbox
from pacenote.hosting.meta import new_link
from pacenote.hosting.table import Table
from pacenote.kit.terms import DAY, HOUR
from pacenote.kit.web.access import Access
from pacenote.store.alerts import CHANNEL, Address, Alerts, Subscription

CONFIRM_DAYS = 7
REMEMBERED_DAYS = 30
"""For so long, a request that nobody confirmed counts against its mailbox."""
MOST_TO_A_MAILBOX = 3
MOST_FROM_A_SEAT_A_DAY = 5
MOST_AN_HOUR = 100
DEVICES_AN_HOUR = 600
ROUNDS = "rounds"
"""In a link that stops alerts, this stands in place of a table for those about a club's rounds."""


def is_current(table: Table, subscription: Subscription) -> bool:
    """A seat's alerts are its holder's, and lapse with their link."""
    seat = subscription.seat
    return seat == CHANNEL or table.meta.links.get(seat) == subscription.link


def has_lapsed(request: Address) -> bool:
    return request.standing == "asked" and request.asked < time.time() - CONFIRM_DAYS * DAY


def _check_distance(table: Table) -> None:
    if not table.meta.at_a_distance:
        raise BadInput(tr("a table for one screen has no alerts"), tr("Set up a live one"))


def by_mail(
    alerts: Alerts,
    table: Table,
    access: Access,
    seat: int,
    *,
    address: str,
    browser: str,
    zone: str = "",
    sends_link: bool = False,
) -> None:
    """Unless this browser has confirmed the address, it is asked first."""
    _check_distance(table)
    access.need_seat(seat)
    request = request_for(alerts, clean_address(address), browser, f"{table.id} {seat}")
    _subscribe(alerts, table, seat, request, zone, sends_link)


def by_push(
    alerts: Alerts,
    table: Table,
    access: Access,
    seat: int,
    *,
    address: str,
    owner: str,
    browser: str,
    zone: str = "",
) -> None:
    """A seat has one address, so a device takes the place of any other."""
    _check_distance(table)
    access.need_seat(seat)
    _subscribe(
        alerts, table, seat, device(alerts, address, owner, browser, f"{table.id} {seat}"), zone
    )


def _subscribe(
    alerts: Alerts, table: Table, seat: int, request: Address, zone: str, sends_link: bool = False
) -> None:
    told, link = write_told(told_so_far(table)), table.meta.links[seat]
    alerts.subscribe(
        Subscription(table.id, seat, clean_zone(zone), told, link, sends_link, request.secret)
    )


def request_for(alerts: Alerts, address: str, browser: str, asker: str) -> Address:
    """Return the request that this browser has made for an address, making one if need be."""
    now, box = time.time(), hashlib.sha256(mailbox(address).encode()).hexdigest()
    while True:
        earlier = alerts.requests_to(box)
        own = [each for each in earlier if each.address.lower() == address.lower()]
        for each in own:
            if each.standing == "confirmed" and browser in (each.browser, each.confirmer):
                return each
        for each in own:
            if each.standing == "asked" and each.browser == browser and each.asked > now - DAY:
                return each
        _check_limits(alerts, earlier, asker, now)
        serial = earlier[0].serial + 1 if earlier else 0
        request = Address(new_link(), address, box, serial, browser, asker, now)
        if alerts.ask(request := structs.replace(request, language=language().code)):
            return request


def device(alerts: Alerts, address: str, owner: str, browser: str, asker: str) -> Address:
    """Return a device's address. It needs no confirming: only its own browser could give it."""
    now, box = time.time(), hashlib.sha256(address.encode()).hexdigest()
    while True:
        earlier = alerts.requests_to(box)
        for each in earlier:
            if (each.standing, each.browser, each.confirmer) == ("confirmed", owner, browser):
                return each
        if alerts.devices(now - DAY, asker) >= MOST_FROM_A_SEAT_A_DAY:
            problem = tr("you have added {n} devices today", n=MOST_FROM_A_SEAT_A_DAY)
            raise BadInput(problem, tr("Try again tomorrow"))
        if alerts.devices(now - HOUR) >= DEVICES_AN_HOUR:
            raise BadInput(tr("this server has too many new devices"), tr("Try again in an hour"))
        serial = earlier[0].serial + 1 if earlier else 0
        new = Address(new_link(), address, box, serial, owner, asker, now, "confirmed", browser)
        if alerts.ask(new := structs.replace(new, language=language().code, kind="push")):
            return new


def _check_limits(alerts: Alerts, earlier: list[Address], asker: str, now: float) -> None:
    lately = [each for each in earlier if each.asked > now - REMEMBERED_DAYS * DAY]
    ignored = [each for each in lately if each.standing == "asked"]
    if len(ignored) >= MOST_TO_A_MAILBOX or any(each.standing == "refused" for each in lately):
        cure = tr("Use another, or wait up to {n} days", n=REMEMBERED_DAYS)
        raise BadInput(tr("this address has turned down or ignored earlier requests"), cure)
    if ignored and ignored[0].asked > now - DAY:
        cure = tr("Answer that message, or try again tomorrow")
        raise BadInput(tr("this address has already been asked to confirm today"), cure)
    if alerts.unanswered(now - DAY, asker) >= MOST_FROM_A_SEAT_A_DAY:
        problem = tr("this seat has tried {n} addresses today", n=MOST_FROM_A_SEAT_A_DAY)
        raise BadInput(problem, tr("Confirm one of them, or try again tomorrow"))
    if alerts.unanswered(now - HOUR) >= MOST_AN_HOUR:
        raise BadInput(
            tr("this server has too many addresses to confirm"), tr("Try again in an hour")
        )


def by_chat(
    alerts: Alerts, table: Table, access: Access, name: str, channels: Collection[str], zone: str
) -> None:
    """Tie a table to one of the operator's channels or, with no name, to none."""
    _check_distance(table)
    access.need_host()
    old = alerts.of_table(table.id).get(CHANNEL)
    if not name:
        if old:
            alerts.unsubscribe(old)
    elif name not in channels:
        raise BadInput(
            tr("this server has no channel {name}", name=quoted(name)), nearest(name, channels)
        )
    elif old is None or old.channel != name:
        told = write_told(told_so_far(table))
        new = Subscription(table.id, CHANNEL, clean_zone(zone), told, channel=name)
        alerts.subscribe(structs.replace(new, language=language().code))


def _known_language(code: str) -> str:
    if code not in language_codes():
        problem = tr("this server has no language {code}", code=quoted(code))
        raise BadInput(problem, nearest(code, language_codes()))
    return code


def set_language(alerts: Alerts, secret: str, code: str) -> None:
    alerts.set_language(_named(alerts, secret), _known_language(code))


def set_channels_language(alerts: Alerts, table: Table, access: Access, code: str) -> None:
    access.need_host()
    alerts.set_channels_language(table.id, _known_language(code))


def stop_seat(alerts: Alerts, table: Table, access: Access, seat: int) -> None:
    _check_distance(table)
    access.need_seat(seat)
    if subscription := alerts.of_table(table.id).get(seat):
        alerts.unsubscribe(subscription)


def _named(alerts: Alerts, secret: str) -> Address:
    request = alerts.address(secret) if re.fullmatch(r"[\w-]{1,32}", secret, re.ASCII) else None
    if request is None:
        cure = tr("Check that you have the whole of it. If so, it is old, and brings you no mail")
        raise BadInput(tr("this link is not known here"), cure)
    return request


def confirm(alerts: Alerts, secret: str, browser: str) -> None:
    request = _named(alerts, secret)
    if request.standing in ("refused", "stopped") or has_lapsed(request):
        raise BadInput(
            tr("this link has lapsed"), tr("Give your address again on the table's seats page")
        )
    if request.standing == "asked":
        alerts.confirm(request, browser)


def stop_table(alerts: Alerts, secret: str, table_id: str) -> None:
    """Stop one table's alerts from a link in a message, which needs no seat."""
    request = _named(alerts, secret)
    if not (table_id.isascii() and table_id.isalnum()):
        raise BadInput(tr("this link names no table"), tr("Check that you have the whole of it"))
    if table_id == ROUNDS:
        alerts.stop_rounds(request.secret)
    for subscription in alerts.of_table(table_id).values():
        # The seat may since have been given the same address from another browser.
        held = alerts.address(subscription.secret) if subscription.secret else None
        if held and held.address.lower() == request.address.lower():
            alerts.unsubscribe(subscription)


def stop_all(alerts: Alerts, secret: str) -> None:
    request = _named(alerts, secret)
    if request.standing == "asked":
        alerts.refuse(request)
    elif request.standing == "confirmed":
        alerts.forget(request)
