"""Asking for alerts on the seats page and a driver's, and the pages that a message leads to."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Body, Depends, Response

from pacenote.clubs import reminders
from pacenote.clubs.access import need_driver
from pacenote.core.errors import BadInput
from pacenote.core.language import tr
from pacenote.hosting.alerts import signing_up
from pacenote.hosting.alerts.push import Pusher
from pacenote.hosting.alerts.settings import Settings
from pacenote.store.alerts import CHANNEL, Address, Kind
from pacenote.web.routes.common import Flag, Number
from pacenote.web.templating import page
from pacenote.web.visitor import TheVisitor, Visitor

router = APIRouter(include_in_schema=False)

Text = Annotated[str, Body(embed=True, max_length=1000)]


@dataclass(frozen=True)
class _Shown:
    """This is what a seat's holder, or a driver, is shown of their alerts."""

    kind: Kind
    address: str
    here: bool
    """It says whether they come to this very browser."""
    confirmed: bool
    failing: bool
    zone: str
    language: str


def _settings(visitor: Visitor) -> Settings:
    sender = visitor.request.app.state.alert_sender
    return sender.settings if sender else Settings()


def _pusher(visitor: Visitor) -> Pusher | None:
    sender = visitor.request.app.state.alert_sender
    return sender.pusher if sender else None


def _push_key(visitor: Visitor) -> str:
    return pusher.public_key if (pusher := _pusher(visitor)) else ""


def _device(
    visitor: TheVisitor,
    endpoint: Annotated[str, Body(max_length=4000)],
    p256dh: Text,
    auth: Text,
) -> str:
    if (pusher := _pusher(visitor)) is None:
        problem = tr("this server sends no push notifications")
        raise BadInput(problem, tr("Ask whoever runs it to set that up"))
    visitor.recognise()
    return pusher.address(endpoint, p256dh, auth)


Device = Annotated[str, Depends(_device)]


def _gave(visitor: Visitor, request: Address) -> bool:
    """A host can open any seat's link, so an address is known only where it was given."""
    return not {visitor.owner, visitor.browser}.isdisjoint((request.browser, request.confirmer))


def _shown(visitor: Visitor, secret: str | None, zone: str, failures: int = 0) -> _Shown | None:
    request = visitor.host.store.alerts.address(secret) if secret else None
    if request is None or not request.address or signing_up.has_lapsed(request):
        return None
    own = _gave(visitor, request)
    return _Shown(
        kind=request.kind,
        address=request.address if own and request.kind == "mail" else "",
        here=request.kind == "push" and request.confirmer == visitor.browser,
        confirmed=request.standing == "confirmed",
        failing=bool(failures or request.failures),
        zone=zone if own else "",
        language=request.language if own else "",
    )


@router.get("/tables/{table_id}/alerts")
def settings_part(table_id: str, visitor: TheVisitor) -> Response:
    alerts, settings = visitor.host.store.alerts, _settings(visitor)
    with visitor.at(table_id) as (table, access):
        subscriptions = alerts.of_table(table.id)
        known = (each.address for each in alerts.confirmed_by(visitor.owner) if each.kind == "mail")
        return page(
            "alerts/settings.html",
            table=table,
            access=access,
            mail=settings.mail is not None,
            push_key=_push_key(visitor),
            channels=list(settings.channels),
            shown={
                seat: _shown(visitor, held.secret, held.zone, held.failures)
                for seat, held in subscriptions.items()
                if seat in access.seats and signing_up.is_current(table, held)
            },
            tied=subscriptions.get(CHANNEL),
            known=next(known, ""),
        )


@router.post("/tables/{table_id}/alerts/mail", status_code=204)
def by_mail(
    table_id: str,
    visitor: TheVisitor,
    *,
    seat: Number,
    address: Text,
    zone: Text = "",
    sends_link: Flag = False,
) -> None:
    if _settings(visitor).mail is None:
        raise BadInput(tr("this server sends no email"), tr("Ask whoever runs it to set that up"))
    visitor.recognise()  # Otherwise all that have no cookie would count as one browser.
    with visitor.at(table_id) as (table, access):
        signing_up.by_mail(
            visitor.host.store.alerts,
            table,
            access,
            seat,
            address=address,
            browser=visitor.owner,
            zone=zone,
            sends_link=sends_link,
        )


