"""What an organiser does about one round."""

from collections.abc import Mapping
from typing import Literal

from fastapi import APIRouter, Response
from msgspec import Struct

from pacenote.clubs import corrections, heats, schedule, seasons
from pacenote.clubs.access import as_organiser
from pacenote.clubs.pasted.calendar import read_moment
from pacenote.clubs.pasted.cells import Reading
from pacenote.clubs.pasted.times import Timed, examples, read_sheet, read_time
from pacenote.clubs.results import RoundSheet, round_sheet
from pacenote.core.errors import BadInput, at
from pacenote.core.language import tr, tr_as
from pacenote.core.match import Match
from pacenote.core.names import look_alike_keys
from pacenote.core.schema import convert
from pacenote.hosting.meta import read_meta
from pacenote.kit.registry import referee_of
from pacenote.kit.web.forms import Form, TheForm, see
from pacenote.store.clubs.rows import Member
from pacenote.web.clubs.common import club_page, club_part, reading, typed_time
from pacenote.web.visitor import TheVisitor, Visitor

router = APIRouter(prefix="/rounds/{round_id}/organise", include_in_schema=False)


class _Correction(Struct):
    kind: Literal["seconds", "points", "place", "excluded", "lifted"]


def _sheet(visitor: Visitor, round_id: str) -> RoundSheet:
    with reading(visitor) as books:
        as_organiser(books, books.rounds.one(id=round_id).club_id, visitor.driver)
        return round_sheet(books, round_id, visitor.driver, visitor.host.now())


def _back(round_id: str) -> Response:
    return see(f"/rounds/{round_id}/organise")


@router.get("")
def organise(round_id: str, visitor: TheVisitor, table: str = "") -> Response:
    sheet = _sheet(visitor, round_id)
    round_, heat_ids = sheet.round, {line.drive.table_id or "" for line in sheet.every_line}
    heat_ids |= {line.other.drive.table_id or "" for line in sheet.every_line if line.other}
    listings = visitor.host.store.listings(heat_ids) if round_.format.kind == "heats" else []
    metas = ((each, read_meta(each.meta)) for each in listings)
    refereed = [
        each
        for each, _, access in (visitor.tables() if round_.format.kind == "outside" else ())
        if access.referee and each.finished and each.game == round_.game
    ]
    names = _refereed(visitor, table).names if table else ()
    return club_page(
        visitor,
        "organise",
        sheet=sheet,
        round=round_,
        club=sheet.club,
        me=sheet.me,
        fine=corrections.hundredths(round_),
        examples=examples(corrections.hundredths(round_)),
        gathering=[(each, meta) for each, meta in metas if meta.status(False) == "gathering"],
        refereed=refereed,
        table_id=table,
        matched=[(name, _like(name, sheet.members)) for name in names],
    )


def _like(name: str, members: Mapping[str, Member]) -> Member | None:
    keys = look_alike_keys(name)
    return next((each for each in members.values() if keys & look_alike_keys(each.name)), None)


def _refereed(visitor: Visitor, table_id: str) -> Match:
    with visitor.at(table_id) as (table, access):
        access.need_referee()
        if not referee_of(table.match):
            raise BadInput(tr("no game master or referee ran that race"), tr("Choose another"))
        return table.snapshot()


@router.post("/outside")
def take_result(round_id: str, visitor: TheVisitor, form: TheForm) -> Response:
    _sheet(visitor, round_id)
    match = _refereed(visitor, table_id := form.fields.get("table", ""))
    chosen = {seat: form.fields.get(f"seat-{seat}", "") for seat in range(len(match.seats))}
    members = {seat: member for seat, member in chosen.items() if member}
    corrections.take_result(visitor.host, round_id, visitor.driver, table_id, match, members)
    return see(f"/rounds/{round_id}")


