"""A correspondence table's terms and holidays, its plans, and what a player has missed."""

from typing import Annotated

from fastapi import APIRouter, Body

from pacenote.hosting import deadlines, moves, plans
from pacenote.kit.registry import game_of
from pacenote.kit.terms import terms_from
from pacenote.kit.web.forms import TheForm, whole_number
from pacenote.store.visits import Visit
from pacenote.web.correspondence.since import missed
from pacenote.web.routes.common import Count, Number, Plan
from pacenote.web.templating import render
from pacenote.web.visitor import TheVisitor

router = APIRouter(prefix="/tables/{table_id}", include_in_schema=False)


@router.post("/terms", status_code=204)
def set_terms(table_id: str, visitor: TheVisitor, form: TheForm) -> None:
    with visitor.at(table_id) as (table, access):
        deadlines.set_terms(table, access, terms_from(form.fields))


@router.post("/holiday", status_code=204)
def call_holiday(table_id: str, visitor: TheVisitor, form: TheForm) -> None:
    seat, days = whole_number(form.fields, "seat"), whole_number(form.fields, "days")
    with visitor.at(table_id) as (table, access):
        deadlines.call_holiday(table, access, seat, days)


@router.post("/page/plan", status_code=204)
def send_plan(
    table_id: str,
    visitor: TheVisitor,
    version: Number,
    plan: Plan,
    fields: Annotated[dict[str, str], Body()],
) -> None:
    """`plan` is what is drawn on the page, and the field `how` is send, save or withdraw."""
    seat, how = whole_number(fields, "seat"), fields.get("how")
    with visitor.at(table_id) as (table, access):
        access.need_seat(seat)
        if how == "withdraw":
            return plans.withdraw(table, seat)
        moves.check_person(table, seat)
        ui = game_of(table.match).ui.plans
        ui.check(table.match.view(seat), fields)
        return plans.send(table, version, seat, ui.lines(plan, fields), saved=how != "send")


@router.get("/page/since")
def since_last_visit(table_id: str, visitor: TheVisitor) -> dict[str, object]:
    with visitor.at(table_id) as (table, access):
        news = missed(table, visitor.host.store.visits, access.seats) if access.seats else None
        html = render("correspondence/since.html", table=table, missed=news) if news else ""
        return {"html": html, "version": table.version, "said": table.said}


@router.post("/page/seen", status_code=204)
def note_visit(table_id: str, visitor: TheVisitor, version: Count, said: Count) -> None:
    with visitor.at(table_id) as (table, access):
        visit = Visit(min(version, table.version), min(said, table.said))
        for seat in access.seats:
            visitor.host.store.visits.note(table.id, seat, visit)
