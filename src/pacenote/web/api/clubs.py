"""Drivers, clubs, seasons and rounds. A driver's secret goes where a table's link would."""

from datetime import datetime

from fastapi import APIRouter, Response
from msgspec.structs import replace

from pacenote.clubs import corrections, drivers, membership, schedule, seasons, starting
from pacenote.clubs.access import as_organiser, need_driver
from pacenote.clubs.classification import Line
from pacenote.clubs.pasted.calendar import in_zone
from pacenote.clubs.results import RoundSheet, round_sheet, season_sheet
from pacenote.core.errors import BadInput, at, quoted
from pacenote.core.wording import count
from pacenote.hosting.bulletins import moment
from pacenote.store.clubs.books import NotFound
from pacenote.store.clubs.rows import Format, Scoring
from pacenote.web.api import club_shapes as shapes
from pacenote.web.api.describing import REFUSALS, answer, gives
from pacenote.web.api.shapes import Link
from pacenote.web.api.tables import sent_course
from pacenote.web.clubs.common import count_new, reading
from pacenote.web.visitor import TheVisitor, Visitor

router = APIRouter(prefix="/api", responses=REFUSALS)


@router.post("/drivers", status_code=201, responses=gives(shapes.MadeDriver, 201))
def make_driver(sent: shapes.NewDriver, visitor: TheVisitor) -> Response:
    """Anybody may make a driver. Its secret is shown only here."""
    count_new(visitor, "drivers")
    made = drivers.create(visitor.host, sent.name, sent.colour)
    url = visitor.drivers_link(made)
    return answer(shapes.MadeDriver(made.id, made.name, made.secret, url), 201)


@router.post("/clubs", status_code=201, responses=gives(shapes.MadeClub, 201))
def found_club(sent: shapes.NewClub, visitor: TheVisitor) -> Response:
    """The driver who founds a club is its organiser and its first member."""
    driver = need_driver(visitor.driver)
    count_new(visitor, "clubs")
    club = membership.found(visitor.host, driver, sent.name)
    link = Link(club.invitation, f"{visitor.site}/clubs/{club.id}/join#{club.invitation}")
    return answer(shapes.MadeClub(club.id, link), 201)


@router.post("/clubs/{club_id}/members", responses=gives(shapes.Made))
def join_club(club_id: str, sent: shapes.Joining, visitor: TheVisitor) -> Response:
    """A driver joins with the invitation's secret. Joining twice changes nothing."""
    driver = need_driver(visitor.driver)
    membership.join(visitor.host, club_id, driver, sent.invitation, sent.name)
    return answer(shapes.Made(driver.id))


@router.post("/clubs/{club_id}/seasons", status_code=201, responses=gives(shapes.Made, 201))
def make_season(club_id: str, sent: shapes.NewSeason, visitor: TheVisitor) -> Response:
    """An organiser makes a season. `points` go by place."""
    bonuses = sent.stage_win, tuple(sent.power_stage)
    scoring = Scoring(tuple(sent.points), sent.best_of or 0, *bonuses, sent.team_scorers)
    made = seasons.create(visitor.host, club_id, visitor.driver, sent.name, scoring, sent.zone)
    return answer(shapes.Made(made.id), 201)


def _moment(text: str, zone: str) -> float:
    try:
        parsed = datetime.fromisoformat(text)
        if not 2000 <= parsed.year <= 2200:
            raise ValueError(text)
    except ValueError:
        raise BadInput(f"{quoted(text)} is not a time", "Write 2030-05-03T20:00:00Z") from None
    return in_zone(parsed, zone, text)


@router.post("/seasons/{season_id}/rounds", status_code=201, responses=gives(shapes.Made, 201))
def add_round(season_id: str, sent: shapes.NewRound, visitor: TheVisitor) -> Response:
    """An organiser adds a round. It opens at once, unless `opens` says when."""
    with reading(visitor) as books:
        season = books.seasons.one(id=season_id)
        as_organiser(books, season.club_id, visitor.driver)
    with at("course"):
        course = sent_course(sent.course)
    with at("opens"):
        opens = visitor.host.now() if sent.opens is None else _moment(sent.opens, season.zone)
    with at("closes"):
        closes = _moment(sent.closes, season.zone)
    usual = seasons.usual_format(course)
    terms = replace(sent.terms.read(), holiday_days=0) if sent.terms else None
    heats = sent.heat_size or usual.heat_size, terms, sent.final, sent.unfinished
    shape = Format(sent.kind or usual.kind, sent.rejoin, sent.splits, *heats)
    options = course.definition.options(sent.options)
    plan = seasons.Planned(course, options, shape, opens, closes, sent.name)
    (made,) = seasons.add_rounds(visitor.host, season_id, visitor.driver, [plan])
    return answer(shapes.Made(made.id), 201)


