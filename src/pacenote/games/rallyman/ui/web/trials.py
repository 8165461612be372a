"""Time trials: a stage alone, against par and a ghost."""

from datetime import date
from typing import Any

import msgspec
from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup
from msgspec.structs import replace

from pacenote.core.errors import BadInput, at
from pacenote.core.game import Course, unpack
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.options import list_options, write_value
from pacenote.files.records import parse_record
from pacenote.games.rallyman.course import stage_alone
from pacenote.games.rallyman.drawing import outline_svg
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.registration import GAME
from pacenote.games.rallyman.ui.web.ghosts import ghost_of
from pacenote.games.rallyman.ui.web.matches import rules_of
from pacenote.library.seats import named
from pacenote.store.trials import Run, Trial
from pacenote.tables.co_driver import Prepared, fingerprint, preparing
from pacenote.tables.host import Host
from pacenote.tables.timekeeper import on_the_grid
from pacenote.web.coaching.waiting import TheWaiter
from pacenote.web.routes.common import Form, TheForm, TheHost, see
from pacenote.web.routes.notes import studied
from pacenote.web.routes.setup import chosen_course, chosen_options, form_context
from pacenote.web.scene import Link
from pacenote.web.templating import page, render
from pacenote.web.visitor import TheVisitor

TRIALS = "/games/rallyman/trial"
LINKS = (Link("Time trial", TRIALS),)

router = APIRouter(prefix="/trial")

_LISTED = 10
_NEED_RIVALS = ("traffic", "overtake_gear", "start_order")


def trial_path(study: str, stage: int) -> str:
    return f"{TRIALS}/{study}/{stage}"


def _alone(host: Host, study: str, stage: int) -> Match:
    """Options that only rivals feel are dropped, so that they do not divide the best times."""
    rally = studied(host, GAME, study, stage)
    options = replace(rally.options, **{name: getattr(Options(), name) for name in _NEED_RIVALS})
    return on_the_grid(Course(GAME, stage_alone(unpack(rally.course)[1], stage)), options)


def _unusual(options: Options) -> str:
    values = msgspec.json.decode(msgspec.json.encode(options))
    changed = [
        f"{each.label} {('on' if value else 'off') if each.switch else write_value(value)}"
        for each in list_options(Options)
        if write_value(value := values[each.name]) != write_value(each.default)
    ]
    return "; ".join(changed)


def _fastest(runs: list[Run]) -> list[tuple[float, Run]]:
    times = [(run.seconds, run) for run in runs if run.seconds is not None]
    return sorted(times, key=lambda each: each[0])


def _luckless(runs: list[Run]) -> list[tuple[float, Run]]:
    times = [(r.seconds - r.luck, r) for r in runs if r.seconds is not None and r.luck is not None]
    return sorted(times, key=lambda each: round(each[0], 6))


@router.get("")
def choose_stage(host: TheHost) -> Response:
    contests: dict[str, list[Run]] = {}
    for run in reversed(host.timekeeper.runs(GAME.name)):
        if run.seconds is not None:
            contests.setdefault(run.contest, []).insert(0, run)
    bests = [(_fastest(runs)[0], _luckless(runs)[:1], len(runs)) for runs in contests.values()]
    context: dict[str, Any] = {"bests": bests, "trial_path": trial_path, **form_context(GAME)}
    return page("rallyman/trials.html", 200, title="Time trial", **context)


@router.post("")
def keep_course(form: TheForm, host: TheHost) -> Response:
    study = host.timekeeper.keep_study(chosen_course(GAME, form), chosen_options(GAME, form))
    return see(trial_path(study, 1))


@router.get("/{study}/{stage}")
def start_line(study: str, stage: int, host: TheHost) -> Response:
    match = _alone(host, study, stage)
    runs = host.timekeeper.runs(GAME.name, fingerprint(match.course, match.options))
    timed, rally = [run for run in runs if run.seconds is not None], studied(host, GAME, study, 1)
    return page(
        "rallyman/trial.html",
        game=GAME,
        rally=rally.course.name,
        roads=rules_of(rally).setup.roads,
        study=study,
        stage=stage,
        outline=Markup(outline_svg(rules_of(match).setup.roads[0])),
        rules=_unusual(match.options),
        job=preparing(host.workshop, match),
        driver=runs[-1].driver if runs else "",
        last=timed[-1] if timed else None,
        fastest=_fastest(runs)[:_LISTED],
        luckless=_luckless(runs)[:_LISTED],
        weighing=any(run.luck is None for run in timed),
        trial_path=trial_path,
    )


@router.get("/{study}/{stage}/par")
def par(study: str, stage: int, host: TheHost, waiter: TheWaiter) -> Response:
    def show(prepared: Prepared) -> Response:
        return HTMLResponse(render("rallyman/par.html", par=prepared.par))

    match = _alone(host, study, stage)
    return waiter.answer(preparing(host.workshop, match), show, "Par", game=GAME, match=match)


@router.post("/{study}/{stage}")
def start(study: str, stage: int, form: TheForm, visitor: TheVisitor) -> Response:
    host = visitor.host
    grid = _alone(host, study, stage)
    seats = named(GAME, [Seat(form.fields.get("name", "").strip())])
    match = Match(grid.course, grid.options, seats, Dice.seeded(None), str(date.today()))
    contest = fingerprint(match.course, match.options)
    trial = Trial(contest, study, stage, _unusual(match.options), _ghost(host, form, match))
    typed, hints = "typed_dice" in form.fields, "hints" in form.fields
    return see(f"/tables/{visitor.create(match, typed, 'trial', hints, trial)}")


def _ghost(host: Host, form: Form, match: Match) -> str:
    """`ghost` is empty, `file`, or the table of a run."""
    chosen, road = form.fields.get("ghost", ""), rules_of(match).setup.roads[0]
    if not chosen:
        return ""
    if chosen == "file":
        name, data = form.file("the record that the ghost comes from")
        with at(name):
            return ghost_of(parse_record(data), road)
    try:
        with host.table(chosen) as table:
            return ghost_of(table.match, road)
    except LookupError:
        raise BadInput("that ghost's run has been deleted", "Choose another") from None
