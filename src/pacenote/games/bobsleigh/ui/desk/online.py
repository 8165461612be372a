"""A postal competition that is open to the web too: the players' links, and how orders came."""

from dataclasses import dataclass

from msgspec.structs import replace

from pacenote.core.errors import IllegalMove
from pacenote.core.names import spreadsheet_cell
from pacenote.core.protocol import Decision
from pacenote.games.bobsleigh.desk.report import Report
from pacenote.games.bobsleigh.notation import write_sheet
from pacenote.hosting import deadlines
from pacenote.hosting.bulletins import moment
from pacenote.hosting.meta import HOST, REFEREE, new_link, seat_link
from pacenote.hosting.table import Table
from pacenote.kit.terms import Terms, in_words
from pacenote.web.visitor import Visitor

_OPENED = (
    "The game master takes orders on the web as well as by post, and can read them before the run."
)


def open_to_the_web(table: Table, visitor: Visitor, terms: Terms | None) -> None:
    """Sent again, it only sets the terms."""
    own = {HOST: new_link(), REFEREE: new_link()} | table.meta.links
    if not table.meta.at_a_distance:
        # First, or a crash between the two would leave a desk that nobody holds.
        for whose in HOST, REFEREE:
            visitor.remember(table.id, own[whose])

    def act() -> None:
        if not table.meta.at_a_distance:
            links = own | table.meta.links
            table.meta = replace(table.meta, pace="correspondence", links=links)
            note_post(table, table.match.sealed_from())
            table.remark(_OPENED)
        give_links(table)
        deadlines.change_terms(table, terms)

    table.change(act)


def give_links(table: Table) -> None:
    """Inside a change: to every player who has none yet."""
    meta, seats = table.meta, range(len(table.match.names))
    if meta.at_a_distance:
        new = {seat_link(s): new_link() for s in seats if seat_link(s) not in meta.links}
        table.meta = replace(meta, links=meta.links | new)


def check_open(table: Table, racing: bool) -> None:
    """Inside a change. The post is taken during a pause, and a run ends one that nobody called."""
    meta = table.meta
    if meta.closed or not meta.paused:
        table.check_racing()
    elif racing and meta.clock.deserted:
        table.meta = replace(meta, paused=False)
    elif racing:
        raise IllegalMove("the competition is paused", "Resume it first, on its Seats page")


def _sent(table: Table, seat: int) -> str:
    state = table.match.state
    sheet = state.sealed[seat]
    return f"{state.run}: {write_sheet(sheet)}" if sheet and sheet.bobs else ""


def note_post(table: Table, first: int) -> None:
    """Inside a change: the orders among the steps from `first` on came by post."""
    given = (step.given for step in table.match.steps[first:])
    posted = {each.seat: _sent(table, each.seat) for each in given if isinstance(each, Decision)}
    table.meta = replace(table.meta, relayed=table.meta.relayed | posted)


def came_by_web(table: Table, seat: int) -> bool:
    """Of a player's latest orders."""
    return table.meta.at_a_distance and table.meta.relayed.get(seat) != _sent(table, seat)


def note_file_taken(table: Table) -> None:
    """The seed foretells the rolls, so the players are told, once a run."""

    def act() -> None:
        match = table.match
        told = f"The game master takes a copy of the private file before run {match.state.run + 1}."
        table.meta = replace(table.meta, file_taken=True)
        if table.meta.at_a_distance and all(told != each.text for each in table.remarks):
            table.remark(told)

    if not table.over:
        table.change(act)


def report_of(table: Table, run: int | None) -> Report:
    """With a clock, the deadline that it prints is the clock's."""
    report = Report(table.match, run)
    if table.deadline is not None and report.run == table.match.state.run:
        report.deadline = in_words(moment(table.deadline), table.meta.terms)
    return report


@dataclass(frozen=True)
class Links:
    players: list[tuple[str, str]]
    """Each name, with its link."""
    desk: str
    watchers: str
    only_here: bool

    @property
    def merge(self) -> str:
        """To be pasted into a spreadsheet."""
        return "\n".join(f"{spreadsheet_cell(name)}\t{link}" for name, link in self.players)


def links_of(table: Table, visitor: Visitor) -> Links | None:
    links, names = table.meta.links, enumerate(table.match.names)
    if not table.meta.at_a_distance:
        return None
    held = ((name, links.get(seat_link(seat))) for seat, name in names)
    return Links(
        [(name, visitor.link(table.id, secret)) for name, secret in held if secret],
        visitor.link(table.id, links[REFEREE]),
        visitor.link(table.id),
        visitor.reach.only_here(visitor.request),
    )
