"""The course editor's page, and what it asks as a draft changes."""

import secrets
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, Field, JsonValue

from pacenote.core.errors import BadInput, at
from pacenote.core.game import Course, course_data
from pacenote.core.limits import COURSE_BYTES, SPACES
from pacenote.core.schema import fold
from pacenote.files.courses import own_courses, parse_course, write_course
from pacenote.files.disk import check_size
from pacenote.files.plugins import game_names
from pacenote.files.text import decode, is_json
from pacenote.kit.editor import shifts
from pacenote.kit.editor.draft import Draft
from pacenote.kit.editor.interface import Edit, Study
from pacenote.kit.editor.keys import read_keys
from pacenote.kit.game import Game
from pacenote.kit.registry import find_game
from pacenote.kit.web.browser import offered
from pacenote.kit.web.forms import TheForm
from pacenote.kit.web.pages import HEAVY
from pacenote.web.editor import edits, views
from pacenote.web.editor.handover import shipped_text
from pacenote.web.editor.reading import read_draft
from pacenote.web.jobs import PATIENCE_SECONDS, in_worker
from pacenote.web.routes import drafts
from pacenote.web.routes.common import TheGame, TheHost
from pacenote.web.templating import page, render
from pacenote.web.visitor import TheVisitor


def _has_editor(game: TheGame) -> None:
    offered(game.ui.editor)


router = APIRouter(
    prefix="/games/{name}/editor", include_in_schema=False, dependencies=[Depends(_has_editor)]
)
router.include_router(drafts.router)

Path = Annotated[str, Field(max_length=200)]
Coordinate = Annotated[float, Field(ge=-1e7, le=1e7)]


class Asked(BaseModel):
    do: Path
    keys: Path = ""
    value: JsonValue = None
    points: Annotated[list[tuple[Coordinate, Coordinate]], Field(max_length=SPACES)] = []


class Sent(BaseModel):
    text: str
    picked: Path = ""
    edit: Asked | None = None
    art: Path = ""
    """This is the digest of the board that the page has already."""
    shown: str | None = None
    """This is the text that the page last drew, if it has been changed other than by an edit."""
    dragging: bool = False
    page: Path = ""


@router.get("")
def editor_page(game: TheGame, visitor: TheVisitor) -> Response:
    visitor.recognise()
    return page(
        "editor/page.html",
        game=game,
        courses=own_courses(game),
        limit=COURSE_BYTES,
        site=visitor.site,
        only_here=visitor.only_here,
        ui=game.ui.table,
        editor=offered(game.ui.editor),
    )


@router.post("/start")
def start(game: TheGame, form: TheForm) -> dict[str, str]:
    """Return a new draft's text. A file with faults opens, since this is the place to mend it."""
    match form.fields.get("source"):
        case "blank":
            text = offered(game.ui.editor).blank
        case "random":
            text = write_course(game.course_from_seed(secrets.randbelow(10**6)))
        case "file":
            name, data = form.file("a course file")
            with at(name):
                text = _opened(game, data)
        case _:
            text = shipped_text(game, form.fields.get("course", game.default_course))
    return {"text": text}


def _opened(game: Game, data: bytes) -> str:
    check_size(len(data), COURSE_BYTES)
    if is_json(text := decode(data)):
        raise BadInput("this is JSON, as a race's record is", "Choose a course, a .toml file")
    try:
        named = fold(str(Draft(text).get(("game",))))
    except BadInput:
        return text
    if named in game_names() and named != game.name:
        raise BadInput(f"that course is for {find_game(named).title}", "Open it in its own editor")
    return text


@router.post("/view", dependencies=HEAVY)
def view(game: TheGame, sent: Sent, request: Request) -> dict[str, Any]:
    return in_worker(request, partial(_view, game, sent))


def _view(game: Game, sent: Sent) -> dict[str, Any]:
    try:
        draft = Draft(sent.text)
    except BadInput as error:
        if sent.edit:
            raise
        return views.unreadable(error)
    if sent.shown is not None:
        with suppress(BadInput):
            draft.shifts += shifts.between(Draft(sent.shown).data, draft.data)
    editor, picked = offered(game.ui.editor), read_keys(sent.picked)
    if asked := sent.edit:
        points = [complex(*point) for point in asked.points]
        edit = Edit(asked.do, read_keys(asked.keys), asked.value, points)
        picked = edits.apply(editor, read_draft(game, editor, draft, picked, check=False), edit)
    editing = read_draft(game, editor, draft, picked, check=not sent.dragging)
    return views.view(editor, editing, sent.art)


def _on_the_board(game: Game, sent: Sent) -> Course:
    whole = parse_course(sent.text.encode(errors="replace"))
    if whole.game != game.name:
        raise BadInput(f"that course is for {whole.game}", "Open it in its own editor")
    return Course(game, offered(game.ui.editor).studied(whole.layout, read_keys(sent.picked)))


@router.post("/picture", dependencies=HEAVY)
def picture(game: TheGame, sent: Sent, request: Request) -> dict[str, str]:
    return {"svg": in_worker(request, partial(_picture, game, sent))}


def _picture(game: Game, sent: Sent) -> str:
    return offered(game.ui.editor).picture(_on_the_board(game, sent))


@router.post("/study")
def study(game: TheGame, sent: Sent, host: TheHost, visitor: TheVisitor) -> dict[str, Any]:
    course = in_worker(visitor.request, partial(_on_the_board, game, sent))
    key, work = ("study", course_data(course)), partial(_study, game, course)
    job = host.jobs.ask(key, work, Study, for_page=sent.page)
    if not job.over.wait(PATIENCE_SECONDS):
        return {"doing": job.doing}
    if job.result is None:
        host.jobs.forget(job)
        return {"failure": job.failure}
    visitor.note_advice(course)
    figures = render("editor/figures.html", figures=job.result.figures)
    return {"figures": figures, "overlay": job.result.overlay, "notes": job.result.notes}


def _study(game: Game, course: Course) -> Study:
    return offered(game.ui.editor).study(course)
