"""What the table's own script asks and sends. A change answers only once it is stored."""

from typing import Annotated

from fastapi import APIRouter, Body, Query, Response
from msgspec.structs import replace

from pacenote.clubs.fair_play import barring
from pacenote.hosting import moves
from pacenote.hosting.table import Table
from pacenote.kit.web.access import Access
from pacenote.kit.web.table import Gesture
from pacenote.web.api.describing import answer
from pacenote.web.coaching.calls import advice_for, advise, call_due, keep_advice
from pacenote.web.frames import Frame, live_frame, live_sketch, replay_frame
from pacenote.web.routes.common import Flag, Number, Plan, Text, Texts
from pacenote.web.visitor import TheVisitor, Visitor

router = APIRouter(prefix="/tables/{table_id}/page", include_in_schema=False)

Step = Annotated[int | None, Query(ge=0)]
Figure = Annotated[float, Body(allow_inf_nan=False, ge=-1e6, le=1e6)]


@router.get("/frame")
def frame(
    table_id: str,
    visitor: TheVisitor,
    plan: Annotated[list[str], Query(default_factory=list, max_length=32)],
    version: int = 0,
    shown: Step = None,
    board: str = "",
) -> Response:
    with visitor.at(table_id) as (table, access):
        _put_line_away(table, access, visitor)
        if not (due := call_due(table, access)):
            return answer(_called_frame(table, access, version, shown, board, plan))
        seat, left_over = due
        job = advise(table, seat, left_over)
    job.over.wait()  # If it fails, the race is shown without it.
    with visitor.at(table_id) as (table, access):
        if job.result and advice_for(table, seat) is None:
            keep_advice(table, seat, job.result)
        return answer(_called_frame(table, access, version, shown, board, plan))


def _put_line_away(table: Table, access: Access, visitor: Visitor) -> None:
    """An ideal line may have been switched on before a round on its course opened."""
    own = [seat for seat in table.meta.ideal_line if access.drives(seat)]
    if own and barring(visitor.host, visitor.driver, table.match.course):
        for seat in own:
            moves.switch_ideal_line(table, table.version, seat)


def _called_frame(
    table: Table, access: Access, version: int, shown: int | None, board: str, plan: list[str]
) -> Frame:
    """A new call becomes the plan, and a line that is being driven stops for it to be seen."""
    if version < table.log.taken_back_at:
        shown = None
    frame = live_frame(table, access, shown, board, plan)
    if frame.seat is None or frame.step == shown:
        return frame
    call = advice_for(table, frame.seat)
    if not (call and call.replaces(plan)) or list(frame.scene.plan) == call.plans[0]:
        return frame
    called = live_frame(table, access, None, board, call.plans[0])
    return replace(called, beats=frame.beats, scene=replace(called.scene, onward=None))


@router.get("/replay")
def replay(
    table_id: str, visitor: TheVisitor, step: Step = 0, shown: Step = None, board: str = ""
) -> Response:
    with visitor.at(table_id) as (table, access):
        return answer(replay_frame(table, access, shown, step or 0, board))


@router.post("/sketch")
def sketch(
    table_id: str,
    visitor: TheVisitor,
    *,
    version: Number,
    plan: Plan,
    grip: Text = "",
    at: Annotated[tuple[Figure, Figure], Body()] = (0, 0),
    figures: Annotated[dict[str, Figure], Body(default_factory=dict)],
) -> Response:
    """It changes nothing, and is asked at every movement of a drag."""
    with visitor.at(table_id) as (table, access):
        return answer(live_sketch(table, access, version, plan, Gesture(grip, at, figures)))


@router.post("/move", status_code=204)
def move(table_id: str, visitor: TheVisitor, version: Number, seat: Number, move: Text) -> None:
    with visitor.at(table_id) as (table, access):
        access.need_seat(seat)
        moves.move(table, version, seat, move)


@router.post("/roll", status_code=204)
def roll(table_id: str, visitor: TheVisitor, version: Number, faces: Texts) -> None:
    with visitor.at(table_id) as (table, access):
        access.need_referee()
        moves.type_roll(table, version, tuple(faces))


@router.post("/take-back", status_code=204)
def take_back(table_id: str, visitor: TheVisitor, version: Number, roll: Flag = False) -> None:
    with visitor.at(table_id) as (table, access):
        if roll:
            access.need_referee()
            moves.correct_roll(table, version)
        else:
            access.need_part()
            moves.take_back(table, version, access)
