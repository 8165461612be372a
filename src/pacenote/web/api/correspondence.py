"""Deadlines, holidays and plans."""

from fastapi import APIRouter, Response

from pacenote.hosting import deadlines, plans
from pacenote.hosting.table import Table
from pacenote.web.api import shapes
from pacenote.web.api.describing import REFUSALS, answer, gives
from pacenote.web.api.seats import Seat
from pacenote.web.api.tables import TABLE
from pacenote.web.visitor import TheVisitor

router = APIRouter(prefix=f"/api{TABLE}", responses=REFUSALS)

PLAN = "/seats/{seat}/plan"


def _planned(table: Table, seat: int) -> Response:
    plan = table.meta.plans.get(seat - 1)
    if plan is None:
        return answer(shapes.Planned(table.version, [], False, None))
    return answer(shapes.Planned(table.version, [*plan.lines], plan.saved, plan.stopped or None))


@router.put("/terms", status_code=204)
def set_terms(table_id: str, sent: shapes.NewTerms, visitor: TheVisitor) -> None:
    """The host of a correspondence table sets its terms. The current turn's time starts afresh."""
    with visitor.at(table_id) as (table, access):
        deadlines.set_terms(table, access, sent.terms.read() if sent.terms else None)


@router.post("/seats/{seat}/holiday", status_code=204)
def call_holiday(table_id: str, seat: Seat, sent: shapes.Days, visitor: TheVisitor) -> None:
    """Pause the table for so many days of the seat's allowance."""
    with visitor.at(table_id) as (table, access):
        deadlines.call_holiday(table, access, seat - 1, sent.days)


@router.post("/resume", status_code=204)
def resume(table_id: str, visitor: TheVisitor) -> None:
    """End your own holiday, or the pause of a table that everybody had left."""
    with visitor.at(table_id) as (table, access):
        deadlines.resume(table, access)


@router.get(PLAN, responses=gives(shapes.Planned))
def look_at_plan(table_id: str, seat: Seat, visitor: TheVisitor) -> Response:
    """Read what is left of the seat's plan, and why it stopped if it has."""
    with visitor.at(table_id) as (table, access):
        access.need_seat(seat - 1)
        return _planned(table, seat)


@router.put(PLAN, responses=gives(shapes.Planned))
def send_plan(table_id: str, seat: Seat, sent: shapes.NewPlan, visitor: TheVisitor) -> Response:
    """Send a whole turn: this one, or out of turn the seat's next."""
    with visitor.at(table_id) as (table, access):
        access.need_seat(seat - 1)
        plans.send(table, sent.version, seat - 1, sent.lines, sent.saved)
        return _planned(table, seat)


@router.delete(PLAN, status_code=204)
def withdraw_plan(table_id: str, seat: Seat, visitor: TheVisitor) -> None:
    """Whatever it has played stands."""
    with visitor.at(table_id) as (table, access):
        access.need_seat(seat - 1)
        plans.withdraw(table, seat - 1)
