"""Print and play, for any course or table."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response
from starlette.exceptions import HTTPException

from pacenote.kit.game import Game
from pacenote.kit.printing.interface import Printout
from pacenote.kit.registry import game_of
from pacenote.kit.web.browser import offered
from pacenote.kit.web.forms import TheForm, see
from pacenote.kit.web.pages import HEAVY
from pacenote.kit.web.setup import chosen_course, chosen_options, form_context
from pacenote.web.printing.kit_page import PrintSettings, answer
from pacenote.web.routes.common import TheGame, TheHost
from pacenote.web.templating import page

router = APIRouter(include_in_schema=False, dependencies=HEAVY)

TheSettings = Annotated[PrintSettings, Depends()]


@router.get("/games/{name}/print")
def before_any_course(game: TheGame, settings: TheSettings) -> Response:
    ui = offered(game.ui.printing)
    if parts := ui.courseless(settings.sized(ui)):
        return answer(game, settings, (), parts, course=None, players=0, back="")
    return choose_course(game)


@router.get("/games/{name}/print/course")
def choose_course(game: TheGame) -> Response:
    offered(game.ui.printing)
    return page("printing/choose.html", title="Print and play", **form_context(game))


@router.post("/games/{name}/print")
def keep_course(game: TheGame, form: TheForm, host: TheHost) -> Response:
    offered(game.ui.printing)
    course_id = host.store.kept_courses.keep(chosen_course(game, form), chosen_options(game, form))
    return see(f"/games/{game.name}/print/course/{course_id}")


@router.get("/games/{name}/print/course/{course_id}")
def print_course(game: TheGame, course_id: str, host: TheHost, settings: TheSettings) -> Response:
    match, ui = host.store.kept_courses.open(game, course_id), offered(game.ui.printing)
    printout = Printout(match, settings.blank_names(ui), False, settings.sized(ui))
    return _kit(printout, settings, players=len(printout.names), back="")


@router.get("/tables/{table_id}/print")
def print_table(table_id: str, host: TheHost, settings: TheSettings) -> Response:
    return _table(table_id, host, settings, None)


@router.get("/games/{name}/print/{table_id}")
def print_games_table(
    game: TheGame, table_id: str, host: TheHost, settings: TheSettings
) -> Response:
    return _table(table_id, host, settings, game)


def _table(table_id: str, host: TheHost, settings: PrintSettings, game: Game | None) -> Response:
    with host.table(table_id) as table:
        match = table.snapshot()
    if game not in (None, match.game):
        raise HTTPException(404)
    printout = Printout(
        match, match.names, True, settings.sized(offered(game_of(match).ui.printing))
    )
    return _kit(printout, settings, players=0, back=f"/tables/{table_id}")


def _kit(printout: Printout, settings: PrintSettings, **context: object) -> Response:
    game = game_of(printout.match)
    ui = offered(game.ui.printing)
    parts = () if settings.picture else ui.parts(printout)
    return answer(
        game, settings, ui.boards(printout), parts, course=printout.match.course, **context
    )