@router.post("/tables/{table_id}/alerts/push", status_code=204)
def by_push(
    table_id: str, visitor: TheVisitor, seat: Number, address: Device, zone: Text = ""
) -> None:
    whose = {"owner": visitor.owner, "browser": visitor.browser, "zone": zone}
    with visitor.at(table_id) as (table, access):
        signing_up.by_push(visitor.host.store.alerts, table, access, seat, address=address, **whose)


@router.post("/tables/{table_id}/alerts/stop", status_code=204)
def stop_seat(table_id: str, visitor: TheVisitor, seat: Number) -> None:
    with visitor.at(table_id) as (table, access):
        signing_up.stop_seat(visitor.host.store.alerts, table, access, seat)


@router.post("/tables/{table_id}/alerts/language", status_code=204)
def seats_language(table_id: str, visitor: TheVisitor, seat: Number, language: Text) -> None:
    alerts = visitor.host.store.alerts
    with visitor.at(table_id) as (table, access):
        access.need_seat(seat)
        held = alerts.of_table(table.id).get(seat)
    request = alerts.address(held.secret) if held and held.secret else None
    if request is None or not _gave(visitor, request):
        problem = tr("these alerts were not asked for in this browser")
        raise BadInput(problem, tr("Stop them, and ask again here"))
    signing_up.set_language(alerts, request.secret, language)


@router.post("/tables/{table_id}/alerts/channel", status_code=204)
def by_chat(table_id: str, visitor: TheVisitor, channel: Text, zone: Text = "") -> None:
    channels = _settings(visitor).channels
    with visitor.at(table_id) as (table, access):
        signing_up.by_chat(visitor.host.store.alerts, table, access, channel, channels, zone)


@router.post("/tables/{table_id}/alerts/channel/language", status_code=204)
def channels_language(table_id: str, visitor: TheVisitor, language: Text) -> None:
    with visitor.at(table_id) as (table, access):
        signing_up.set_channels_language(visitor.host.store.alerts, table, access, language)


@router.get("/alerts/driver")
def drivers_part(visitor: TheVisitor) -> Response:
    driver = need_driver(visitor.driver)
    own = _shown(visitor, driver.alerts, driver.zone)
    return page("alerts/driver.html", own=own, push_key=_push_key(visitor))


@router.post("/alerts/driver/push", status_code=204)
def rounds_by_push(visitor: TheVisitor, address: Device, zone: Text = "") -> None:
    driver, alerts = need_driver(visitor.driver), visitor.host.store.alerts
    device = signing_up.device(alerts, address, driver.id, visitor.browser, driver.id)
    reminders.listen(visitor.host, driver, device.secret, zone)


@router.post("/alerts/driver/stop", status_code=204)
def stop_rounds(visitor: TheVisitor) -> None:
    driver = need_driver(visitor.driver)
    reminders.listen(visitor.host, driver, "", driver.zone)


@router.post("/alerts/driver/language", status_code=204)
def drivers_language(visitor: TheVisitor, language: Text) -> None:
    signing_up.set_language(visitor.host.store.alerts, need_driver(visitor.driver).alerts, language)


@router.get("/alerts/confirm")
def confirm_page() -> Response:
    """It changes nothing, and is not even sent the secret: mail scanners open links."""
    return page("alerts/confirm.html")


@router.get("/alerts/stop")
def stop_page() -> Response:
    return page("alerts/stop.html")


@router.post("/alerts/confirm", status_code=204)
def confirm(visitor: TheVisitor, secret: Text) -> None:
    visitor.recognise()
    signing_up.confirm(visitor.host.store.alerts, secret, visitor.owner)


@router.post("/alerts/stop", status_code=204)
def stop_table(visitor: TheVisitor, secret: Text, table: Text) -> None:
    signing_up.stop_table(visitor.host.store.alerts, secret, table)


@router.post("/alerts/stop-all", status_code=204)
def stop_all(visitor: TheVisitor, secret: Text) -> None:
    signing_up.stop_all(visitor.host.store.alerts, secret)


@router.post("/alerts/language", status_code=204)
def language_by_link(visitor: TheVisitor, secret: Text, language: Text) -> None:
    signing_up.set_language(visitor.host.store.alerts, secret, language)
