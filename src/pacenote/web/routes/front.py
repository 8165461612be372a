"""The front page, the rules, and the health check."""

import re
from functools import cache
from importlib.resources import files

from fastapi import APIRouter, Response
from markdown_it import MarkdownIt
from markupsafe import Markup

from pacenote.core.game import Game
from pacenote.games import all_games
from pacenote.web.coaching.room import coach_ui_of
from pacenote.web.my_tables import my_tables
from pacenote.web.routes.common import TheGame
from pacenote.web.scene import ui_of
from pacenote.web.templating import page
from pacenote.web.visitor import TheVisitor

router = APIRouter()


@router.get("/healthz", summary="Whether the server is up")
def healthz() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/", include_in_schema=False)
def front_page(visitor: TheVisitor) -> Response:
    rooms = {game.name: ui_of(game) for game in all_games()}
    notes = {game.name: coach_ui_of(game).notes_title for game in all_games()}
    visitor.recognise()
    return page("front.html", rooms=rooms, titles=_titles(), notes=notes, tables=my_tables(visitor))


@router.get("/my-tables", include_in_schema=False)
def my_tables_part(visitor: TheVisitor) -> Response:
    return page("my_tables.html", titles=_titles(), tables=my_tables(visitor))


def _titles() -> dict[str, str]:
    return {game.name: game.title for game in all_games()}


@router.get("/games/{name}/rules", include_in_schema=False)
def rules_page(game: TheGame) -> Response:
    chapters, body = _rules(game)
    return page("rules.html", game=game, chapters=chapters, body=body)


@cache
def _rules(game: Game) -> tuple[list[Markup], Markup]:
    text = files(f"{game.package}.ui").joinpath("rules.md").read_text(encoding="utf-8")
    html = MarkdownIt("commonmark").enable("table").render(text)
    chapters: list[Markup] = []

    def anchored(heading: re.Match[str]) -> str:
        chapters.append(Markup(re.split(r" [(\[]", heading[1])[0]))
        return f'<h2 id="chapter-{len(chapters)}">{heading[1]}</h2>'

    html = re.sub(r"<h2>(.*?)</h2>", anchored, html)
    html = re.sub(r"\[R(:[^\]]*)?\]", r'<mark class="ruling">our ruling\1</mark>', html)
    return chapters, Markup(html)
