"""What the desk's pages show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from fastapi import Response
from markupsafe import Markup

from pacenote.core.errors import BadInput
from pacenote.games.bobsleigh.desk import competition
from pacenote.games.bobsleigh.desk.adjudication import stored_receipt
from pacenote.games.bobsleigh.desk.formats import FORMATS, html_sections
from pacenote.games.bobsleigh.desk.receipts import Receipt
from pacenote.games.bobsleigh.desk.rolls import example_rolls
from pacenote.games.bobsleigh.registration import GAME
from pacenote.games.bobsleigh.ui.desk import online
from pacenote.tables.sitting import Access
from pacenote.tables.table import Table
from pacenote.web.routes.setup import form_context
from pacenote.web.templating import page
from pacenote.web.visitor import Visitor

DESK = f"/games/{GAME.name}/desk"


@dataclass
class Answer:
    """How one of the desk's forms fared."""

    form: str = ""
    done: str = ""
    receipts: Sequence[Receipt] = ()
    faults: Sequence[BadInput] = ()
    typed: Mapping[str, str] = field(default_factory=dict)
    """Kept after a refusal, so that nothing need be pasted again."""


def opening_page() -> Response:
    return page("bobsleigh/desk_opening.html", desk=DESK, **form_context(GAME))


def _on_file(table: Table) -> list[tuple[Receipt, bool]]:
    """Each with whether it came by web."""
    match = table.match
    stored = ((seat, stored_receipt(match, seat)) for seat in range(len(match.names)))
    return [(receipt, online.came_by_web(table, seat)) for seat, receipt in stored if receipt]


def desk_page(
    visitor: Visitor, table: Table, access: Access, answer: Answer, run: int | None = None
) -> Response:
    match = table.match
    report = online.report_of(table, run)
    sections = list(report.sections())
    # The arithmetic is long, so the page folds it away with its heading.
    folded = next((index - 1 for index, each in enumerate(sections) if each.minor), len(sections))
    return page(
        "bobsleigh/desk.html",
        400 if answer.faults else 200,
        game=GAME,
        table=table,
        match=match,
        here=f"{DESK}/{table.id}",
        answer=answer,
        track=report.setup.track,
        example=example_rolls(report.setup.track),
        missing=competition.missing(match),
        on_file=[] if match.finished else _on_file(table),
        access=access,
        links=online.links_of(table, visitor),
        report=report,
        summary=Markup(html_sections(sections[:folded], level=3)),
        arithmetic=Markup(html_sections(sections[folded:], level=3)),
        formats=FORMATS,
    )
