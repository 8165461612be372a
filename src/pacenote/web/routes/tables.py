"""A table's pages."""

import sys
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse

from pacenote.core.fairness import verify
from pacenote.core.match import Match
from pacenote.core.protocol import Decision, Result
from pacenote.hosting import attempts
from pacenote.hosting.table import Table
from pacenote.kit.registry import game_of
from pacenote.kit.web.access import Access
from pacenote.kit.web.forms import see
from pacenote.kit.web.pages import HEAVY
from pacenote.web.frames import turn_starts
from pacenote.web.log import AT_A_CLICK, log_of
from pacenote.web.rulebook import rulebook
from pacenote.web.templating import page
from pacenote.web.visitor import TheVisitor

router = APIRouter(prefix="/tables/{table_id}", include_in_schema=False)

Step = Annotated[int, Query(ge=0)]


def page_of(template: str, table: Table, access: Access, **context: object) -> Response:
    match = table.match
    about = {"match": match, "game": match.game, "table": table, "access": access}
    notes_title = game_of(match).ui.coaching.notes_title
    return page(template, 200, notes_title=notes_title, **about | context)


@router.get("")
def table_page(table_id: str, visitor: TheVisitor) -> Response:
    with visitor.at(table_id) as (table, access):
        if table.read_only:
            return see(f"/tables/{table.id}/replay")
        if table.status == "gathering":
            return see(f"/tables/{table.id}/seats")
        match = table.match
        pages = game_of(match).ui.pages
        if pages and (home := pages.home(table.id, match, access)):
            return see(home)
        rules, new = rulebook(game_of(match)), _yet_to_move(match, access)
        return page_of("table.html", table, access, rules=rules, new=new)


def _yet_to_move(match: Match, access: Access) -> bool:
    mine = {n for n, seat in enumerate(match.seats) if access.drives(n) and not seat.bot}
    given = (step.given for step in match.steps)
    return bool(mine) and not any(isinstance(it, Decision) and it.seat in mine for it in given)


@router.get("/replay")
def replay_page(table_id: str, visitor: TheVisitor) -> Response:
    with visitor.at(table_id) as (table, access):
        people = (number for number, seat in enumerate(table.match.seats) if not seat.bot)
        own = next(iter(access.seats), next(people, 0))
        return page_of("replay.html", table, access, turns=turn_starts(table.match), own_seat=own)


@router.get("/page/log")
def earlier_lines(
    table_id: str, visitor: TheVisitor, since: Step = 0, before: Step = sys.maxsize
) -> Response:
    with visitor.at(table_id) as (table, _):
        return HTMLResponse(log_of(table, since, before, AT_A_CLICK)[0])


@router.get("/log", dependencies=HEAVY)
def whole_log(table_id: str, visitor: TheVisitor) -> Response:
    """A game's own page links here, since it has no frames to add earlier lines to."""
    with visitor.at(table_id) as (table, access):
        lines, _ = log_of(table, 0, len(table.match.steps), sys.maxsize)
        return page_of("whole_log.html", table, access, lines=lines)


@router.get("/sheet")
def sheet_page(table_id: str, visitor: TheVisitor) -> Response:
    with visitor.at(table_id) as (table, access):
        sheet = game_of(table.match).ui.table.sheet(table.match)
        return page_of("sheet.html", table, access, sheet=sheet)


@router.get("/results")
def results_page(table_id: str, visitor: TheVisitor) -> Response:
    with visitor.at(table_id) as (table, access):
        match = table.match
        result = match.pending if isinstance(match.pending, Result) else None
        sheet = game_of(match).ui.table.sheet(match)
        return page_of("results.html", table, access, result=result, sheet=sheet)


@router.get("/dice")
def dice_page(table_id: str, visitor: TheVisitor) -> Response:
    with visitor.at(table_id) as (table, access):
        match = table.snapshot()
        revealed = table.over and match.dice.seed is not None
    verdict = verify(match) if revealed else None  # Measuring again is too slow to hold the lock.
    return page_of("dice.html", table, access, match=match, verdict=verdict)


@router.post("/practice", dependencies=HEAVY)
def practise(table_id: str, visitor: TheVisitor) -> Response:
    with visitor.at(table_id) as (table, access):
        attempts.before_taking(table, access)
    return see(f"/tables/{visitor.practise(table_id)}")


@router.post("/delete")
def delete(table_id: str, visitor: TheVisitor) -> Response:
    visitor.delete(table_id)
    return see("/")
