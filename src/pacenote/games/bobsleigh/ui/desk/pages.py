"""What the desk's pages show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from fastapi import Response
from markupsafe import Markup

from pacenote.core.errors import BadInput
from pacenote.games.bobsleigh.desk import competition
from pacenote.games.bobsleigh.desk.adjudication import standing
from pacenote.games.bobsleigh.desk.formats import FORMATS, html_sections
from pacenote.games.bobsleigh.desk.papers import Papers, read_papers
from pacenote.games.bobsleigh.desk.receipts import Receipt, echo
from pacenote.games.bobsleigh.desk.rolls import example_rolls
from pacenote.games.bobsleigh.notation import write_orders
from pacenote.games.bobsleigh.ui import GAME
from pacenote.games.bobsleigh.ui.desk import cards, online
from pacenote.hosting.table import Table
from pacenote.kit.web.access import Access
from pacenote.kit.web.setup import form_context
from pacenote.web.templating import page
from pacenote.web.visitor import Visitor

DESK = "/games/bobsleigh/desk"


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


def _on_file(table: Table, papers: Papers) -> list[tuple[Receipt, bool]]:
    """Return all that each player has sent for the coming run, and whether it came by web."""
    match, run, found = table.match, table.match.state.run + 1, []
    heading = f"Orders received for run {run} at {match.course.name}."
    posted = {(each.player, each.bob, each.orders) for each in papers.filed if each.run == run}
    for seat, name in enumerate(match.names):
        if bobs := standing(match.state, seat).bobs:
            receipt = Receipt(name, heading, [echo(match, name, n, run, each) for n, each in bobs])
            by_post = all((name, n, write_orders(each)) in posted for n, each in bobs)
            found.append((receipt, online.came_by_web(table, seat) and not by_post))
    return found


def desk_page(
    visitor: Visitor, table: Table, access: Access, answer: Answer, run: int | None = None
) -> Response:
    match, papers = table.match, read_papers(table.meta.papers)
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
        on_file=[] if match.finished else _on_file(table, papers),
        papers=papers,
        cards=[cards.card(match, query) for query in papers.waiting[: cards.MOST_SHOWN]],
        refusal=cards.refusal,
        access=access,
        links=online.links_of(table, visitor),
        report=report,
        summary=Markup(html_sections(sections[:folded], level=3)),
        arithmetic=Markup(html_sections(sections[folded:], level=3)),
        formats=FORMATS,
    )
