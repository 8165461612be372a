"""Hints and the ideal line, as the table's script asks for them."""

from fastapi import APIRouter

from pacenote.core.errors import IllegalMove
from pacenote.core.language import tr
from pacenote.hosting.moves import switch_ideal_line, take_hint
from pacenote.kit.registry import game_of
from pacenote.web.coaching.at_table import ideal_line
from pacenote.web.coaching.calls import advise, keep_advice
from pacenote.web.routes.common import Number
from pacenote.web.visitor import TheVisitor

router = APIRouter(prefix="/tables/{table_id}/page", include_in_schema=False)

_LINE_SECONDS = 2


@router.post("/hint", status_code=204)
def hint(table_id: str, visitor: TheVisitor, version: Number, seat: Number) -> None:
    """It answers with nothing: the advice comes in the frames of the seat that asked."""
    with visitor.at(table_id) as (table, access):
        access.need_seat(seat)
        visitor.check_advice(table.match.course)
        take_hint(table, version, seat)
        job = advise(table, seat)
    visitor.note_advice(table.match.course)
    keep_advice(table, seat, job.wait())


@router.post("/line", status_code=204)
def switch_line(table_id: str, visitor: TheVisitor, version: Number, seat: Number) -> None:
    with visitor.at(table_id) as (table, access):
        access.need_seat(seat)
        if not game_of(table.match).ui.coaching.has_line:
            raise IllegalMove(tr("this game has no ideal line"), tr("Take a hint instead"))
        if seat not in table.meta.ideal_line:
            visitor.check_advice(table.match.course)
        if not switch_ideal_line(table, version, seat):
            return
        job = ideal_line(table, len(table.match.steps))
    visitor.note_advice(table.match.course)
    job.over.wait(_LINE_SECONDS)
