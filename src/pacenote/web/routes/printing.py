"""Print and play, for any course or table."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response
from starlette.exceptions import HTTPException

from pacenote.kit.game import Game
from pacenote.kit.printing.interface import Job
from pacenote.kit.registry import game_of
from pacenote.web.floods import HEAVY
from pacenote.web.printing.order import Order, answer
from pacenote.web.routes.common import TheForm, TheGame, TheHost, see
from pacenote.web.routes.notes import studied
from pacenote.web.routes.setup import chosen_course, chosen_options, form_context
from pacenote.web.templating import page

router = APIRouter(include_in_schema=False, dependencies=HEAVY)

TheOrder = Annotated[Order, Depends()]


@router.get("/games/{name}/print")
def before_any_course(game: TheGame, order: TheOrder) -> Response:
    ui = game.ui.printing
    if parts := ui.courseless(order.sized(ui)):
        return answer(game, order, (), parts, course=None, players=0, back="")
    return choose_course(game)


@router.get("/games/{name}/print/course")
def choose_course(game: TheGame) -> Response:
    return page("printing/choose.html", title="Print and play", **form_context(game))


@router.post("/games/{name}/print")
def keep_course(game: TheGame, form: TheForm, host: TheHost) -> Response:
    study = host.timekeeper.keep_study(chosen_course(game, form), chosen_options(game, form))
    return see(f"/games/{game.name}/print/course/{study}")


@router.get("/games/{name}/print/course/{study}")
def print_course(game: TheGame, study: str, host: TheHost, order: TheOrder) -> Response:
    match, ui = studied(host, game, study), game.ui.printing
    job = Job(match, order.blank_names(ui), False, order.sized(ui))
    return _kit(job, order, players=len(job.names), back="")


@router.get("/tables/{table_id}/print")
def print_table(table_id: str, host: TheHost, order: TheOrder) -> Response:
    return _table(table_id, host, order, None)


@router.get("/games/{name}/print/{table_id}")
def print_games_table(game: TheGame, table_id: str, host: TheHost, order: TheOrder) -> Response:
    return _table(table_id, host, order, game)


def _table(table_id: str, host: TheHost, order: Order, game: Game | None) -> Response:
    with host.table(table_id) as table:
        match = table.snapshot()
    if game not in (None, match.game):
        raise HTTPException(404)
    job = Job(match, match.names, True, order.sized(game_of(match).ui.printing))
    return _kit(job, order, players=0, back=f"/tables/{table_id}")


def _kit(job: Job, order: Order, **context: object) -> Response:
    game = game_of(job.match)
    ui = game.ui.printing
    parts = () if order.picture else ui.parts(job)
    return answer(game, order, ui.boards(job), parts, course=job.match.course, **context)
