"""The console's requests. A tap names the version that it saw, so a repeated one acts once."""

from typing import Annotated

from fastapi import APIRouter, Cookie, Depends, Request, Response
from starlette.exceptions import HTTPException

from pacenote.core.match import Match
from pacenote.core.schema import convert
from pacenote.games.cirque.rulings import Amend
from pacenote.games.cirque.ui import GAME
from pacenote.games.cirque.ui.console.entries import EntryList, open_race
from pacenote.games.cirque.ui.console.history import real_dice_in_use
from pacenote.games.cirque.ui.console.pages import (
    CONSOLE,
    Look,
    console_page,
    opening_page,
    preview,
    projector_page,
)
from pacenote.games.cirque.ui.console.taps import play_tap
from pacenote.kit.web.access import Access
from pacenote.kit.web.forms import TheForm, see, whole_number
from pacenote.kit.web.pages import TheVisitor
from pacenote.kit.web.setup import chosen_course, chosen_options

router = APIRouter(prefix="/console")

_YEAR = 365 * 24 * 60 * 60


def _look(request: Request) -> Look:
    return convert(dict(request.query_params), Look)


TheLook = Annotated[Look, Depends(_look)]
TypedDice = Annotated[bool | None, Cookie()]
"""The switch belongs to the referee's device, not to the race: the record marks each roll."""


def home(table_id: str, match: Match, access: Access) -> str | None:
    """With real models, return the console for the referee, and the projector for the rest."""
    page = "" if access.referee else "/projector"
    return f"{CONSOLE}/{table_id}{page}" if match.state.real else None


def _with_switch(response: Response, table_id: str, typed_dice: bool) -> Response:
    response.set_cookie("typed_dice", str(typed_dice).lower(), _YEAR, path=f"{CONSOLE}/{table_id}")
    return response


@router.get("")
def opening() -> Response:
    return opening_page()


@router.post("")
def open_table(form: TheForm, visitor: TheVisitor) -> Response:
    typed_dice = "typed_dice" in form.fields
    course, options = chosen_course(GAME, form), chosen_options(GAME, form)
    match = open_race(course, options, form.fields, typed_dice)
    table_id = visitor.create(match, typed_dice=True)
    return _with_switch(see(f"{CONSOLE}/{table_id}"), table_id, typed_dice)


@router.post("/preview")
def preview_entries(form: TheForm) -> dict[str, str]:
    return preview(EntryList(chosen_options(GAME, form).pack, form.fields))


@router.get("/{table_id}")
def console(
    table_id: str, visitor: TheVisitor, look: TheLook, typed_dice: TypedDice = None
) -> Response:
    with visitor.referee(GAME, table_id) as table:
        if look.seen == table.version:
            return Response(status_code=204)
        if typed_dice is not None:
            return console_page(table, look, typed_dice)
        # A device that takes over goes on with the dice that the table is using.
        in_use = real_dice_in_use(table.match)
        return _with_switch(console_page(table, look, in_use), table_id, in_use)


@router.get("/{table_id}/projector")
def projector(table_id: str, visitor: TheVisitor, seen: int | None = None) -> Response:
    with visitor.visit(GAME, table_id) as table:
        if not table.refereed:
            raise HTTPException(404)
        return Response(status_code=204) if seen == table.version else projector_page(table)


@router.post("/{table_id}/{verb}")
def tap(
    table_id: str,
    verb: str,
    request: Request,
    form: TheForm,
    visitor: TheVisitor,
    typed_dice: TypedDice = None,
) -> Response:
    """A button's own fields are in its address, and the form adds what was typed or ticked."""
    fields = form.fields | dict(request.query_params)
    seen = whole_number(fields, "version")
    del fields["version"]
    with visitor.referee(GAME, table_id) as table:
        table.change(lambda match: play_tap(match, verb, fields, bool(typed_dice)), seen)
    # One box is seldom amended by one step, so its sheet stays open.
    still_open = f"?ask=amend&seat={convert(fields, Amend).seat}" if verb == "amend" else ""
    return see(f"{CONSOLE}/{table_id}{still_open}")
