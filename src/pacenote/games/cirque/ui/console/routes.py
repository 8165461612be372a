"""The console's pages. A tap names the version that it saw, so a repeated one acts once."""

from typing import Annotated, Literal

from fastapi import APIRouter, Cookie, Depends, Request, Response
from msgspec import Meta, Struct
from starlette.exceptions import HTTPException

from pacenote.core.match import Match
from pacenote.core.schema import convert
from pacenote.core.wording import count, ordinal
from pacenote.games.cirque.pack import CATEGORIES, SIZES
from pacenote.games.cirque.packs import standard_pack
from pacenote.games.cirque.rulings import Amend
from pacenote.games.cirque.ui import GAME
from pacenote.games.cirque.ui.console.boxes import boxes
from pacenote.games.cirque.ui.console.display import Display
from pacenote.games.cirque.ui.console.entries import HOME_BUILT, MOST_PILOTS, EntryList, open_race
from pacenote.games.cirque.ui.console.history import real_dice_in_use
from pacenote.games.cirque.ui.console.taps import play_tap, read_seats
from pacenote.games.cirque.ui.rendering import HELPERS, pilot_sheet
from pacenote.kit.web.access import Access
from pacenote.kit.web.forms import TheForm, see, whole_number
from pacenote.kit.web.pages import HostedTable, TheVisitor, page
from pacenote.kit.web.setup import chosen_course, chosen_options, form_context
from pacenote.kit.web.templating import render

CONSOLE = "/games/cirque/console"

router = APIRouter(prefix="/console")

_YEAR = 365 * 24 * 60 * 60
_FORMS = {
    "HOME_BUILT": HOME_BUILT,
    "MOST_PILOTS": MOST_PILOTS,
    "CATEGORIES": CATEGORIES,
    "SIZES": SIZES,
}
_Dialog = Literal["pilot", "ram", "attack", "amend", "correct", "spoiler", "latecomer", "keys"]


class Query(Struct, frozen=True):
    """The address holds what the referee has opened or half chosen, so a reload keeps it."""

    ask: _Dialog | None = None
    seat: Annotated[int, Meta(ge=0, le=MOST_PILOTS - 1)] = 0
    spoiler: int | None = None
    order: str = ""
    seen: int | None = None
    """This is the version that the page already shows."""


def _query(request: Request) -> Query:
    return convert(dict(request.query_params), Query)


TheQuery = Annotated[Query, Depends(_query)]
TypedDice = Annotated[bool | None, Cookie()]
"""The switch belongs to the referee's device, not to the race: the record marks each roll."""


def home(table_id: str, match: Match, access: Access) -> str | None:
    """With real models, return the console for the referee, and the projector for the rest."""
    page = "" if access.referee else "/projector"
    return f"{CONSOLE}/{table_id}{page}" if match.state.real else None


def _with_switch(response: Response, table_id: str, typed_dice: bool) -> Response:
    response.set_cookie("typed_dice", str(typed_dice).lower(), _YEAR, path=f"{CONSOLE}/{table_id}")
    return response


def _page(template: str, table: HostedTable, display: Display, **context: object) -> Response:
    race, setup, names = display.race, display.setup, table.match.names
    return table.page(
        f"cirque/{template}.html",
        200,
        here=f"{CONSOLE}/{table.id}",
        display=display,
        race=race,
        names=names,
        pack=setup.pack,
        sheet=lambda seat: pilot_sheet(setup, race, seat, names[seat]),
        boxes=lambda seat: boxes(setup, race, seat),
        ordinal=ordinal,
        **HELPERS,
        **context,
    )


def _console_page(table: HostedTable, query: Query, typed_dice: bool) -> Response:
    display = Display(table.match)
    acts = query.ask in ("ram", "attack", "amend")
    if query.seat not in (display.racing if acts else range(len(table.match.names))):
        query = Query()
    order = [seat for seat in dict.fromkeys(read_seats(query.order)) if seat in display.racing]
    return _page(
        "console", table, display, query=query, order=order, typed_dice=typed_dice, **_FORMS
    )


@router.get("")
def opening() -> Response:
    context = form_context(GAME) | _FORMS
    return page("cirque/console_opening.html", here=CONSOLE, pack=standard_pack(), **context)


@router.post("")
def open_table(form: TheForm, visitor: TheVisitor) -> Response:
    typed_dice = "typed_dice" in form.fields
    course, options = chosen_course(GAME, form), chosen_options(GAME, form)
    match = open_race(course, options, form.fields, typed_dice)
    table_id = visitor.create(match, typed_dice=True)
    return _with_switch(see(f"{CONSOLE}/{table_id}"), table_id, typed_dice)


@router.post("/preview")
def preview_entries(form: TheForm) -> dict[str, str]:
    """Return how each pasted line is read, and the whole in a few words."""
    entries = EntryList(chosen_options(GAME, form).pack, form.fields)
    entered = zip(entries.entrants, entries.conveyances(), strict=True)
    dealt = {row.number: (seat, has) for seat, (row, has) in enumerate(entered) if row.text}
    lines = entries.pasted
    tallies = {
        "passed over": sum(bool(line.passed_over) for line in lines),
        "to check": sum(bool(line.caution and not line.fault) for line in lines),
        "to put right": sum(bool(line.fault) for line in lines),
    }
    words = [count(sum(not row.fault for row in entries.entrants), "pilot")]
    words += [f"{count(number, 'line')} {what}" for what, number in tallies.items() if number]
    html = render("cirque/console_preview.html", entries=entries, dealt=dealt, most=MOST_PILOTS)
    return {"html": html, "tally": " · ".join(words)} if lines else {"html": "", "tally": ""}


@router.get("/{table_id}")
def console(
    table_id: str, visitor: TheVisitor, query: TheQuery, typed_dice: TypedDice = None
) -> Response:
    with visitor.referee(GAME, table_id) as table:
        if query.seen == table.version:
            return Response(status_code=204)
        if typed_dice is not None:
            return _console_page(table, query, typed_dice)
        # A device that takes over goes on with the dice that the table is using.
        in_use = real_dice_in_use(table.match)
        return _with_switch(_console_page(table, query, in_use), table_id, in_use)


@router.get("/{table_id}/projector")
def projector(table_id: str, visitor: TheVisitor, seen: int | None = None) -> Response:
    with visitor.visit(GAME, table_id) as table:
        if not table.refereed:
            raise HTTPException(404)
        if seen == table.version:
            return Response(status_code=204)
        return _page("projector", table, Display(table.match))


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
