"""Best play on a course: pace notes, or whatever the game's coach has to say."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup
from starlette.exceptions import HTTPException

from pacenote.core.errors import BadInput
from pacenote.core.language import tr
from pacenote.core.match import Match
from pacenote.hosting import attempts
from pacenote.hosting.table import Table
from pacenote.hosting.transcript import Transcript
from pacenote.kit.kept_courses import on_the_grid, outdated, stored_id
from pacenote.kit.registry import game_of
from pacenote.kit.web.forms import TheForm, see
from pacenote.kit.web.pages import HEAVY
from pacenote.kit.web.setup import chosen_course, chosen_options, form_context
from pacenote.web.jobs import when_done
from pacenote.web.routes.common import TheGame, TheHost
from pacenote.web.templating import page
from pacenote.web.visitor import TheVisitor, Visitor

router = APIRouter(include_in_schema=False)

Stage = Annotated[int, Query(ge=1)]


@router.get("/games/{name}/notes")
def choose_course(game: TheGame) -> Response:
    return page("coaching/choose.html", title=game.ui.coaching.notes_title, **form_context(game))


@router.post("/games/{name}/notes", dependencies=HEAVY)
def keep_course(game: TheGame, form: TheForm, host: TheHost) -> Response:
    course_id = host.store.kept_courses.keep(chosen_course(game, form), chosen_options(game, form))
    return see(f"/games/{game.name}/notes/{course_id}")


@router.get("/games/{name}/notes/{course_id}")
def course_notes(
    game: TheGame, course_id: str, visitor: TheVisitor, stage: Stage = 1, slow: bool = False
) -> Response:
    match = visitor.host.store.kept_courses.open(game, course_id)
    return _notes(visitor, match, stage, slow, course_id=course_id)


@router.get("/tables/{table_id}/notes")
def table_notes(
    table_id: str, visitor: TheVisitor, stage: Stage = 1, slow: bool = False
) -> Response:
    with visitor.at(table_id) as (table, access):
        if not (table.hints or visitor.host.advice.allows(table)):
            raise BadInput(
                tr("this table does not allow hints"), tr("Come back when the race is over")
            )
        attempts.before_taking(table, access)
    match = on_the_grid(table.match.course, table.match.options, table.match.rules_version)
    return _notes(visitor, match, stage, slow, table=table)


def _notes(
    visitor: Visitor, match: Match, stage: int, slow: bool, **context: Table | str
) -> Response:
    """With `slow`, answer with only the part that the page asks for once it is shown."""
    ui = game_of(match).ui.coaching
    if match.game.coach is None or stage > max(len(ui.stages(match)), 1):
        raise HTTPException(404)
    key = "notes", stored_id(match), stage, slow
    visitor.note_advice(match.course)
    work = partial(_write, Transcript.at_the_start(match), stage, slow)
    job = visitor.host.jobs.ask(key, work, str, topic=stored_id(match))
    about = {"game": match.game, "match": match, "outdated": outdated(match), **context}

    def show(html: str) -> Response:
        notes = Markup(html)
        own = {"notes": notes, "stage": stage, "stages": ui.stages(match), "title": ui.notes_title}
        return page("coaching/notes.html", 200, slow_title=ui.slow_notes_title, **own, **about)

    return when_done(visitor.request, job, HTMLResponse if slow else show, ui.notes_title, **about)


def _write(race: Transcript, stage: int, slow: bool) -> str:
    match = race.replay()
    ui = game_of(match).ui.coaching
    return (ui.slow_notes if slow else ui.notes)(match, stage)
