"""Time trials: a stage alone, against par and a ghost."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import date

from fastapi import APIRouter, HTTPException, Response
from markupsafe import Markup
from msgspec.structs import replace

from pacenote.core.errors import BadInput, at
from pacenote.core.game import Course
from pacenote.core.language import cached_per_language, tr, tr_later
from pacenote.core.match import Dice, Match, Seat
from pacenote.games.rallyman.course import stage_alone
from pacenote.games.rallyman.drawing import outline_svg
from pacenote.games.rallyman.options import Options, with_rejoining
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.ui import GAME
from pacenote.games.rallyman.ui.web.best_times import TRIALS, Label, Rankings, label_of, trial_path
from pacenote.games.rallyman.ui.web.ghosts import ghost_of
from pacenote.kit.contests import Attempt
from pacenote.kit.files import parse_record
from pacenote.kit.kept_courses import KeptCourses, on_the_grid, outdated, stored_id
from pacenote.kit.web.contests import Contests
from pacenote.kit.web.forms import Form, TheForm, see
from pacenote.kit.web.pages import HEAVY, Link, TheVisitor, page
from pacenote.kit.web.setup import chosen_course, chosen_options, form_context

LINKS = (Link(tr_later("Time trial"), TRIALS),)

router = APIRouter(prefix="/trial")

_SHIPPED = tr_later("This server’s best times")
_OWN = tr_later("On players’ own courses")
_EARLIER = tr_later("Before the rules were corrected")
_NEED_RIVALS = ("traffic", "overtake_gear", "start_order")


def _renewed(kept: KeptCourses, rally: Match) -> str:
    """Keep the same rally under today's rules, and return its id."""
    return kept.keep(rally.course, GAME.corrected(rally.options, rally.rules_version))


def _alone(rally: Match[Rallyman], stage: int) -> Match:
    """Options that only rivals feel are dropped, so that they do not divide the best times.

    So is rejoining: a run that does not finish sets no time.
    """
    if not 1 <= stage <= len(rally.course.layout.stages):
        raise HTTPException(404)
    options = replace(rally.options, **{name: getattr(Options(), name) for name in _NEED_RIVALS})
    course = Course(GAME, stage_alone(rally.course.layout, stage))
    return on_the_grid(course, with_rejoining(options, 0), rally.rules_version)


@cached_per_language(4096)
def _label(open_kept: Callable[..., Match[Rallyman]], course_id: str, stage: int) -> Label:
    """A kept course never changes, so the list of times need not read them all at every visit."""
    return label_of(_alone(open_kept(GAME, course_id), stage))


@router.get("")
def choose_stage(visitor: TheVisitor) -> Response:
    contests = defaultdict(list)
    for run in reversed(visitor.contests.runs(GAME)):
        if run.seconds is not None:
            contests[run.contest].append(run)
    started = visitor.contests.started()
    sections: dict[str, list[object]] = {_SHIPPED: [], _OWN: [], _EARLIER: []}
    for contest, runs in contests.items():
        with suppress(BadInput, ValueError):  # One damaged course must not spoil the list.
            label = _label(visitor.kept_courses.open, runs[0].course_id, runs[0].stage)
            board = trial_path(runs[0].course_id, runs[0].stage), label
            section = _EARLIER if label.earlier else _OWN if label.mark else _SHIPPED
            sections[section].append((*board, Rankings(runs[::-1], started[contest], ())))
    context = form_context(GAME)
    return page("rallyman/trials.html", 200, title=tr("Time trial"), sections=sections, **context)


@router.post("", dependencies=HEAVY)
def keep_course(form: TheForm, visitor: TheVisitor) -> Response:
    course_id = visitor.kept_courses.keep(chosen_course(GAME, form), chosen_options(GAME, form))
    return see(trial_path(course_id, 1))


@router.get("/{course_id}/{stage}")
def start_line(course_id: str, stage: int, visitor: TheVisitor) -> Response:
    """A course that was kept under earlier rules shows its times, and leads on to today's."""
    kept, contests = visitor.kept_courses, visitor.contests
    rally = kept.open(GAME, course_id)
    match = _alone(rally, stage)
    contest = stored_id(match)
    runs, mine = contests.runs(GAME, contest), contests.mine()
    board = Rankings(runs, contests.started().get(contest, 0), mine)
    today = trial_path(_renewed(kept, rally), stage) if outdated(rally) else ""
    if today and not board.times:
        return see(today)
    return page(
        "rallyman/trial.html",
        game=GAME,
        rally=rally.course.name,
        roads=rally.rules.setup.roads,
        course_id=course_id,
        stage=stage,
        outline=Markup(outline_svg(match.rules.setup.roads[0])),
        label=label_of(match),
        today=today,
        par=None if today else contests.par(match),
        driver=next((run.driver for run in reversed(runs) if run.table_id in mine), ""),
        unfinished=contests.under_way(contest),
        board=board,
        trial_path=trial_path,
    )


@router.get("/{course_id}/{stage}/par")
def par(course_id: str, stage: int, visitor: TheVisitor) -> Response:
    match = _alone(visitor.kept_courses.open(GAME, course_id), stage)
    return visitor.contests.answer_with_par(match, lambda par: page("rallyman/par.html", par=par))


@router.post("/{course_id}/{stage}")
def start(course_id: str, stage: int, form: TheForm, visitor: TheVisitor) -> Response:
    kept, contests = visitor.kept_courses, visitor.contests
    if outdated(rally := kept.open(GAME, course_id)):
        course_id = _renewed(kept, rally)
        rally = kept.open(GAME, course_id)
    grid = _alone(rally, stage)
    seat = Seat(form.fields.get("name", "").strip() or "Driver")
    match = Match(grid.course, grid.options, [seat], Dice.seeded(None), str(date.today()))
    attempt = Attempt(stored_id(match), course_id, stage, _ghost(contests, form, match))
    typed_dice, hints = "typed_dice" in form.fields, "hints" in form.fields
    return see(f"/tables/{contests.start(match, attempt, typed_dice, hints)}")


def _ghost(contests: Contests, form: Form, match: Match) -> str:
    """`ghost` is empty, `file`, or the handle of a run."""
    chosen, road = form.fields.get("ghost", ""), match.rules.setup.roads[0]
    if not chosen:
        return ""
    if chosen == "file":
        name, data = form.file(tr_later("the record that the ghost comes from"))
        with at(name):
            return ghost_of(parse_record(data), road)
    for run in contests.runs(GAME, stored_id(match)):
        if chosen in (run.table_id, run.public_id) and (raced := contests.race_of(run)):
            return ghost_of(raced, road)
    problem = tr("that ghost's run has been deleted, or was raced under other rules")
    raise BadInput(problem, tr("Reload the page, and choose another"))
