"""The review of a table, and playing again from one of its decisions."""

import re
from functools import cache, partial
from html import escape
from typing import Annotated

from fastapi import APIRouter, Form, Query, Response
from starlette.exceptions import HTTPException

from pacenote.analysis.debrief import Debrief
from pacenote.analysis.review import UNSEEN, Account
from pacenote.core.match import Match
from pacenote.hosting import attempts
from pacenote.hosting.table import Table
from pacenote.kit import svg
from pacenote.kit.registry import at_a_real_table, game_of
from pacenote.kit.web.forms import see
from pacenote.kit.web.pages import HEAVY
from pacenote.web.coaching import chart, lessons
from pacenote.web.coaching.waiting import TheWaiter
from pacenote.web.routes.common import TheHost
from pacenote.web.templating import page
from pacenote.web.visitor import TheVisitor

router = APIRouter(prefix="/tables/{table_id}", include_in_schema=False)

Number = Annotated[int | None, Query(ge=1)]

_WORST = 3
_PRINTED = re.compile(r'(data-space="(\d+)"[^>]*>)([^<]*)')


@router.get("/review")
def review_page(
    table_id: str, visitor: TheVisitor, waiter: TheWaiter, seat: Number = None, step: Number = None
) -> Response:
    """Both count from 1. `step` asks for one decision on the board, in place of the worst."""
    with visitor.host.table(table_id) as table:
        match = table.match
        if at_a_real_table(match):
            about = {"table": table, "match": match, "game": match.game}
            return page("coaching/unreviewable.html", why=UNSEEN, **about)
        job = visitor.host.review(table)
    visitor.note_advice(match.course)
    show = partial(_page, table, seat, step)
    return waiter.answer(job, show, "Review", table=table, match=match, game=match.game)


def _page(
    table: Table, number: int | None, step: int | None, reviewed: tuple[Match, list[Account]]
) -> Response:
    match, accounts = reviewed
    people = (seat for seat, driver in enumerate(match.seats) if not driver.bot)
    seat = number - 1 if number else next(people, 0)
    if seat >= len(accounts):
        raise HTTPException(404)
    coach, own, debrief = match.coach, accounts[seat], Debrief(match)
    asked = [each for each in own.decisions if each.step + 1 == step]
    remark = cache(partial(debrief.remark, own))
    return page(
        "coaching/review.html",
        table=table,
        match=match,
        game=match.game,
        coach=coach,
        risk=game_of(match).ui.coaching.risk,
        seat=seat,
        accounts=accounts,
        debrief=debrief,
        remark=remark,
        turn=debrief.commentary.turn,
        chart=chart.chart(coach, accounts, seat, match.sealed_from(), debrief.out(own)),
        lessons=[lessons.lesson(match, seat, remark(each)) for each in asked or own.worst(_WORST)],
        asked=bool(asked),
        swings=chart.swings(coach, own),
    )


@router.get("/board", dependencies=HEAVY)
def board_picture(table_id: str, host: TheHost, step: Annotated[int, Query(ge=0)] = 0) -> Response:
    """Without its pieces. A review shows it many times over, and the browser draws it once."""
    with host.table(table_id) as table:
        match = table.snapshot()
    ui, view = game_of(match).ui.table, match.rules.view(match.state_at(step), None)
    board, labels = ui.board(match, view), ui.scene(match, view, ()).labels
    art = _PRINTED.sub(
        lambda found: found[1] + escape(labels.get(int(found[2]), found[3])), str(board.art)
    )
    size = complex(board.width, board.height)
    picture = svg.document(match.course.name, size, svg.box(0j, size, board.ground), art)
    return Response(picture, media_type="image/svg+xml")


@router.post("/again", dependencies=HEAVY)
def play_again(
    table_id: str,
    visitor: TheVisitor,
    step: Annotated[int, Form(ge=0)],
    seat: Annotated[int, Form(ge=0)],
) -> Response:
    with visitor.at(table_id) as (table, access):
        attempts.before_taking(table, access)
    return see(f"/tables/{visitor.practise(table_id, step, seat)}")
