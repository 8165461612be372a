"""A round's page, and what its drivers do there. The daily stage is one too."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse
from msgspec import to_builtins

from pacenote.clubs import classification, corrections, daily, exports, starting, wording
from pacenote.clubs.access import DAILY, as_member, need_driver
from pacenote.clubs.heats import heats_end
from pacenote.clubs.pasted.times import read_stages
from pacenote.clubs.results import RoundSheet, in_order, round_sheet
from pacenote.clubs.tables import grid_of
from pacenote.core.errors import BadInput
from pacenote.core.language import tr
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.options import Option, list_options
from pacenote.files.courses import write_course
from pacenote.hosting.transcript import Transcript
from pacenote.kit.kept_courses import stored_id
from pacenote.kit.registry import all_games, game_of
from pacenote.kit.web.access import NotAllowed
from pacenote.kit.web.forms import TheForm, download, see
from pacenote.web.clubs import chart
from pacenote.web.clubs.common import club_page, club_part, driver_from, reading
from pacenote.web.clubs.seasons import exported
from pacenote.web.jobs import when_done
from pacenote.web.templating import render
from pacenote.web.visitor import TheVisitor, Visitor

router = APIRouter(include_in_schema=False)


def sheet_of(visitor: Visitor, round_id: str) -> RoundSheet:
    with reading(visitor) as books:
        now = visitor.host.now()
        unstarted = daily.unstarted(books, round_id, now)
        return unstarted or round_sheet(books, round_id, visitor.driver, now)


def _grid(visitor: Visitor, round_id: str) -> Match:
    with reading(visitor) as books:
        if daily.unstarted(books, round_id, now := visitor.host.now()):
            return daily.grid(daily.day_of(now))
        return grid_of(books, round_id)


@router.get("/daily")
def daily_stage(visitor: TheVisitor) -> Response:
    return see(f"/rounds/{daily.round_id(daily.day_of(visitor.host.now()))}")


@router.get("/rounds/{round_id}")
def round_page(
    round_id: str, visitor: TheVisitor, stage: Annotated[int, Query(ge=1)] = 1
) -> Response:
    sheet = sheet_of(visitor, round_id)
    round_, is_daily = sheet.round, sheet.club.id == DAILY
    with reading(visitor) as books:
        rounds = [] if is_daily else in_order(books.rounds.all(season_id=round_.season_id))
        streak = daily.streak(books, visitor.driver, sheet.now) if is_daily else 0
        before = books.rounds.first(id=daily.round_id(daily.day_of(round_.opens) - 1))
    game = next((each for each in all_games() if each.name == round_.game), None)
    return club_page(
        visitor,
        "round",
        sheet=sheet,
        round=round_,
        club=sheet.club,
        me=sheet.me,
        raced=game,
        fine=bool(game) and corrections.hundredths(round_),
        rules=_own_rules(_grid(visitor, round_id)) if game else [],
        number=next((n for n, each in enumerate(rounds, 1) if each.id == round_id), 0),
        is_daily=is_daily,
        streak=streak,
        day_before=before if is_daily else None,
        stage=min(stage, len(round_.stages)) - 1,
        heats_end=heats_end(round_),
        traces=chart.traces(sheet.lines, len(round_.stages)),
        chart_rows=chart.ROWS,
        places=classification,
    )


def _own_rules(grid: Match) -> list[tuple[Option, object]]:
    """Return each option that is not the usual one, with its value."""
    own, usual = map(to_builtins, (grid.options, grid.game.options({})))
    changed = {name for name in own if own[name] != usual.get(name)}
    options = list_options(grid.game.options_type)
    return [(each, own[each.name]) for each in options if each.name in changed]


def _open_grid(visitor: Visitor, round_id: str) -> Match:
    """A course may be a surprise, so only an organiser has it before its round opens."""
    sheet = sheet_of(visitor, round_id)
    if sheet.now < sheet.round.opens and not (sheet.me and sheet.me.organiser):
        raise NotAllowed(tr("this round has not opened"), tr("Come back when it does"))
    return _grid(visitor, round_id)


@router.get("/rounds/{round_id}/picture")
def picture(round_id: str, visitor: TheVisitor) -> Response:
    grid = _open_grid(visitor, round_id)
    work = partial(_course_card, Transcript.at_the_start(grid))
    job = visitor.host.jobs.ask(("course card", stored_id(grid)), work, str)
    return when_done(visitor.request, job, HTMLResponse, tr("The course"), game=grid.game)


def _course_card(race: Transcript) -> str:
    match = race.replay()
    return render("course_card.html", course=match.course, ui=game_of(match).ui.table)


@router.get("/rounds/{round_id}/course")
def course_file(round_id: str, visitor: TheVisitor) -> Response:
    course = _open_grid(visitor, round_id).course
    return download(write_course(course), course.name, "toml")


@router.post("/rounds/{round_id}/print")
def print_boards(round_id: str, visitor: TheVisitor) -> Response:
    grid = _open_grid(visitor, round_id)
    course_id = visitor.host.store.kept_courses.keep(grid.course, grid.open_options())
    return see(f"/games/{grid.game.name}/print/course/{course_id}")


@router.post("/rounds/{round_id}/practice")
def practise(round_id: str, visitor: TheVisitor) -> Response:
    sheet = sheet_of(visitor, round_id)
    if not (sheet.closed or (sheet.club.id == DAILY and sheet.has_driven)):
        raise BadInput(tr("this round is not over for you"), tr("Practise once it is"))
    grid, name = _grid(visitor, round_id), visitor.driver.name if visitor.driver else "Driver"
    rivals = [Seat(f"Bot {number}", "club") for number in range(1, grid.game.seats[0])]
    match = Match(grid.course, grid.options, [Seat(name), *rivals], Dice.seeded(None))
    return see(f"/tables/{visitor.create(match, origin='practice', hints=True)}")


@router.get("/rounds/{round_id}/results.{kind}")
def export(round_id: str, kind: str, visitor: TheVisitor) -> Response:
    sheet = sheet_of(visitor, round_id)
    return exported(exports.round_tabulations(sheet), sheet.round.name, kind)


@router.post("/rounds/{round_id}/start")
def start(round_id: str, visitor: TheVisitor, form: TheForm) -> Response:
    if round_id.startswith(DAILY):
        drive = daily.start(visitor.host, round_id, driver_from(visitor, form))
    else:
        drive = starting.start(visitor.host, round_id, need_driver(visitor.driver))
    return see(f"/tables/{drive.table_id}")


@router.post("/rounds/{round_id}/sit-out")
def sit_out(round_id: str, visitor: TheVisitor, form: TheForm) -> Response:
    starting.sit_out(visitor.host, round_id, visitor.driver, form.fields.get("out") == "yes")
    return see(f"/rounds/{round_id}")


def _typed(visitor: Visitor, round_id: str, form: TheForm) -> tuple[float, ...]:
    round_ = sheet_of(visitor, round_id).round
    with reading(visitor) as books:
        as_member(books, round_.club_id, visitor.driver)
    names = wording.stage_names(round_)
    cells = [(name, form.fields.get(f"stage-{n}", "")) for n, name in enumerate(names, 1)]
    return read_stages(cells, corrections.hundredths(round_))


@router.post("/rounds/{round_id}/claim/preview")
def claim_preview(round_id: str, visitor: TheVisitor, form: TheForm) -> dict[str, str]:
    if not any(text.strip() for text in form.fields.values()):
        return {"html": ""}
    times = _typed(visitor, round_id, form)
    return {"html": club_part(visitor, "claimed", times=times, stages=len(form.fields))}


@router.post("/rounds/{round_id}/claim")
def claim(round_id: str, visitor: TheVisitor, form: TheForm) -> Response:
    corrections.claim(visitor.host, round_id, visitor.driver, _typed(visitor, round_id, form))
    return see(f"/rounds/{round_id}")
