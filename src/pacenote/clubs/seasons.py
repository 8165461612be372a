"""Setting up a season and its calendar."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from msgspec.structs import replace

from pacenote.clubs import limits
from pacenote.clubs.access import as_organiser, new_id, tell
from pacenote.clubs.results import in_order
from pacenote.clubs.tables import grid_of
from pacenote.core.errors import BadInput, at
from pacenote.core.game import Course
from pacenote.core.language import ENGLISH, speaking, tr, tr_as
from pacenote.core.names import clean_name
from pacenote.hosting.host import Host
from pacenote.hosting.transcript import grid_record
from pacenote.kit.kept_courses import on_the_grid
from pacenote.kit.registry import game_of
from pacenote.kit.terms import DAY, known_zone
from pacenote.store.clubs.books import Books
from pacenote.store.clubs.rows import Driver, Format, Grid, Member, Round, Scoring, Season

_LONGEST_DAYS = 366


class Planned(NamedTuple):
    """A round that is yet to be stored."""

    course: Course
    options: Any
    format: Format
    opens: float
    closes: float
    name: str = ""


def create(
    host: Host,
    club_id: str,
    driver: Driver | None,
    name: str,
    scoring: Scoring,
    zone: str = "UTC",
    once: str = "",
) -> Season:
    with host.store.clubs.writing() as books:
        as_organiser(books, club_id, driver)
        season = Season(new_id(driver, once), club_id, name, zone, scoring, host.now())
        return books.seasons.first(id=season.id) or _add_season(books, season)


def _checked(season: Season) -> Season:
    if not any(season.scoring.points):
        raise BadInput(
            tr("no place scores"),
            tr("Give the points for first place onward"),
            tr_as("field", "points"),
        )
    with at(tr_as("field", "zone")):
        zone = known_zone(season.zone)
    with at(tr_as("field", "name")):
        return replace(season, name=clean_name(season.name), zone=zone)


def _add_season(books: Books, season: Season) -> Season:
    have = books.seasons.count(club_id=season.club_id)
    if have >= limits.SEASONS:
        problem = tr("the limit is {most:,} seasons in a club", most=limits.SEASONS)
        raise BadInput(problem, tr("Delete one that was never raced"))
    books.seasons.add(season := _checked(season))
    return season


def _organised(books: Books, season_id: str, driver: Driver | None) -> tuple[Member, Season]:
    by = as_organiser(books, books.seasons.one(id=season_id).club_id, driver)
    return by, books.seasons.one(id=season_id)


def organised_round(books: Books, round_id: str, driver: Driver | None) -> tuple[Member, Round]:
    """Return the organiser and the round, which is read again once its club is locked."""
    by = as_organiser(books, books.rounds.one(id=round_id).club_id, driver)
    return by, books.rounds.one(id=round_id)


def edit(
    host: Host, season_id: str, driver: Driver | None, name: str, scoring: Scoring, zone: str
) -> None:
    with host.store.clubs.writing() as books:
        by, old = _organised(books, season_id, driver)
        new = _checked(replace(old, name=name, scoring=scoring, zone=zone))
        books.seasons.change({"name": new.name, "scoring": scoring, "zone": new.zone}, id=old.id)
        begun = books.rounds.all(books.rounds.c.opens <= host.now(), season_id=old.id)
        if scoring != old.scoring and begun:
            tell(books, host.now(), by, "rescored", detail=new.name)


def delete(host: Host, season_id: str, driver: Driver | None) -> None:
    with host.store.clubs.writing() as books:
        _organised(books, season_id, driver)
        if any(_raced(books, each) for each in books.rounds.all(season_id=season_id)):
            raise BadInput(tr("this season has been raced in"), tr("Cancel its rounds instead"))
        books.seasons.delete(id=season_id)


def _raced(books: Books, round_: Round) -> bool:
    return bool(books.drives.all(books.drives.c.source != "none", round_id=round_.id))


def usual_format(course: Course) -> Format:
    game = game_of(course)
    return Format("solo" if game.stages else "heats", heat_size=min(4, game.seats[-1]))


def prepared(plan: Planned, season: Season, now: float, round_id: str = "") -> tuple[Round, Grid]:
    """Return the rows of a new round, or raise `BadInput`."""
    game, form, options = game_of(plan.course), plan.format, plan.options
    check_dates(plan.opens, plan.closes, now)
    if form.kind == "solo" and not (game.stages and 1 in game.seats):
        raise BadInput(
            tr("{game} cannot be raced alone", game=game.title), tr("Choose a round of heats")
        )
    if form.kind == "heats" and (form.heat_size < 2 or form.heat_size not in game.seats):
        cure = tr("Give {least} to {most}", least=max(game.seats[0], 2), most=game.seats[-1])
        raise BadInput(
            tr("a heat cannot have {size}", size=form.heat_size), cure, tr_as("field", "heat size")
        )
    if form.final and form.kind != "heats":
        raise BadInput(
            tr("only a round of heats has a final"), tr("Leave it out"), tr_as("field", "final")
        )
    if form.kind == "outside" and game.referee is None:
        raise BadInput(
            tr("{game} has no game master or referee", game=game.title), tr("Choose another kind")
        )
    if form.rejoin:
        if not (game.stages and form.rejoin in game.stages.penalties):
            offered = ", ".join(map(str, game.stages.penalties if game.stages else ()))
            cure = tr("Give 0, or one of: {offered}", offered=offered) if offered else tr("Give 0")
            raise BadInput(
                tr("{seconds} s is not offered", seconds=form.rejoin),
                cure,
                tr_as("field", "rejoin"),
            )
        options = game.stages.rejoining(plan.course.layout, options, form.rejoin)
    match = on_the_grid(plan.course, options)
    with speaking(ENGLISH):  # They are stored, for every reader.
        stages = tuple(game.stages.names(match)) if game.stages and form.kind != "outside" else ()
    with at(tr_as("field", "name")):
        name = clean_name(plan.name or plan.course.name)
    form = replace(form, terms=form.terms if form.kind == "heats" else None)
    about = season.id, season.club_id, name, game.name, plan.course.name, stages, form
    dates = plan.opens, plan.closes, plan.closes
    round_ = Round(round_id or new_id(), *about, *dates, wake=plan.opens)
    return round_, Grid(round_.id, grid_record(match))


def check_dates(opens: float, closes: float, now: float) -> None:
    if closes <= max(opens, now):
        problem = tr("it is before the round opens") if closes > now else tr("that time has passed")
        raise BadInput(problem, tr("Give a later one"), tr_as("field", "closes"))
    if closes - opens > _LONGEST_DAYS * DAY:
        raise BadInput(
            tr("the round would be open for over a year"),
            tr("Shorten it"),
            tr_as("field", "closes"),
        )


def add_rounds(
    host: Host, season_id: str, driver: Driver | None, plans: Sequence[Planned], once: str = ""
) -> list[Round]:
    """Add all of them, or none."""
    with host.store.clubs.reading() as books:
        _, season = _organised(books, season_id, driver)
    rows = [
        prepared(plan, season, host.now(), new_id(driver, once and f"{once} {number}"))
        for number, plan in enumerate(plans)
    ]
    with host.store.clubs.writing() as books:
        _organised(books, season_id, driver)
        store_rounds(books, season, [row for row in rows if not books.rounds.first(id=row[0].id)])
    return [round_ for round_, _ in rows]


def store_rounds(books: Books, season: Season, rows: Sequence[tuple[Round, Grid]]) -> None:
    have = books.rounds.count(season_id=season.id) + len(rows) - 1
    if have >= limits.ROUNDS:
        problem = tr("the limit is {most:,} rounds in a season", most=limits.ROUNDS)
        raise BadInput(problem, tr("Begin another season"))
    books.rounds.add(*(round_ for round_, _ in rows))
    books.grids.add(*(grid for _, grid in rows))
    own = sa.select(books.rounds.c.id).where(books.rounds.c.club_id == season.club_id)
    size = sa.select(sa.func.sum(sa.func.length(books.grids.c.record)))
    stored = books.connection.scalar(size.where(books.grids.c.round_id.in_(own))) or 0
    if stored >= limits.COURSE_CHARACTERS:
        problem = tr("the limit is {most:,} bytes of courses", most=limits.COURSE_CHARACTERS)
        raise BadInput(problem, tr("Use smaller ones"))


def later(moment: float, zone: str, days: int) -> float:
    """Return the same time on the zone's clocks so many days on, across daylight saving too."""
    return (datetime.fromtimestamp(moment, ZoneInfo(zone)) + timedelta(days)).timestamp()


