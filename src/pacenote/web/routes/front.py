"""The front page, the rules, and the health check."""

from typing import Any

from fastapi import APIRouter, Response

from pacenote.kit.registry import all_games
from pacenote.web.my_tables import my_tables
from pacenote.web.reach import is_loopback
from pacenote.web.routes.common import TheGame
from pacenote.web.rulebook import rulebook
from pacenote.web.templating import page
from pacenote.web.visitor import TheVisitor, Visitor

router = APIRouter()


@router.get("/healthz", summary="Whether the server is up")
def healthz() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/", include_in_schema=False)
def front_page(visitor: TheVisitor) -> Response:
    rooms = {game.name: game.ui.table for game in all_games()}
    notes = {game.name: game.ui.coaching.notes_title for game in all_games()}
    visitor.recognise()
    return page("front.html", rooms=rooms, notes=notes, **_my_tables(visitor))


@router.get("/my-tables", include_in_schema=False)
def my_tables_part(visitor: TheVisitor) -> Response:
    return page("my_tables.html", **_my_tables(visitor))


def _my_tables(visitor: Visitor) -> dict[str, Any]:
    return {
        "titles": {game.name: game.title for game in all_games()},
        "tables": my_tables(visitor),
        "operator": visitor.is_operator,
        # This only picks whom to remind of the operator's link.
        "may_be_operator": is_loopback(visitor.request.url.hostname),
    }


@router.get("/games/{name}/rules", include_in_schema=False)
def rules_page(game: TheGame) -> Response:
    return page("rules.html", game=game, rules=rulebook(game))
