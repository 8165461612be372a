from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from fastapi import Response
from markupsafe import Markup

from pacenote.core.errors import BadInput
from pacenote.core.match import Match
from pacenote.core.names import spreadsheet_cell
from pacenote.core.protocol import Decision
from pacenote.games.bobsleigh.desk import competition
from pacenote.games.bobsleigh.desk.adjudication import standing
from pacenote.games.bobsleigh.desk.formats import FORMATS, html_sections
from pacenote.games.bobsleigh.desk.papers import Papers, keep_papers, read_papers
from pacenote.games.bobsleigh.desk.receipts import Receipt, receipt_item
from pacenote.games.bobsleigh.desk.report import Report
from pacenote.games.bobsleigh.desk.rolls import example_rolls
from pacenote.games.bobsleigh.notation import write_orders, write_sheet
from pacenote.games.bobsleigh.ui.desk import cards
from pacenote.kit.web.pages import RefereedTable

DESK = "/games/bobsleigh/desk"


@dataclass
class FormResult:
    """It says how one of the desk's forms fared."""

    done: str = ""
    receipts: Sequence[Receipt] = ()
    form: str = ""
    faults: Sequence[BadInput] = ()
    typed: Mapping[str, str] = field(default_factory=dict)
    """It is kept after a refusal, so that nothing need be pasted again."""


def _standing(match: Match, seat: int) -> str:
    sheet = match.state.sealed[seat]
    return f"{match.state.run}: {write_sheet(sheet)}" if sheet and sheet.bobs else ""


def note_post(match: Match, first: int) -> None:
    """Note in the papers that the orders among the steps from `first` on came by post."""
    given = (step.given for step in match.steps[first:])
    if seats := [each.seat for each in given if isinstance(each, Decision)]:
        papers = read_papers(match.papers)
        papers.relayed |= {seat: _standing(match, seat) for seat in seats}
        keep_papers(match, papers)


def _on_file(match: Match, papers: Papers) -> list[tuple[Receipt, bool]]:
    """Return all that each player has sent for the coming run, and whether it came by post."""
    run, found = match.state.run + 1, []
    heading = f"Orders received for run {run} at {match.course.name}."
    posted = {(each.player, each.bob, each.orders) for each in papers.filed if each.run == run}
    for seat, name in enumerate(match.names):
        if bobs := standing(match.state, seat).bobs:
            items = [receipt_item(match, name, n, run, each) for n, each in bobs]
            receipt = Receipt(name, heading, items)
            filed = all((name, n, write_orders(each)) in posted for n, each in bobs)
            found.append((receipt, filed or papers.relayed.get(seat) == _standing(match, seat)))
    return found


def report_of(table: RefereedTable, run: int | None) -> Report:
    """Return a run's report. With a clock, the deadline that it prints is the clock's."""
    report = Report(table.match, run)
    if table.deadline and report.run == table.match.state.run:
        report.deadline = table.deadline
    return report


def desk_page(table: RefereedTable, answer: FormResult, run: int | None = None) -> Response:
    match, papers, links = table.match, read_papers(table.papers), table.links()
    report = report_of(table, run)
    sections = list(report.sections())
    # The arithmetic is long, so the page folds it away with its heading.
    folded = next((index - 1 for index, each in enumerate(sections) if each.minor), len(sections))
    players = links.players if links else ()
    return table.page(
        "bobsleigh/desk.html",
        400 if answer.faults else 200,
        here=f"{DESK}/{table.id}",
        answer=answer,
        track=report.setup.track,
        example=example_rolls(report.setup.track),
        missing=competition.missing(match),
        on_file=[] if match.finished else _on_file(match, papers),
        papers=papers,
        cards=[cards.card(match, query) for query in papers.waiting[: cards.MOST_SHOWN]],
        refusal=cards.refusal,
        links=links,
        mail_merge="\n".join(f"{spreadsheet_cell(name)}\t{link}" for name, link in players),
        report=report,
        summary=Markup(html_sections(sections[:folded], level=3)),
        arithmetic=Markup(html_sections(sections[folded:], level=3)),
        formats=FORMATS,
    )