@router.post("/dates")
def reschedule(round_id: str, visitor: TheVisitor, form: TheForm) -> Response:
    sheet, dates = _sheet(visitor, round_id), []
    labels = {"opens": tr_as("field", "opens"), "closes": tr_as("field", "closes")}
    for name, old in ("opens", sheet.round.opens), ("closes", sheet.round.closes):
        zone = sheet.season.zone
        text = form.fields.get(name) or typed_time(old, zone)
        with at(labels[name]):  # A field has no seconds, so one that is unchanged keeps them.
            same = text == typed_time(old, zone)
            dates.append(old if same else read_moment(text, zone, sheet.now, name == "closes"))
    name = form.fields.get("round", "")
    seasons.reschedule(visitor.host, round_id, visitor.driver, name, *dates)
    return _back(round_id)


@router.post("/close")
def close(round_id: str, visitor: TheVisitor) -> Response:
    schedule.close_now(visitor.host, round_id, visitor.driver)
    return see(f"/rounds/{round_id}")


@router.post("/cancel")
def cancel(round_id: str, visitor: TheVisitor, form: TheForm) -> Response:
    seasons.cancel(visitor.host, round_id, visitor.driver, form.fields.get("on") == "yes")
    return see(f"/rounds/{round_id}")


@router.post("/delete")
def delete(round_id: str, visitor: TheVisitor) -> Response:
    season = _sheet(visitor, round_id).season
    seasons.delete_round(visitor.host, round_id, visitor.driver)
    return see(f"/seasons/{season.id}")


@router.post("/claims/{member_id}")
def answer_claim(round_id: str, member_id: str, visitor: TheVisitor, form: TheForm) -> Response:
    sent_at, accept = form.fields.get("sent", ""), form.fields.get("accept") == "yes"
    corrections.answer_claim(visitor.host, round_id, visitor.driver, member_id, sent_at, accept)
    return _back(round_id)


@router.post("/heats/{table_id}/start")
def start_heat(round_id: str, table_id: str, visitor: TheVisitor) -> Response:
    heats.start_without(visitor.host, round_id, visitor.driver, table_id)
    return _back(round_id)


def _pasted(sheet: RoundSheet, form: Form) -> Reading[Timed]:
    members, round_ = list(sheet.members.values()), sheet.round
    text = form.fields.get("times", "")
    return read_sheet(text, members, len(round_.stages), corrections.hundredths(round_))


@router.post("/times/preview")
def preview(round_id: str, visitor: TheVisitor, form: TheForm) -> dict[str, str]:
    sheet = _sheet(visitor, round_id)
    had = {line.member.id for line in sheet.every_line if line.drive.source in ("table", "board")}
    shown = {"reading": _pasted(sheet, form), "round": sheet.round, "had": had}
    return {"html": club_part(visitor, "timed", **shown)}


@router.post("/times")
def enter_times(round_id: str, visitor: TheVisitor, form: TheForm) -> Response:
    if not (rows := _pasted(_sheet(visitor, round_id), form).checked()):
        raise BadInput(
            tr("there are no times in that"), tr("Give a row for each driver, name first")
        )
    times, reason = {row.member.id: row.seconds for row in rows}, form.fields.get("reason", "")
    corrections.enter_times(visitor.host, round_id, visitor.driver, times, reason)
    return see(f"/rounds/{round_id}")


@router.post("/correct")
def correct(round_id: str, visitor: TheVisitor, form: TheForm) -> Response:
    fields, round_ = form.fields, _sheet(visitor, round_id).round
    kind, amount = convert({"kind": fields.get("kind", "")}, _Correction).kind, 0.0
    if kind == "seconds":
        with at(tr_as("field", "amount")):
            typed = fields.get("amount", "").lstrip("+ ")
            amount = read_time(typed, corrections.hundredths(round_)) or 0
    elif kind in ("points", "place"):
        with at(tr_as("field", "amount")):
            amount = convert(fields.get("amount", "").strip(), int)
    member, reason, once = (fields.get(key, "") for key in ("member", "reason", "once"))
    corrections.correct(visitor.host, round_id, visitor.driver, member, kind, amount, reason, once)
    return see(f"/rounds/{round_id}")