@router.post("/rounds/{round_id}/start", responses=gives(shapes.Started))
def start_round(round_id: str, visitor: TheVisitor) -> Response:
    """A member gets their table, which is the same one however often it is asked for."""
    drive = starting.start(visitor.host, round_id, need_driver(visitor.driver))
    return answer(shapes.Started(drive.table_id or "", drive.seat + 1))


@router.put("/rounds/{round_id}/results/{driver_id}", responses=gives(shapes.RoundState))
def enter_result(
    round_id: str, driver_id: str, sent: shapes.BoardTimes, visitor: TheVisitor
) -> Response:
    """An organiser enters times from a real board. To replace an online result, give a `reason`."""
    with reading(visitor) as books:
        round_ = books.rounds.one(id=round_id)
        as_organiser(books, round_.club_id, visitor.driver)
        if not (member := books.members.first(club_id=round_.club_id, driver_id=driver_id)):
            raise NotFound("That driver is not a member of this club.")
    times = [seconds for seconds in sent.stage_seconds if seconds is not None]
    if len(sent.stage_seconds) != len(round_.stages) or sent.stage_seconds[: len(times)] != times:
        cure = "Give a time for each, and null from a retirement on"
        raise BadInput(
            f"this round has {count(len(round_.stages), 'stage')}", cure, "stage_seconds"
        )
    corrections.enter_times(visitor.host, round_id, visitor.driver, {member.id: times}, sent.reason)
    return read_round(round_id, visitor)


@router.post("/rounds/{round_id}/close", responses=gives(shapes.RoundState))
def close_round(round_id: str, visitor: TheVisitor) -> Response:
    """An organiser closes a round now, for good. Closing twice changes nothing."""
    schedule.close_now(visitor.host, round_id, visitor.driver)
    return read_round(round_id, visitor)


@router.get("/rounds/{round_id}", responses=gives(shapes.RoundState))
def read_round(round_id: str, visitor: TheVisitor) -> Response:
    """A member reads a round's classification, which is provisional until it closes."""
    return answer(_state(visitor, round_id))


def _state(visitor: Visitor, round_id: str) -> shapes.RoundState:
    with reading(visitor) as books:
        sheet = round_sheet(books, round_id, visitor.driver, visitor.host.now())
    round_ = sheet.round
    return shapes.RoundState(
        id=round_.id,
        season=round_.season_id,
        name=round_.name,
        game=round_.game,
        course=round_.course,
        stages=round_.stages,
        opens=moment(round_.opens),
        closes=moment(round_.closes),
        status="closed" if sheet.closed else "open" if sheet.is_open else "waiting",
        classification=[_classified(sheet, line) for line in sheet.lines],
    )


def _classified(sheet: RoundSheet, line: Line) -> shapes.Classified:
    times = [time.seconds for time in line.times] + [None] * len(sheet.round.stages)
    return shapes.Classified(
        driver=line.member.driver_id,
        name=line.member.name,
        status=line.status,
        place=line.place,
        seconds=line.seconds,
        stage_seconds=times[: len(sheet.round.stages)],
        points=line.points,
        penalty_seconds=line.penalty,
        real_board=line.drive.source in ("board", "claim"),
        table=line.drive.table_id if sheet.may_watch(line) else None,
        lost=line.drive.lost,
        luck=line.drive.luck,
    )


@router.get("/seasons/{season_id}", responses=gives(shapes.SeasonState))
def read_season(season_id: str, visitor: TheVisitor) -> Response:
    """A member reads a season's standings, which count its closed rounds."""
    with reading(visitor) as books:
        sheet = season_sheet(books, season_id, visitor.driver, visitor.host.now())
    standings = [
        shapes.Placed(t.who.driver_id, t.who.name, t.place, t.points) for t in sheet.drivers
    ]
    teams = [shapes.TeamPlaced(t.who, t.place, t.points) for t in sheet.teams]
    season, rounds = sheet.season, [each.id for each in sheet.rounds]
    return answer(
        shapes.SeasonState(season.id, season.club_id, season.name, rounds, standings, teams)
    )