def copy(host: Host, season_id: str, driver: Driver | None, name: str, once: str = "") -> Season:
    """Copy a season and its rounds to the next year that is still to come, on the same weekdays."""
    with host.store.clubs.writing() as books:
        _, old = _organised(books, season_id, driver)
        if made := books.seasons.first(id=(copy_id := new_id(driver, once))):
            return made
        season = _add_season(books, replace(old, id=copy_id, name=name, created=host.now()))
        rounds, rows, years = in_order(books.rounds.all(season_id=old.id)), [], 1
        begins = min((each.opens for each in rounds), default=host.now())
        while later(begins, old.zone, _days_in(years)) < host.now():
            years += 1
        for each in rounds:
            grid = grid_of(books, each.id)
            options = grid.game.corrected(grid.options, grid.rules_version)
            dates = max(each.opens, each.planned - _LONGEST_DAYS * DAY + DAY), each.planned
            opens, closes = (later(moment, old.zone, _days_in(years)) for moment in dates)
            plan = Planned(grid.course, options, each.format, opens, closes, each.name)
            rows.append(prepared(plan, season, host.now()))
        store_rounds(books, season, rows)
    return season


def _days_in(years: int) -> int:
    return 7 * round(years * 365.25 / 7)


def reschedule(
    host: Host, round_id: str, driver: Driver | None, name: str, opens: float | None, closes: float
) -> None:
    """A round that has opened keeps its opening, and one that has closed keeps both dates."""
    with host.store.clubs.writing() as books:
        (by, round_), now = organised_round(books, round_id, driver), host.now()
        with at(tr_as("field", "name")):
            books.rounds.change({"name": clean_name(name)}, id=round_id)
        opens = round_.opens if opens is None else opens
        if (opens, closes) == (round_.opens, round_.closes):
            return
        if round_.closes <= now:
            raise BadInput(
                tr("this round has closed, and its races can be seen"), tr("Add another round")
            )
        if round_.opens <= now and opens != round_.opens:
            raise BadInput(
                tr("this round has opened"), tr("Change only its close"), tr_as("field", "opens")
            )
        check_dates(opens, closes, now)
        dates = {"opens": opens, "closes": closes, "planned": closes, "wake": now}
        books.rounds.change(dates | {"reminded": False}, id=round_id)
        if round_.opens <= now:
            tell(books, now, by, "rescheduled", detail=round_.name)


def delete_round(host: Host, round_id: str, driver: Driver | None) -> None:
    """This is also the only way to another course, so no run can count under any but its own."""
    with host.store.clubs.writing() as books:
        if _raced(books, organised_round(books, round_id, driver)[1]):
            raise BadInput(tr("this round has been raced in"), tr("Cancel it instead"))
        books.rounds.delete(id=round_id)


def cancel(host: Host, round_id: str, driver: Driver | None, cancelled: bool) -> None:
    """Take a closed round out of the standings and the ratings, or put it back."""
    with host.store.clubs.writing() as books:
        by, round_ = organised_round(books, round_id, driver)
        if round_.closes > host.now():
            raise BadInput(tr("this round has not closed"), tr("Close it first"))
        if books.rounds.change({"cancelled": cancelled}, id=round_id, cancelled=not cancelled):
            tell(
                books, host.now(), by, "cancelled" if cancelled else "restored", detail=round_.name
            )
