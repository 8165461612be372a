"""The host's controls, and the rematch. Every page hears of the change by its socket."""

from collections.abc import Mapping

from fastapi import APIRouter, Response

from pacenote.core.errors import BadInput, quoted
from pacenote.hosting import controls, deadlines
from pacenote.hosting.meta import HOST, INVITATION, REFEREE, Holder, Role, new_link
from pacenote.kit.web.forms import TheForm, see, whole_number
from pacenote.web.routes.common import Count, Number
from pacenote.web.templating import render
from pacenote.web.visitor import TheVisitor

router = APIRouter(prefix="/tables/{table_id}", include_in_schema=False)


def _holder(fields: Mapping[str, str]) -> Holder:
    if (named := fields.get("whose", "")).isdigit():
        return whole_number(fields, "whose")
    if named not in tuple(Role):
        cure = f"Name a seat, {HOST}, {INVITATION} or {REFEREE}"
        raise BadInput(f"there is no link for {quoted(named)}", cure)
    return Role(named)


@router.post("/reissue")
def reissue(table_id: str, visitor: TheVisitor, form: TheForm) -> dict[str, str]:
    """This answer is the only place where a host sees somebody else's link."""
    with visitor.at(table_id) as (table, access):
        access.need_host()
        whose, link = _holder(form.fields), new_link()
        if whose == HOST or whose in access.seats or (whose == REFEREE and access.referee):
            visitor.remember(table.id, link)
        controls.reissue(table, access, whose, link)
        html = render(
            "new_link.html",
            whose=whose,
            match=table.match,
            address=visitor.link(table.id, link),
            only_here=visitor.only_here,
        )
        return {"html": html}


@router.post("/stand-in", status_code=204)
def stand_in(table_id: str, visitor: TheVisitor, form: TheForm) -> None:
    """With no `bot`, the seat is handed back."""
    seat = whole_number(form.fields, "seat")
    with visitor.at(table_id) as (table, access):
        visitor.check_bots(table.match.course, form.fields.get("bot"))
        controls.hand_over(table, access, seat, form.fields.get("bot") or None)


@router.post("/start", status_code=204)
def start(table_id: str, visitor: TheVisitor, form: TheForm) -> None:
    """Bots take the seats that are still free."""
    with visitor.at(table_id) as (table, access):
        access.need_host()
        visitor.check_bots(table.match.course, form.fields.get("bot"))
        while table.meta.vacant:
            controls.hand_over(table, access, table.meta.vacant[0], form.fields.get("bot", ""))


@router.post("/pause", status_code=204)
def pause(table_id: str, visitor: TheVisitor) -> None:
    with visitor.at(table_id) as (table, access):
        controls.pause(table, access, True)


@router.post("/stop", status_code=204)
def stop(table_id: str, visitor: TheVisitor, version: Number, shown: Count) -> None:
    with visitor.at(table_id) as (table, access):
        controls.stop(table, access, version, shown)


@router.post("/resume", status_code=204)
def resume(table_id: str, visitor: TheVisitor) -> None:
    with visitor.at(table_id) as (table, access):
        deadlines.resume(table, access)


@router.post("/close", status_code=204)
def close(table_id: str, visitor: TheVisitor) -> None:
    with visitor.at(table_id) as (table, access):
        controls.close(table, access)


@router.post("/rematch")
def rematch(table_id: str, visitor: TheVisitor) -> Response:
    with visitor.at(table_id) as (table, access):
        return see(f"/tables/{visitor.rematch(table, access)}")
