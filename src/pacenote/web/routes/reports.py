"""A course's balance report: asking for it, waiting, reading it and saving it."""

import secrets
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from markupsafe import Markup
from starlette.exceptions import HTTPException

from pacenote.core.errors import BadInput, at
from pacenote.core.game import Course
from pacenote.core.schema import convert
from pacenote.files.courses import write_course
from pacenote.files.text import decode
from pacenote.hosting.host import Host
from pacenote.hosting.transcript import Transcript
from pacenote.kit.editor.links import link_to
from pacenote.kit.game import Game
from pacenote.kit.web.forms import Form, TheForm, download, see
from pacenote.kit.web.setup import chosen_course, chosen_options, form_context
from pacenote.web import reports
from pacenote.web.editor.handover import shipped_text
from pacenote.web.jobs import when_done
from pacenote.web.reports import ReportFiles, ReportRequest
from pacenote.web.routes.common import TheGame, TheHost
from pacenote.web.templating import page
from pacenote.web.visitor import TheVisitor

router = APIRouter(prefix="/games/{name}/report", include_in_schema=False)

_BOTS = "club,club,club"
_RACES = 200
_GONE = 410


def _asked(game: TheGame, key: str, host: TheHost) -> ReportRequest:
    asked = host.jobs.kept(("report request", key), ReportRequest)
    if asked is None or asked.game != game.name:
        raise HTTPException(_GONE, "The server does not have this report now. Ask for it again.")
    return asked


TheAsked = Annotated[ReportRequest, Depends(_asked)]


@router.get("")
def choose_course(game: TheGame) -> Response:
    limits = {"bots": _BOTS, "races": _RACES, "limits": reports}
    return page("reports/choose.html", 200, title="Balance report", **limits, **form_context(game))


@router.post("")
def ask_for_report(game: TheGame, form: TheForm, visitor: TheVisitor) -> Response:
    visitor.check_advice(course := chosen_course(game, form))
    return _ask(visitor.host, course, _source(game, course, form), chosen_options(game, form), form)


def _source(game: Game, course: Course, form: Form) -> str:
    match form.fields.get("source"):
        case "file":
            return decode(form.file("a course file")[1])
        case "shipped" if form.fields.get("course") in game.courses:
            return shipped_text(game, form.fields["course"])
    return write_course(course)


@router.post("/{key}/again")
def ask_again(asked: TheAsked, form: TheForm, visitor: TheVisitor) -> Response:
    match = Transcript(asked.opening).replay()
    visitor.check_advice(match.course)
    return _ask(visitor.host, match.course, asked.source, match.options, form)


def _ask(host: Host, course: Course, source: str, options: Any, form: Form) -> Response:
    races, bots = _number(form, "races"), form.fields.get("bots", "").strip() or _BOTS
    seed = _number(form, "dice")  # In this form, `seed` makes a random course.
    races = _RACES if races is None else races
    asked = reports.request_for(course, source, options, bots, races, seed)
    host.jobs.keep(("report request", key := secrets.token_hex(12)), asked)
    return see(f"/games/{course.game}/report/{key}")


def _number(form: Form, name: str) -> int | None:
    with at(name):
        text = form.fields.get(name, "").strip()
        return convert(text, int) if text else None


@router.get("/{key}")
def show_report(
    game: TheGame, key: str, asked: TheAsked, host: TheHost, request: Request
) -> Response:
    about = {"game": game, "asked": asked, "path": f"/games/{game.name}/report/{key}"}

    def show(files: ReportFiles) -> Response:
        field = {"bots": asked.bots, "races": asked.races, "limits": reports}
        body, editor = Markup(files.body), link_to(game.name, asked.source)
        return page("reports/report.html", 200, body=body, editor=editor, **field, **about)

    job = host.jobs.ask(("report", key), asked.make, ReportFiles)
    return when_done(request, job, show, "Balance report", "reports/waiting.html", **about)


@router.post("/{key}/stop")
def stop_report(key: str, asked: TheAsked, host: TheHost) -> Response:
    host.jobs.stop(("report", key))
    return see(f"/games/{asked.game}/report/{key}")


@router.get("/{key}/report.html")
def download_report(key: str, asked: TheAsked, host: TheHost) -> Response:
    return download(_files(host, key).page, f"{asked.course} balance", "html", "text/html")


@router.get("/{key}/races.csv")
def download_races(key: str, asked: TheAsked, host: TheHost) -> Response:
    return download(_files(host, key).csv, f"{asked.course} races", "csv", "text/csv")


def _files(host: Host, key: str) -> ReportFiles:
    if (files := host.jobs.kept(("report", key), ReportFiles)) is None:
        raise BadInput("this report is not ready", "Wait for its page to show it")
    return files
