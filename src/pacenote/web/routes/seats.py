"""Coming to a table: opening a link, claiming a seat, talking, and leaving."""

from contextlib import suppress

from fastapi import APIRouter, Response

from pacenote.core.language import tr
from pacenote.hosting import chat, seating
from pacenote.hosting.bulletins import bulletin, messages
from pacenote.hosting.meta import new_link
from pacenote.kit.registry import game_of
from pacenote.kit.web.forms import TheForm, see, whole_number
from pacenote.web.api.describing import answer
from pacenote.web.routes.common import Text
from pacenote.web.routes.tables import page_of
from pacenote.web.templating import page
from pacenote.web.visitor import TheVisitor

router = APIRouter(prefix="/tables/{table_id}", include_in_schema=False)


@router.get("/join")
def join_page(table_id: str, visitor: TheVisitor) -> Response:
    with visitor.host.table(table_id) as table:  # A round's is closed until its link is open.
        visitor.recognise()
        heading = tr("A round’s table") if table.meta.round else table.match.course.name
        then, game = f"/tables/{table.id}", table.match.game
        return page(
            "join.html", heading=heading, pictured_game=game, then=then, place=tr("the table")
        )


@router.post("/join", status_code=204)
def join(table_id: str, visitor: TheVisitor, secret: Text) -> None:
    with visitor.host.table(table_id) as table:
        visitor.remember(table.id, seating.known_link(table.meta.links.values(), secret))


@router.post("/watch", status_code=204)
def watch(table_id: str, visitor: TheVisitor) -> None:
    """A page's script asks, so that a link's preview in a chat leaves nothing stored."""
    with visitor.at(table_id) as (table, _):
        visitor.remember(table.id)


@router.post("/forget")
def forget(table_id: str, visitor: TheVisitor) -> Response:
    if table_id.isalnum():
        visitor.host.store.browsers.forget(visitor.browser, table_id)
    return see("/")


@router.get("/seats")
def seats_page(table_id: str, visitor: TheVisitor) -> Response:
    with visitor.at(table_id) as (table, access):
        # With its cookie already set, a browser keeps a seat even if the answer to a claim is lost.
        visitor.recognise()
        links = seating.links_shown(table.meta, access)
        return page_of(
            "seats.html",
            table,
            access,
            links={whose: visitor.link(table.id, secret) for whose, secret in links.items()},
            watchers=visitor.link(table.id),
            only_here=visitor.only_here,
            own_name=visitor.driver.name if visitor.driver else "",
            free=seating.free_seats(table, access),
            kept=seating.kept_seats(table),
            unnamed=seating.unnamed_seats(table),
            refereed=game_of(table.match).ui.table.refereed(table.match),
        )


@router.post("/claim")
def claim(table_id: str, visitor: TheVisitor, form: TheForm) -> Response:
    """Claim `seat`, or with none any that is free. Sent twice, it takes one seat."""
    name, entropy, wanted = (form.fields.get(key, "") for key in ("name", "entropy", "seat"))
    chosen = [whole_number(form.fields, "seat")] if wanted else []
    with visitor.at(table_id) as (table, access):
        if seating.sits_as(table, access, name):
            return see(f"/tables/{table.id}")
        link = new_link()
        if access.invited:
            # First, or a crash between the two would leave a seat that nobody holds.
            visitor.remember(table.id, link)
        seating.need_invitation(access)
        for seat in chosen or seating.free_seats(table, access, name):
            with suppress(seating.Taken):
                seating.claim(table, access, seat, name, entropy, link)
                return see(f"/tables/{table.id}")
        raise seating.Taken


@router.post("/say", status_code=204)
def say(table_id: str, visitor: TheVisitor, text: Text, once: Text = "") -> None:
    with visitor.at(table_id) as (table, access):
        chat.say(table, access, text, once)


@router.get("/page/chat")
def chat_in_own_language(table_id: str, visitor: TheVisitor, said: int = 0) -> Response:
    """A bulletin is the same for everybody, and so its announcements are English."""
    with visitor.at(table_id) as (table, _):
        return answer(messages(table, said))


@router.get("/page/bulletin")
def latest_bulletin(table_id: str, visitor: TheVisitor, revision: int = -1) -> Response:
    """A page whose socket is silent or cannot open asks this. It is empty if nothing is new."""
    with visitor.at(table_id) as (table, _):
        if table.revision == revision:
            return Response(status_code=204)
        return answer(bulletin(table, None))
