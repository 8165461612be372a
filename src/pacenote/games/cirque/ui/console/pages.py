"""The entry form, the console and the projector's view."""

from typing import Annotated, Literal

from fastapi import Response
from markupsafe import Markup
from msgspec import Meta, Struct

from pacenote.core.wording import count, ordinal
from pacenote.games.cirque import drawing
from pacenote.games.cirque.cards import card_name, card_symbol
from pacenote.games.cirque.narration.phrases import distance
from pacenote.games.cirque.pack import CATEGORIES, SIZES
from pacenote.games.cirque.packs import standard_pack
from pacenote.games.cirque.ui import GAME
from pacenote.games.cirque.ui.console.boxes import boxes
from pacenote.games.cirque.ui.console.entries import HOME_BUILT, MOST_PILOTS, EntryList
from pacenote.games.cirque.ui.console.notices import wind_words
from pacenote.games.cirque.ui.console.stage import Stage
from pacenote.games.cirque.ui.console.taps import read_seats
from pacenote.games.cirque.ui.pilot_sheet import pilot_sheet
from pacenote.kit.svg import pipped_die
from pacenote.kit.web.pages import HostedTable, page
from pacenote.kit.web.setup import form_context
from pacenote.kit.web.templating import render

CONSOLE = "/games/cirque/console"

_FORMS = {
    "HOME_BUILT": HOME_BUILT,
    "MOST_PILOTS": MOST_PILOTS,
    "CATEGORIES": CATEGORIES,
    "SIZES": SIZES,
}
_Dialog = Literal["pilot", "ram", "attack", "amend", "correct", "spoiler", "latecomer", "keys"]


class Look(Struct, frozen=True):
    """The address holds what the referee has opened or half chosen, so a reload keeps it."""

    ask: _Dialog | None = None
    seat: Annotated[int, Meta(ge=0, le=MOST_PILOTS - 1)] = 0
    spoiler: int | None = None
    order: str = ""
    seen: int | None = None
    """This is the version that the page already shows."""


def opening_page() -> Response:
    context = form_context(GAME) | _FORMS
    return page("cirque/console_opening.html", here=CONSOLE, pack=standard_pack(), **context)


def preview(entries: EntryList) -> dict[str, str]:
    """Return how each pasted line is read, and the whole in a few words."""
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


def _page(template: str, table: HostedTable, stage: Stage, **context: object) -> Response:
    race, setup, names = stage.race, stage.setup, table.match.names

    def portrait(seat: int) -> Markup:
        pilot = race.pilots[seat]
        return Markup(drawing.portrait(pilot.conveyance, setup.build(pilot), seat))

    return table.page(
        f"cirque/{template}.html",
        200,
        here=f"{CONSOLE}/{table.id}",
        stage=stage,
        race=race,
        names=names,
        pack=setup.pack,
        face_up=Markup(drawing.playing_card(race.card or None)),
        vane=Markup(drawing.wind_vane(race.wind)),
        wind=wind_words(race.wind),
        die=lambda face: Markup(pipped_die(face)),
        portrait=portrait,
        sheet=lambda seat: pilot_sheet(setup, race, seat, names[seat]),
        boxes=lambda seat: boxes(setup, race, seat),
        card_name=card_name,
        card_symbol=card_symbol,
        distance=distance,
        ordinal=ordinal,
        **context,
    )


def console_page(table: HostedTable, look: Look, typed_dice: bool) -> Response:
    stage = Stage(table.match)
    acts = look.ask in ("ram", "attack", "amend")
    if look.seat not in (stage.racing if acts else range(len(table.match.names))):
        look = Look()
    order = [seat for seat in dict.fromkeys(read_seats(look.order)) if seat in stage.racing]
    return _page("console", table, stage, look=look, order=order, typed_dice=typed_dice, **_FORMS)


def projector_page(table: HostedTable) -> Response:
    return _page("projector", table, Stage(table.match))
