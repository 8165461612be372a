"""The front page, the rules, and the health check."""

from typing import Any

from fastapi import APIRouter, Response
from markupsafe import Markup

from pacenote.files.courses import own_course
from pacenote.kit.game import Game
from pacenote.kit.registry import from_each_game
from pacenote.kit.web import plain
from pacenote.kit.web.browser import offered
from pacenote.web.clubs.front import for_the_front_page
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
    visitor.recognise()
    own = _my_tables(visitor) | for_the_front_page(visitor)
    return page("front.html", 200, posters=from_each_game(_poster), **own)


def _poster(game: Game) -> Markup:
    ui = game.ui.table
    return ui.poster() or plain.poster(own_course(game, game.default_course), ui.piece)


@router.get("/my-tables", include_in_schema=False)
def my_tables_part(visitor: TheVisitor) -> Response:
    return page("my_tables.html", **_my_tables(visitor))


def _my_tables(visitor: Visitor) -> dict[str, Any]:
    return {
        "tables": my_tables(visitor),
        "operator": visitor.is_operator,
        # This only picks whom to remind of the operator's link.
        "may_be_operator": is_loopback(visitor.request.url.hostname),
    }


@router.get("/games/{name}/rules", include_in_schema=False)
def rules_page(game: TheGame) -> Response:
    return page("rules.html", game=game, rules=offered(rulebook(game)))
