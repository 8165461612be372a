"""Time trials: a stage alone, against par and a ghost."""

from collections import defaultdict
from contextlib import suppress
from datetime import date
from functools import lru_cache

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup
from msgspec.structs import replace

from pacenote.core.errors import BadInput, at
from pacenote.core.game import Course
from pacenote.core.match import Dice, Match, Seat
from pacenote.files.records import parse_record
from pacenote.games.rallyman.course import stage_alone
from pacenote.games.rallyman.drawing import outline_svg
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.ui import GAME
from pacenote.games.rallyman.ui.web.best_times import Label, Rankings, label_of
from pacenote.games.rallyman.ui.web.ghosts import ghost_of
from pacenote.hosting.co_driver import Prepared, preparing
from pacenote.hosting.host import Host
from pacenote.hosting.table import NoSuchTable
from pacenote.hosting.timekeeper import on_the_grid, outdated, stored_id
from pacenote.kit.web.forms import Form, TheForm, see
from pacenote.kit.web.pages import Link
from pacenote.kit.web.setup import chosen_course, chosen_options, form_context
from pacenote.library.seats import named
from pacenote.store.trials import Trial, public_id
from pacenote.web.coaching.waiting import TheWaiter
from pacenote.web.floods import HEAVY
from pacenote.web.routes.common import TheHost
from pacenote.web.routes.notes import studied
from pacenote.web.templating import page, render
from pacenote.web.visitor import TheVisitor, Visitor

TRIALS = "/games/rallyman/trial"
LINKS = (Link("Time trial", TRIALS),)

router = APIRouter(prefix="/trial")

_SHIPPED = "This server’s best times"
_OWN = "On players’ own courses"
_EARLIER = "Before the rules were corrected"
_NEED_RIVALS = ("traffic", "overtake_gear", "start_order")


def trial_path(study: str, stage: int) -> str:
    return f"{TRIALS}/{study}/{stage}"


def _alone(rally: Match[Rallyman], stage: int) -> Match:
    """Options that only rivals feel are dropped, so that they do not divide the best times."""
    options = replace(rally.options, **{name: getattr(Options(), name) for name in _NEED_RIVALS})
    course = Course(GAME, stage_alone(rally.course.layout, stage))
    return on_the_grid(course, options, rally.rules_version)


@lru_cache(maxsize=4096)
def _label(host: Host, study: str, stage: int) -> Label:
    """A kept course never changes, so the list of times need not read them all at every visit."""
    return label_of(_alone(studied(host, GAME, study, stage), stage))


def _mine(visitor: Visitor) -> set[str]:
    return {listing.id for listing, _, access in visitor.tables() if access.takes_part}


@router.get("")
def choose_stage(host: TheHost) -> Response:
    contests = defaultdict(list)
    for run in reversed(host.timekeeper.runs(GAME.name)):
        if run.seconds is not None:
            contests[run.contest].append(run)
    started = host.store.trials.started()
    sections: dict[str, list[object]] = {_SHIPPED: [], _OWN: [], _EARLIER: []}
    for contest, runs in contests.items():
        with suppress(BadInput, ValueError):  # One damaged course must not spoil the list.
            label = _label(host, runs[0].study, runs[0].stage)
            board = trial_path(runs[0].study, runs[0].stage), label
            section = _EARLIER if label.earlier else _OWN if label.mark else _SHIPPED
            sections[section].append((*board, Rankings(runs[::-1], started[contest], ())))
    context = form_context(GAME)
    return page("rallyman/trials.html", 200, title="Time trial", sections=sections, **context)


@router.post("", dependencies=HEAVY)
def keep_course(form: TheForm, host: TheHost) -> Response:
    study = host.timekeeper.keep_study(chosen_course(GAME, form), chosen_options(GAME, form))
    return see(trial_path(study, 1))


@router.get("/{study}/{stage}")
def start_line(study: str, stage: int, visitor: TheVisitor) -> Response:
    """A course that was kept under earlier rules shows its times, and leads on to today's."""
    host = visitor.host
    rally = studied(host, GAME, study, stage)
    match = _alone(rally, stage)
    contest = stored_id(match)
    runs, mine = host.timekeeper.runs(GAME.name, contest), _mine(visitor)
    board = Rankings(runs, host.store.trials.started().get(contest, 0), mine)
    today = trial_path(host.timekeeper.renew_study(rally), stage) if outdated(rally) else ""
    if today and not board.times:
        return see(today)
    under_way = host.store.trials.under_way(visitor.browser)
    return page(
        "rallyman/trial.html",
        game=GAME,
        rally=rally.course.name,
        roads=rally.rules.setup.roads,
        study=study,
        stage=stage,
        outline=Markup(outline_svg(match.rules.setup.roads[0])),
        label=label_of(match),
        today=today,
        job=None if today else preparing(host.workshop, match),
        driver=next((run.driver for run in reversed(runs) if run.table_id in mine), ""),
        unfinished=next((run for run, its in under_way.items() if its == contest), ""),
        board=board,
        trial_path=trial_path,
    )


@router.get("/{study}/{stage}/par")
def par(study: str, stage: int, host: TheHost, waiter: TheWaiter) -> Response:
    def show(prepared: Prepared) -> Response:
        return HTMLResponse(render("rallyman/par.html", par=prepared.par))

    match = _alone(studied(host, GAME, study, stage), stage)
    return waiter.answer(preparing(host.workshop, match), show, "Par", game=GAME, match=match)


@router.post("/{study}/{stage}")
def start(study: str, stage: int, form: TheForm, visitor: TheVisitor) -> Response:
    host = visitor.host
    if outdated(rally := studied(host, GAME, study, stage)):
        study = host.timekeeper.renew_study(rally)
        rally = studied(host, GAME, study, stage)
    grid = _alone(rally, stage)
    seats = named(GAME, [Seat(form.fields.get("name", "").strip())])
    match = Match(grid.course, grid.options, seats, Dice.seeded(None), str(date.today()))
    trial = Trial(stored_id(match), study, stage, _ghost(host, form, match))
    typed, hints = "typed_dice" in form.fields, "hints" in form.fields
    return see(f"/tables/{visitor.create(match, typed, 'trial', hints, trial)}")


def _ghost(host: Host, form: Form, match: Match[Rallyman]) -> str:
    """`ghost` is empty, `file`, or the handle of a run."""
    chosen, road = form.fields.get("ghost", ""), match.rules.setup.roads[0]
    if not chosen:
        return ""
    if chosen == "file":
        name, data = form.file("the record that the ghost comes from")
        with at(name):
            return ghost_of(parse_record(data), road)
    for run in host.timekeeper.runs(GAME.name, stored_id(match)):
        if chosen in (run.table_id, public_id(run)):
            with suppress(NoSuchTable), host.table(run.table_id) as table:
                return ghost_of(table.match, road)
    problem = "that ghost's run has been deleted, or was raced under other rules"
    raise BadInput(problem, "Reload the page, and choose another")
