"""A driver's own page, and their link."""

from fastapi import APIRouter, Response

from pacenote.clubs import drivers, personal_data
from pacenote.clubs.access import DAILY, need_driver
from pacenote.clubs.records import record_of
from pacenote.clubs.waiting import waiting_for
from pacenote.core.errors import BadInput
from pacenote.core.language import tr
from pacenote.hosting.alerts.signing_up import has_lapsed
from pacenote.hosting.seating import known_link
from pacenote.kit.web.forms import TheForm, see
from pacenote.kit.web.pages import HEAVY
from pacenote.store import owners
from pacenote.web.clubs.common import club_page, driver_from, reading
from pacenote.web.routes.common import Text
from pacenote.web.templating import page
from pacenote.web.visitor import TheVisitor, Visitor

router = APIRouter(prefix="/driver", include_in_schema=False)


def _sends_mail(visitor: Visitor) -> bool:
    sender = visitor.request.app.state.alert_sender
    return bool(sender and sender.settings.mail)


@router.get("")
def own_page(visitor: TheVisitor) -> Response:
    if (driver := visitor.driver) is None:
        return club_page(visitor, "new_driver")
    with reading(visitor) as books:
        now, places = visitor.host.now(), books.members.all(driver_id=driver.id, left=None)
        clubs = [
            (books.clubs.one(id=member.club_id), member, record_of(books, member, now))
            for member in places
            if member.club_id != DAILY
        ]
        connection, waiting = books.connection, waiting_for(books, driver, now)
        tables = {row.table_id for row in owners.holdings(connection, visitor.browser)}
        drafts = owners.drafts_of(connection, visitor.browser)
    address = visitor.host.store.alerts.address(driver.alerts) if driver.alerts else None
    address = address if address and address.kind == "mail" else None
    return club_page(
        visitor,
        "driver",
        clubs=clubs,
        waiting=waiting,
        link=visitor.drivers_link(driver),
        only_here=visitor.only_here,
        untaken=(len(tables), len(drafts)),
        sends_mail=_sends_mail(visitor),
        address=address if address and address.address and not has_lapsed(address) else None,
    )


@router.post("")
def become(visitor: TheVisitor, form: TheForm) -> Response:
    driver_from(visitor, form)
    return see("/driver")


@router.get("/join")
def join_page(visitor: TheVisitor) -> Response:
    visitor.recognise()
    return page(
        "join.html", heading=tr("Your driver’s link"), then="/driver", place=tr("your page")
    )


@router.post("/join", status_code=204)
def join(visitor: TheVisitor, secret: Text) -> None:
    found = drivers.by_secret(visitor.host, secret[: drivers.SECRET_LENGTH])
    cure = tr("Ask an organiser or the operator for another")
    wrong = tr("this link is wrong, or has been replaced"), cure
    known_link([found.secret] if found else [], secret, wrong)
    # Or a link from a stranger could lock somebody out of a driver whose own link they never kept.
    if (present := visitor.driver) and found and present.id != found.id:
        problem = tr("this browser is signed in as another driver, {name}", name=present.name)
        raise BadInput(problem, tr("Sign out on that driver’s page, and open this link again"))
    visitor.recognise()
    drivers.sign_in(visitor.host, visitor.browser, found)


@router.post("/edit")
def edit(visitor: TheVisitor, form: TheForm) -> Response:
    name, colour = form.fields.get("name", ""), form.fields.get("colour", "")
    drivers.edit(visitor.host, need_driver(visitor.driver), name, colour)
    return see("/driver")


@router.post("/take")
def take(visitor: TheVisitor) -> Response:
    drivers.take_in(visitor.host, visitor.browser, need_driver(visitor.driver))
    return see("/driver")


@router.post("/alerts")
def alerts(visitor: TheVisitor, form: TheForm) -> Response:
    if not _sends_mail(visitor):
        raise BadInput(tr("this server sends no email"), tr("Ask whoever runs it to set that up"))
    address, zone = form.fields.get("address", ""), form.fields.get("zone", "")
    drivers.ask_for_alerts(visitor.host, need_driver(visitor.driver), address, zone)
    return see("/driver")


@router.post("/replace")
def replace_link(visitor: TheVisitor) -> Response:
    visitor.recognise()
    drivers.replace_link(visitor.host, need_driver(visitor.driver).id, visitor.browser)
    return see("/driver")


@router.post("/sign-out")
def sign_out(visitor: TheVisitor) -> Response:
    visitor.host.store.alerts.forget_device(visitor.owner, visitor.browser)
    drivers.sign_in(visitor.host, visitor.browser, None)
    return see("/")


@router.get("/data.zip", dependencies=HEAVY)
def download(visitor: TheVisitor) -> Response:
    data = personal_data.archive(visitor.host, need_driver(visitor.driver))
    disposition = {"Content-Disposition": 'attachment; filename="pacenote-driver.zip"'}
    return Response(data, headers=disposition, media_type="application/zip")


@router.post("/delete")
def delete(visitor: TheVisitor) -> Response:
    personal_data.delete(visitor.host, need_driver(visitor.driver))
    return see("/")
