"""A game's training page, and the way from it to the next puzzle or mistake."""

import secrets
from functools import partial
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.exceptions import HTTPException

from pacenote.analysis.training import progress, puzzles
from pacenote.analysis.training.form import form_of
from pacenote.clubs.fair_play import barring
from pacenote.core.game import Course
from pacenote.core.language import tr, tr_later, tr_n
from pacenote.files.courses import own_course
from pacenote.kit.game import Game
from pacenote.kit.registry import find_game
from pacenote.kit.web.access import NotAllowed
from pacenote.kit.web.browser import offered
from pacenote.kit.web.forms import see
from pacenote.web.jobs import PATIENCE_SECONDS, UNDER_WAY, in_worker, when_done
from pacenote.web.routes.common import TheGame
from pacenote.web.templating import page, render
from pacenote.web.training.address import Address, shipped_grid
from pacenote.web.training.own_races import Mistake, OwnRace, mistakes, own_races
from pacenote.web.visitor import TheVisitor, Visitor

router = APIRouter(prefix="/games/{name}", include_in_schema=False)

_WAITING = "training/waiting.html"
_HABITS = 5
_CHARTED = 30


@router.get("/training")
def training_page(game: TheGame, visitor: TheVisitor) -> Response:
    offered(game.coach)
    visitor.recognise()
    answers = visitor.host.store.training.answers(visitor.owner, game.name)
    first = progress.first_tries(answers)
    shown = page(
        "training/hub.html",
        game=game,
        training=game.trainer,
        learned={int(each.puzzle) for each in answers if each.kind == "lesson" and each.right},
        level=puzzles.LEVELS[progress.level(answers)],
        tried=len(first),
        solved=sum(each.right for each in first),
        driver=visitor.driver,
    )
    shown.headers["Cache-Control"] = "no-store"  # Back must not show it as it was.
    return shown


def _waiting(visitor: Visitor, game: Game, races: list[OwnRace]) -> list[Mistake]:
    return mistakes(races, visitor.host.store.training.answers(visitor.owner, game.name))


@router.get("/training/form")
def form_part(game: TheGame, visitor: TheVisitor) -> Response:
    """It answers 202 for as long as races remain to be summed up."""
    offered(game.coach)
    races, job = own_races(visitor, game)
    if job:
        job.over.wait(PATIENCE_SECONDS)
        doing = tr("Reviewing your races: {n} done", n=len(races))
        return JSONResponse({"doing": doing, "done": job.done}, UNDER_WAY)
    waiting, now = _waiting(visitor, game, races), visitor.host.now()
    due = sum(each.due <= now for each in waiting)
    wait = _in_words(waiting[due].due - now) if waiting[due:] else ""
    about = {"due": due, "later": len(waiting) - due, "wait": wait}
    return HTMLResponse(in_worker(visitor.request, partial(_form, game.name, races, about)))


def _in_words(seconds: float) -> str:
    if seconds >= 86_400:
        return tr_n("in {n} day", "in {n} days", round(seconds / 86_400))
    if seconds >= 3600:
        return tr_n("in {n} hour", "in {n} hours", round(seconds / 3600))
    return tr_n("in {n} minute", "in {n} minutes", max(round(seconds / 60), 1))


def _form(name: str, races: list[OwnRace], about: dict[str, object]) -> str:
    """It is for a worker, since a coach words the figures and is slow to import."""
    game = find_game(name)
    form = form_of([race.form for race in races])
    charted = [race for race in races if race.form.decisions][-_CHARTED:]
    return render(
        "training/form.html",
        game=game,
        coach=shipped_grid(game, game.default_course).coach,
        form=form,
        habits=form.habits[:_HABITS],
        races=charted,
        most=max((race.form.rate for race in charted), default=0) or 1,
        **about,
    )


@router.get("/training/mistake")
def next_mistake(game: TheGame, visitor: TheVisitor) -> Response:
    """Lead to the mistake that has waited longest, once the races have been summed up."""
    host, (races, job) = visitor.host, own_races(visitor, game)
    for each in _waiting(visitor, game, races):
        if each.due > host.now():
            break
        with host.table(each.race.table_id) as table:
            course = table.match.course
        if _free(visitor, course):
            return see(each.link)
    if job:
        again = see(f"/games/{game.name}/training/mistake")
        return when_done(
            visitor.request, job, lambda _: again, tr_later("Training"), _WAITING, game=game
        )
    return see(f"/games/{game.name}/training")


def _free(visitor: Visitor, course: Course) -> bool:
    """Say whether no open round bars advice on a course, and no time trial would be marked."""
    host = visitor.host
    return not (
        barring(host, visitor.driver, course) or host.attempts.helped(visitor.browser, course)
    )


@router.get("/puzzles")
def next_puzzle(
    game: TheGame,
    visitor: TheVisitor,
    theme: str = "",
    seed: Annotated[int | None, Query(ge=0, lt=2**32)] = None,
) -> Response:
    """The seed is in the address, so that a page that waits goes on asking for the same one."""
    training, host = game.trainer, visitor.host
    if not training.themes or (theme and theme not in training.themes):
        raise HTTPException(404)
    if seed is None:
        query = urlencode({"theme": theme, "seed": secrets.randbits(32)})
        return see(f"/games/{game.name}/puzzles?{query}")
    courses = ((name, own_course(game, name)) for name in training.courses)
    free = [name for name, it in courses if _free(visitor, it) and not visitor.races_unaided(it)]
    if not free:
        raise NotAllowed(
            tr("you are racing on every course that has puzzles"), tr("Ask again afterwards")
        )
    level = progress.level(host.store.training.answers(visitor.owner, game.name))
    asked = game.name, free, theme, level, seed
    work = partial(_find, *asked)
    job = host.jobs.ask(("puzzle", *asked), work, puzzles.Puzzle, topic=game.name, worded=False)

    def show(found: puzzles.Puzzle) -> Response:
        at, line = found.moment.at, list(found.moment.line)
        address = Address(game=game.name, course=found.course, at=at, then=line, theme=theme)
        return see(address.path("puzzle") + address.query())

    return when_done(visitor.request, job, show, tr_later("Puzzles"), _WAITING, game=game)


def _find(name: str, courses: list[str], theme: str, level: int, seed: int) -> puzzles.Puzzle:
    game = find_game(name)
    return puzzles.find(
        {course: shipped_grid(game, course) for course in courses}, theme, level, seed
    )
