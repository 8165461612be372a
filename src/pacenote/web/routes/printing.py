"""Print and play, for any course or table."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from starlette.exceptions import HTTPException

from pacenote.hosting.transcript import Transcript
from pacenote.kit.printing.interface import Printout
from pacenote.kit.registry import game_of
from pacenote.kit.web.browser import offered
from pacenote.kit.web.forms import TheForm, see
from pacenote.kit.web.pages import HEAVY
from pacenote.kit.web.setup import chosen_course, chosen_options, form_context
from pacenote.web.jobs import in_worker
from pacenote.web.printing.kit_page import PrintSettings, answer
from pacenote.web.routes.common import TheGame, TheHost
from pacenote.web.templating import page
from pacenote.web.visitor import TheVisitor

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
def print_course(
    game: TheGame, course_id: str, host: TheHost, settings: TheSettings, request: Request
) -> Response:
    offered(game.ui.printing)
    race = Transcript.at_the_start(host.store.kept_courses.open(game, course_id))
    return in_worker(request, partial(_kit, race, settings, back=""))


@router.get("/tables/{table_id}/print")
@router.get("/games/{name}/print/{table_id}")
def print_table(
    table_id: str, visitor: TheVisitor, settings: TheSettings, request: Request
) -> Response:
    with visitor.at(table_id) as (table, _):
        game, race = game_of(table.match), table.transcript()
    offered(game.ui.printing)
    if request.path_params.get("name", game.name) != game.name:
        raise HTTPException(404)
    return in_worker(request, partial(_kit, race, settings, back=f"/tables/{table_id}"))


def _kit(race: Transcript, settings: PrintSettings, back: str) -> Response:
    """`back` is the address of the race's table, if it has one."""
    match = race.replay()
    game = game_of(match)
    ui = offered(game.ui.printing)
    names = match.names if back else settings.blank_names(ui)
    printout = Printout(match, names, bool(back), settings.sized(ui))
    parts = () if settings.picture else ui.parts(printout)
    about = {"course": match.course, "players": 0 if back else len(names), "back": back}
    return answer(game, settings, ui.boards(printout), parts, **about)
