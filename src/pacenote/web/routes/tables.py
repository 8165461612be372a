"""A table's pages."""

from fastapi import APIRouter, Response

from pacenote.core.protocol import Result
from pacenote.tables.table import Table
from pacenote.web.frames import turn_starts
from pacenote.web.routes.common import TheHost, see
from pacenote.web.scene import ui_of
from pacenote.web.templating import page

router = APIRouter(prefix="/tables/{table_id}", include_in_schema=False)


def _page(template: str, table: Table, **context: object) -> Response:
    return page(template, 200, table=table, match=table.match, game=table.match.game, **context)


@router.get("")
def table_page(table_id: str, host: TheHost) -> Response:
    with host.table(table_id) as table:
        if table.read_only:
            return see(f"/tables/{table.id}/replay")
        home = ui_of(table.match.game).home(table.id, table.match)
        return see(home) if home else _page("table.html", table)


@router.get("/replay")
def replay_page(table_id: str, host: TheHost) -> Response:
    with host.table(table_id) as table:
        return _page("replay.html", table, turns=turn_starts(table.match))


@router.get("/sheet")
def sheet_page(table_id: str, host: TheHost) -> Response:
    with host.table(table_id) as table:
        return _page("sheet.html", table, sheet=ui_of(table.match.game).sheet(table.match))


@router.get("/results")
def results_page(table_id: str, host: TheHost) -> Response:
    with host.table(table_id) as table:
        match = table.match
        result = match.pending if isinstance(match.pending, Result) else None
        return _page("results.html", table, result=result, sheet=ui_of(match.game).sheet(match))


@router.post("/practice")
def practise(table_id: str, host: TheHost) -> Response:
    return see(f"/tables/{host.practise(table_id)}")


@router.post("/delete")
def delete(table_id: str, host: TheHost) -> Response:
    host.delete(table_id)
    return see("/")
