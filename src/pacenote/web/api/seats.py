"""Claiming a seat, and driving it."""

from typing import Annotated

from fastapi import APIRouter, Path, Response

from pacenote.core.errors import IllegalMove
from pacenote.core.protocol import Decide
from pacenote.hosting import controls, moves, seating
from pacenote.hosting.meta import new_link
from pacenote.hosting.table import Table
from pacenote.kit.registry import game_of
from pacenote.kit.web.access import Access
from pacenote.web.api import shapes
from pacenote.web.api.describing import REFUSALS, answer, gives
from pacenote.web.api.tables import TABLE, link
from pacenote.web.visitor import TheVisitor

router = APIRouter(prefix=f"/api{TABLE}/seats/{{seat}}", responses=REFUSALS)

Seat = Annotated[int, Path(ge=1, le=500)]


def _may_move(table: Table, seat: int) -> bool:
    pending = table.match.pending
    asked = table.status == "racing" and isinstance(pending, Decide) and seat in pending.seats
    return asked and not table.match.seats[seat].bot


@router.post("/claim", responses=gives(shapes.Link))
def claim(table_id: str, seat: Seat, sent: shapes.Claim, visitor: TheVisitor) -> Response:
    """Claim a seat with the invitation or the host's link. It gives the seat's own link."""
    with visitor.at(table_id) as (table, access):
        secret = seating.claim(table, access, seat - 1, sent.name, sent.entropy, new_link())
    return answer(link(visitor, table_id, secret))


@router.get("", responses=gives(shapes.Question))
def question(table_id: str, seat: Seat, visitor: TheVisitor) -> Response:
    """List the seat's legal moves or, where there are too many, a few; its orders and position."""
    with visitor.at(table_id) as (table, access):
        access.need_seat(seat - 1)
        match, rules = table.match, table.match.rules
        choices = rules.choices(match.view(seat - 1)) if _may_move(table, seat - 1) else ()
        sealed = moves.sealed_by(table, Access(seats=(seat - 1,)))
        positions = game_of(match).positions if choices else None
        found = shapes.Question(
            version=table.version,
            your_turn=seat - 1 in table.awaited(),
            choices=[rules.write_move(move) for move in choices],
            sealed=[match.text(match.steps[step]).partition(": ")[2] for step, _ in sealed],
            position=positions.write(rules, match.state, seat - 1) if positions else None,
        )
    return answer(found)


@router.post("/preview", responses=gives(shapes.Outlook))
def preview(table_id: str, seat: Seat, sent: shapes.Moves, visitor: TheVisitor) -> Response:
    """Give the chance that these moves, one after another, go wrong. Nothing changes."""
    with visitor.at(table_id) as (table, access):
        access.need_seat(seat - 1)
        if not _may_move(table, seat - 1):
            raise IllegalMove("this seat has no decision to make", "Wait for its turn")
        rules = table.match.rules
        found = rules.preview(table.match.view(seat - 1), list(map(rules.read_move, sent.moves)))
    return answer(shapes.Outlook(float(found.risk), getattr(found, "seconds", None)))


@router.post("/moves", responses=gives(shapes.Stored))
def move(table_id: str, seat: Seat, sent: shapes.Move, visitor: TheVisitor) -> Response:
    """Make a move, or `resign`. It is stored before it is answered, and a retry acts once."""
    with visitor.at(table_id) as (table, access):
        access.need_seat(seat - 1)
        try:
            moves.move(table, sent.version, seat - 1, sent.move)
        except moves.Repeated:
            return answer(shapes.Stored(table.version, repeated=True))
        return answer(shapes.Stored(table.version))


@router.post("/take-back", responses=gives(shapes.Stored))
def take_back(table_id: str, seat: Seat, sent: shapes.Seen, visitor: TheVisitor) -> Response:
    """Withdraw sealed orders, or a move that no die and no other person has followed."""
    with visitor.at(table_id) as (table, access):
        access.need_seat(seat - 1)
        moves.take_back(table, sent.version, Access(seats=(seat - 1,)))
        return answer(shapes.Stored(table.version))


@router.put("/bot", status_code=204)
def hand_over(table_id: str, seat: Seat, sent: shapes.StandIn, visitor: TheVisitor) -> None:
    """The host, or the seat itself, hands a seat to a bot or takes it back."""
    with visitor.at(table_id) as (table, access):
        visitor.check_bots(table.match.course, sent.bot)
        controls.hand_over(table, access, seat - 1, sent.bot)
