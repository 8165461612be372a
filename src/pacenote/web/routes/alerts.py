"""Asking for alerts on the seats page, and the pages that a message's links lead to."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Body, Response

from pacenote.core.errors import BadInput
from pacenote.hosting.alerts import signing_up
from pacenote.hosting.alerts.settings import Settings
from pacenote.store.alerts import CHANNEL, Address, Subscription
from pacenote.web.routes.common import Flag, Number
from pacenote.web.templating import page
from pacenote.web.visitor import TheVisitor, Visitor

router = APIRouter(include_in_schema=False)

Text = Annotated[str, Body(embed=True, max_length=1000)]


@dataclass(frozen=True)
class _Mailed:
    """This is what a seat's holder is shown of their alerts."""

    address: str
    confirmed: bool
    failing: bool
    zone: str


def _settings(visitor: Visitor) -> Settings:
    sender = visitor.request.app.state.alert_sender
    return sender.settings if sender else Settings()


def _mailed(subscription: Subscription, request: Address, browser: str) -> _Mailed:
    """A host can open any seat's link, so an address is shown only where it was given."""
    own = browser in (request.browser, request.confirmer)
    return _Mailed(
        address=request.address if own else "",
        confirmed=request.standing == "confirmed",
        failing=bool(subscription.failures or request.failures),
        zone=subscription.zone if own else "",
    )


@router.get("/tables/{table_id}/alerts")
def settings_part(table_id: str, visitor: TheVisitor) -> Response:
    alerts = visitor.host.store.alerts
    with visitor.at(table_id) as (table, access):
        subscriptions, mailed = alerts.of_table(table.id), {}
        for seat in access.seats:
            held = subscriptions.get(seat)
            request = alerts.address(held.secret) if held and held.secret else None
            current = held and signing_up.is_current(table, held)
            if held and current and request and not signing_up.has_lapsed(request):
                mailed[seat] = _mailed(held, request, visitor.owner)
        settings = _settings(visitor)
        return page(
            "alerts/settings.html",
            table=table,
            access=access,
            mail=settings.mail is not None,
            channels=list(settings.channels),
            mailed=mailed,
            tied=subscriptions.get(CHANNEL),
            known=next((each.address for each in alerts.confirmed_by(visitor.owner)), ""),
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
        raise BadInput("this server sends no email", "Ask whoever runs it to set that up")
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


@router.post("/tables/{table_id}/alerts/stop", status_code=204)
def stop_seat(table_id: str, visitor: TheVisitor, seat: Number) -> None:
    with visitor.at(table_id) as (table, access):
        signing_up.stop_seat(visitor.host.store.alerts, table, access, seat)


@router.post("/tables/{table_id}/alerts/channel", status_code=204)
def by_chat(table_id: str, visitor: TheVisitor, channel: Text, zone: Text = "") -> None:
    channels = _settings(visitor).channels
    with visitor.at(table_id) as (table, access):
        signing_up.by_chat(visitor.host.store.alerts, table, access, channel, channels, zone)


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
