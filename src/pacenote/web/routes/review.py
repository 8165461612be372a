"""The review of a table, and playing again from one of its decisions."""

import re
from functools import cache, partial
from html import escape
from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response
from markupsafe import Markup
from starlette.exceptions import HTTPException

from pacenote.analysis.debrief import Debrief
from pacenote.analysis.review import UNSEEN, Account, review
from pacenote.core.coaching import to_win
from pacenote.core.language import tr_later
from pacenote.hosting import attempts
from pacenote.hosting.transcript import Transcript
from pacenote.kit import svg
from pacenote.kit.registry import at_a_real_table, game_of
from pacenote.kit.web.forms import see
from pacenote.kit.web.pages import HEAVY
from pacenote.web.coaching import chart, lessons
from pacenote.web.jobs import in_worker, when_done
from pacenote.web.templating import page, render
from pacenote.web.visitor import TheVisitor

router = APIRouter(prefix="/tables/{table_id}", include_in_schema=False)

Number = Annotated[int | None, Query(ge=1)]

_TITLE = tr_later("Review")
_WORST = 3
_PRINTED = re.compile(r'(data-space="(\d+)"[^>]*>)([^<]*)')


@router.get("/review")
def review_page(
    table_id: str, visitor: TheVisitor, seat: Number = None, step: Number = None
) -> Response:
    """`seat` and `step` count from 1. `step` puts one decision on the board, not the worst."""
    host = visitor.host
    with visitor.at(table_id) as (table, _):
        match, race, over = table.match, table.transcript(), table.over or table.read_only
        about = {"table": table, "match": match, "game": match.game}
        if at_a_real_table(match):
            return page("coaching/unreviewable.html", 200, why=UNSEEN, **about)
        host.advice.check_review(table)
        people = (number for number, driver in enumerate(match.seats) if not driver.bot)
        whose = seat - 1 if seat else next(people, 0)
    visitor.note_advice(match.course)
    key = "review", table_id, len(race.entries)

    def show(html: str) -> Response:
        return page("coaching/review.html", 200, account=Markup(html), **about)

    def write_up(accounts: list[Account]) -> Response:
        if whose >= len(accounts):
            raise HTTPException(404)
        work = partial(_write_up, race, accounts, whose, step, table_id=table_id, over=over)
        job = host.jobs.ask((*key, whose, str(step), over), work, str, about=table_id)
        return when_done(visitor.request, job, show, _TITLE, **about)

    job = host.jobs.ask(key, partial(_accounts, race), list[Account], about=table_id, worded=False)
    return when_done(visitor.request, job, write_up, _TITLE, **about)


def _accounts(race: Transcript) -> list[Account]:
    return review(race.replay())


def _write_up(
    race: Transcript, accounts: list[Account], seat: int, step: int | None, **context: object
) -> str:
    match = race.replay()
    coach, own, debrief = match.coach, accounts[seat], Debrief(match)
    asked = [each for each in own.decisions if each.step + 1 == step]
    remark = cache(partial(debrief.remark, own))
    return render(
        "coaching/account.html",
        match=match,
        game=match.game,
        coach=coach,
        risk=game_of(match).ui.coaching.risk,
        seat=seat,
        accounts=accounts,
        debrief=debrief,
        to_win=to_win,
        remark=remark,
        turn=debrief.commentary.turn,
        chart=chart.chart(coach, accounts, seat, match.sealed_from(), debrief.out(own)),
        lessons=[lessons.lesson(match, seat, remark(each)) for each in asked or own.worst(_WORST)],
        asked=bool(asked),
        swings=chart.swings(coach, own),
        **context,
    )


@router.get("/board", dependencies=HEAVY)
def board_picture(
    table_id: str, visitor: TheVisitor, request: Request, step: Annotated[int, Query(ge=0)] = 0
) -> Response:
    """Draw it without pieces. A review shows it many times over, and the browser draws it once."""
    with visitor.at(table_id) as (table, _):
        work = partial(_board, table.transcript(), step)
    return Response(in_worker(request, work), media_type="image/svg+xml")


def _board(race: Transcript, step: int) -> str:
    match = race.replay()
    ui, view = game_of(match).ui.table, match.rules.view(match.state_at(step), None)
    board, labels = ui.board(match, view), ui.scene(match, view, ()).labels
    art = _PRINTED.sub(
        lambda found: found[1] + escape(labels.get(int(found[2]), found[3])), str(board.art)
    )
    size = complex(board.width, board.height)
    return svg.document(match.course.name, size, svg.box(0j, size, board.ground), art)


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
