"""Setting up a race."""

from collections.abc import Mapping
from datetime import date
from functools import partial
from itertools import cycle, islice
from typing import get_args

from fastapi import APIRouter, Request, Response
from msgspec.structs import replace

from pacenote.clubs import open_tables
from pacenote.core.errors import BadInput, at, nearest, quoted
from pacenote.core.language import tr
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Decision
from pacenote.core.schema import convert
from pacenote.files.courses import own_course
from pacenote.hosting.host import new_meta
from pacenote.hosting.meta import Pace
from pacenote.kit.game import Game
from pacenote.kit.registry import game_of
from pacenote.kit.terms import terms_from
from pacenote.kit.web.forms import Form, TheForm, see
from pacenote.kit.web.pages import HEAVY
from pacenote.kit.web.setup import chosen_course, chosen_options, form_context
from pacenote.library.seats import named
from pacenote.web.jobs import in_worker
from pacenote.web.routes.common import TheGame
from pacenote.web.templating import page, render
from pacenote.web.visitor import TheVisitor

router = APIRouter(prefix="/games/{name}", include_in_schema=False)

_ROWS_SHOWN = 8
_MOST_SEATS = 30
"""A table that is set up on the page has no more, whatever its game allows."""


@router.get("/setup")
def setup_page(game: TheGame, pace: Pace = "screen", club: str = "") -> Response:
    others = _rivals(game) if pace == "screen" else ["person"] * max(game.seats[0] - 1, 1)
    seats = {"rows": _rows(game), "shown": _ROWS_SHOWN, "drivers": ["person", *others]}
    return page("setup.html", pace=pace, club=club, **seats, **form_context(game))


@router.post("/preview", dependencies=HEAVY)
def preview(game: TheGame, form: TheForm, request: Request) -> dict[str, str]:
    return {"html": in_worker(request, partial(_course_card, game, form))}


def _course_card(game: Game, form: Form) -> str:
    course = chosen_course(game, form)
    return render("course_card.html", course=course, ui=game.ui.table)


@router.post("/tables")
def open_table(game: TheGame, form: TheForm, visitor: TheVisitor) -> Response:
    seats, options = _seats(game, form.fields), chosen_options(game, form)
    match = Match(chosen_course(game, form), options, seats, Dice.seeded(None), str(date.today()))
    _make_first_moves(match, form.fields)
    typed_dice, hints = "typed_dice" in form.fields, "hints" in form.fields
    meta = new_meta(match, _pace(form))
    if meta.pace == "correspondence":
        meta = replace(meta, terms=terms_from(form.fields))
    table_id = visitor.create(match, typed_dice, hints=hints, meta=meta)
    if (club := form.fields.get("club")) and meta.at_a_distance:
        open_tables.offer(visitor.host, club, visitor.driver, table_id)
    return see(f"/tables/{table_id}")


@router.post("/quick-race")
def quick_race(game: TheGame, visitor: TheVisitor) -> Response:
    seats = named(game, [Seat("", bot) for bot in (None, *_rivals(game))])
    course = own_course(game, game.ui.table.quick_course or game.default_course)
    match = Match(course, game.options({}), seats, Dice.seeded(None), str(date.today()))
    return see(f"/tables/{visitor.create(match, hints=True)}")


def _rivals(game: Game) -> list[str]:
    """Return the bots that one person races, made as many as the game can seat."""
    bots = [bot for bot in game.ui.table.quick_bots if bot in game.bots] or list(game.bots)[:1]
    wanted = min(max(len(bots), game.seats[0] - 1), game.seats[-1] - 1)
    return list(islice(cycle(bots), wanted))


def _pace(form: Form) -> Pace:
    paces: tuple[Pace, ...] = get_args(Pace)
    wanted = form.fields.get("pace", "screen")
    if wanted not in paces:
        raise BadInput(tr("there is no pace {pace}", pace=quoted(wanted)), nearest(wanted, paces))
    return wanted


def _rows(game: Game) -> int:
    return min(game.seats[-1], _MOST_SEATS)


def _seats(game: Game, fields: Mapping[str, str]) -> tuple[Seat, ...]:
    seats = []
    for row in _filled_rows(game, fields):
        driver = fields[f"driver-{row}"]
        bot = None if driver == "person" else game.bot_name(driver)
        seats.append(Seat(fields.get(f"name-{row}", "").strip(), bot))
    return named(game, seats + _more_bots(game, fields, room=_rows(game) - len(seats)))


def _filled_rows(game: Game, fields: Mapping[str, str]) -> list[int]:
    rows = range(1, _rows(game) + 1)
    return [row for row in rows if fields.get(f"driver-{row}", "empty") != "empty"]


def _make_first_moves(match: Match, fields: Mapping[str, str]) -> None:
    """Only bots make them. People choose at the table, so no die falls before they sit down."""
    game = game_of(match)
    for seat, row in enumerate(_filled_rows(game, fields)):
        if game.first_move and match.seats[seat].bot and (text := fields.get(f"pick-{row}")):
            with at(tr("seat {seat}", seat=row)):
                match.play(Decision(seat, game.first_move(match.options, text)))


def _more_bots(game: Game, fields: Mapping[str, str], room: int) -> list[Seat]:
    with at(tr("more bots")):
        more = convert(fields.get("more-bots", "").strip() or 0, int)
        if not 0 <= more <= room:
            problem = tr(
                "{value} is not possible, with {seats} seats in all",
                value=quoted(more),
                seats=_rows(game),
            )
            raise BadInput(
                problem, tr("Add {most} at most", most=room) if room else tr("Empty a seat first")
            )
        return [Seat("", game.bot_name(fields.get("more-kind", "")))] * more if more else []
