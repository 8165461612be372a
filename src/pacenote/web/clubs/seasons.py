"""A season's standings, and setting it up."""

import re
import secrets
from collections.abc import Iterator, Mapping
from functools import partial

from fastapi import APIRouter, Response
from starlette.exceptions import HTTPException

from pacenote.clubs import exports, seasons
from pacenote.clubs.access import as_organiser
from pacenote.clubs.pasted.cells import Reading
from pacenote.clubs.results import season_sheet
from pacenote.clubs.standings import PRESETS
from pacenote.core.errors import BadInput, at
from pacenote.core.language import tr
from pacenote.kit.game import Game
from pacenote.kit.web.forms import Form, TheForm, download, see
from pacenote.kit.web.pages import HEAVY
from pacenote.kit.web.setup import form_context
from pacenote.store.clubs.rows import Scoring, Season
from pacenote.web.clubs.common import club_page, club_part, reading
from pacenote.web.clubs.planning import read_fields, read_plans
from pacenote.web.jobs import in_worker
from pacenote.web.routes.common import TheGame
from pacenote.web.visitor import TheVisitor, Visitor

router = APIRouter(include_in_schema=False)


def _scoring(fields: Mapping[str, str]) -> Scoring:
    typed = {key: fields.get(key, "").strip() for key in Scoring.__struct_fields__}
    given: dict[str, object] = {key: text for key, text in typed.items() if text}
    for scale in "points", "power_stage":
        # Between semicolons a comma is a decimal one: half a point is not two places.
        number = r"[^\s;/–-]+" if ";" in typed[scale] else r"[^\s,;/–-]+"
        given[scale] = re.findall(number, typed[scale])
    labels = {
        "points": tr("Points, from first place down"),
        "best_of": tr("Best results that count"),
        "stage_win": tr("Bonus for each stage win"),
        "power_stage": tr("Power stage points"),
        "team_scorers": tr("Drivers who score for a team"),
    }
    return read_fields(given, Scoring, labels)


@router.get("/clubs/{club_id}/seasons/new")
def new_season(club_id: str, visitor: TheVisitor) -> Response:
    with reading(visitor) as books:
        me, club = as_organiser(books, club_id, visitor.driver), books.clubs.one(id=club_id)
    return club_page(visitor, "season_form", club=club, me=me, season=None, presets=PRESETS)


@router.post("/clubs/{club_id}/seasons")
def create(club_id: str, visitor: TheVisitor, form: TheForm) -> Response:
    name, zone, once, game = (form.fields.get(k, "") for k in ("season", "zone", "once", "game"))
    scoring = _scoring(form.fields)
    made = seasons.create(visitor.host, club_id, visitor.driver, name, scoring, zone, once)
    return see(f"/seasons/{made.id}" + f"/rounds/{game}" * game.isidentifier())


@router.get("/seasons/{season_id}")
def standings(season_id: str, visitor: TheVisitor) -> Response:
    with reading(visitor) as books:
        sheet = season_sheet(books, season_id, visitor.driver, visitor.host.now())
    return club_page(visitor, "season", sheet=sheet, club=sheet.club, me=sheet.me)


def exported(tabulations: Iterator[exports.Tabulation], title: str, kind: str) -> Response:
    if kind not in exports.FORMATS:
        raise HTTPException(404)
    write, media_type = exports.FORMATS[kind]
    return download(write(tabulations), title, kind.replace("bbcode", "txt"), media_type)


@router.get("/seasons/{season_id}/results.{kind}")
def export(season_id: str, kind: str, visitor: TheVisitor) -> Response:
    with reading(visitor) as books:
        sheet = season_sheet(books, season_id, visitor.driver, visitor.host.now())
    return exported(exports.season_tabulations(sheet), sheet.season.name, kind)


def _organised(visitor: Visitor, season_id: str) -> tuple[Season, dict[str, object]]:
    with reading(visitor) as books:
        season = books.seasons.one(id=season_id)
        me = as_organiser(books, season.club_id, visitor.driver)
        return season, {"season": season, "me": me, "club": books.clubs.one(id=season.club_id)}


@router.get("/seasons/{season_id}/edit")
def edit_page(season_id: str, visitor: TheVisitor) -> Response:
    return club_page(visitor, "season_form", presets=PRESETS, **_organised(visitor, season_id)[1])


@router.post("/seasons/{season_id}/edit")
def edit(season_id: str, visitor: TheVisitor, form: TheForm) -> Response:
    name, zone = form.fields.get("season", ""), form.fields.get("zone", "")
    seasons.edit(visitor.host, season_id, visitor.driver, name, _scoring(form.fields), zone)
    return see(f"/seasons/{season_id}")


@router.post("/seasons/{season_id}/copy", dependencies=HEAVY)
def copy(season_id: str, visitor: TheVisitor, form: TheForm) -> Response:
    name, once = form.fields.get("season", ""), form.fields.get("once", "")
    return see(f"/seasons/{seasons.copy(visitor.host, season_id, visitor.driver, name, once).id}")


@router.post("/seasons/{season_id}/delete")
def delete(season_id: str, visitor: TheVisitor) -> Response:
    season, _ = _organised(visitor, season_id)
    seasons.delete(visitor.host, season_id, visitor.driver)
    return see(f"/clubs/{season.club_id}")


@router.get("/seasons/{season_id}/rounds/{name}")
def rounds_form(season_id: str, game: TheGame, visitor: TheVisitor) -> Response:
    context = _organised(visitor, season_id)[1] | form_context(game)
    return club_page(visitor, "add_rounds", **context | {"seed": secrets.randbelow(10**6)})


def _plans(visitor: Visitor, season: Season, game: Game, form: Form) -> Reading[seasons.Planned]:
    with reading(visitor) as books:
        closes = [each.closes for each in books.rounds.all(season_id=season.id)]
    now = visitor.host.now()
    work = partial(read_plans, game, form, season.zone, now, max([now, *closes]))
    return in_worker(visitor.request, work)


@router.post("/seasons/{season_id}/rounds/{name}/preview", dependencies=HEAVY)
def preview(season_id: str, game: TheGame, visitor: TheVisitor, form: TheForm) -> dict[str, str]:
    season, _ = _organised(visitor, season_id)
    plans = _plans(visitor, season, game, form)
    for number, plan in enumerate(plans.rows, 1):
        try:
            with at(tr("round {number}", number=number)):
                seasons.prepared(plan, season, visitor.host.now())
        except BadInput as fault:
            plans.faults.append(fault)
    return {"html": club_part(visitor, "planned", reading=plans, season=season)}


@router.post("/seasons/{season_id}/rounds/{name}", dependencies=HEAVY)
def add_rounds(season_id: str, game: TheGame, visitor: TheVisitor, form: TheForm) -> Response:
    season, _ = _organised(visitor, season_id)
    if not (plans := _plans(visitor, season, game, form).checked()):
        raise BadInput(tr("that makes no round"), tr("Choose some courses, or paste a calendar"))
    seasons.add_rounds(visitor.host, season_id, visitor.driver, plans, form.fields.get("once", ""))
    return see(f"/seasons/{season_id}")
