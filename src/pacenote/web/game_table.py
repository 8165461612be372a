"""A table as a game's own pages see it. `pacenote.kit.web.pages` states each contract."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from fastapi import Response
from msgspec.structs import replace

from pacenote.core.errors import IllegalMove
from pacenote.core.match import Match
from pacenote.core.protocol import Input
from pacenote.core.record import write_record
from pacenote.hosting import deadlines, moves
from pacenote.hosting.announcements import SAVED_AT_RUN
from pacenote.hosting.bulletins import moment
from pacenote.hosting.meta import HOST, REFEREE, Holder, new_link
from pacenote.hosting.table import Table
from pacenote.kit.registry import referee_of
from pacenote.kit.terms import Terms, in_words
from pacenote.kit.web.access import Access
from pacenote.kit.web.pages import TableLinks, page
from pacenote.web.correspondence.clocks import ClockFace
from pacenote.web.visitor import Visitor

T = TypeVar("T")


class GameTable:
    def __init__(self, table: Table, access: Access, visitor: Visitor) -> None:
        self._table, self._visitor = table, visitor
        self.id, self.access = table.id, access

    @property
    def match(self) -> Match:
        return self._table.match

    @property
    def version(self) -> int:
        return self._table.version

    @property
    def refereed(self) -> bool:
        return not self._table.read_only and referee_of(self.match) is not None

    @property
    def papers(self) -> str:
        return self._table.meta.papers

    @property
    def deadline(self) -> str:
        due = self._table.deadline
        return "" if due is None else in_words(moment(due), self._table.meta.terms)

    def page(self, template: str, status: int = 200, /, **context: object) -> Response:
        table, access = self._table, self.access
        context |= {"game": self.match.game, "match": self.match, "face": ClockFace(table, access)}
        return page(template, status, table=table, access=access, **context)

    def move(self, seen: int, seat: int, text: str) -> None:
        self.access.need_seat(seat)
        moves.move(self._table, seen, seat, text)

    def rule(self, seen: int, rulings: Callable[[Match], Iterable[Input]]) -> None:
        self.access.need_referee()
        moves.rule(self._table, seen, rulings)

    def change(self, act: Callable[[Match], T], seen: int | None = None) -> T:
        table = self._table

        def checked() -> T:
            if seen is not None:
                table.check_seen(seen)
            elif table.status != "paused":
                table.check_racing()
            return self._carry_out(act)

        return table.change(checked)

    def close_round(self, act: Callable[[Match], T]) -> T:
        table = self._table

        def checked() -> T:
            if table.status == "paused":
                if not table.meta.clock.deserted:
                    raise IllegalMove("the race is paused", "Resume it first, on its Seats page")
                table.meta = replace(table.meta, paused=False)
            table.check_racing()
            deadlines.play_saved(table, SAVED_AT_RUN)
            return self._carry_out(act)

        return table.change(checked)

    def _carry_out(self, act: Callable[[Match], T]) -> T:
        with deadlines.with_papers(self._table):
            done = act(self.match)
        self._link_players()
        return done

    def _link_players(self) -> None:
        meta, seats = self._table.meta, range(len(self.match.names))
        if meta.at_a_distance:
            new = {seat: new_link() for seat in seats if seat not in meta.links}
            self._table.meta = replace(meta, links=meta.links | new)

    def open_to_players(self, terms: Terms | None, announcement: str) -> None:
        table, roles = self._table, (HOST, REFEREE)
        own: dict[Holder, str] = {role: table.meta.links.get(role) or new_link() for role in roles}
        if not table.meta.at_a_distance:
            # First, or a crash between the two would leave a table that nobody holds.
            for link in own.values():
                self._visitor.remember(self.id, link)

        def act() -> None:
            if not table.meta.at_a_distance:
                links = own | table.meta.links
                table.meta = replace(table.meta, pace="correspondence", links=links)
                table.remark(announcement)
            self._link_players()
            deadlines.change_terms(table, terms)

        table.change(act)

    def links(self) -> TableLinks | None:
        meta, visitor = self._table.meta, self._visitor
        if not meta.at_a_distance:
            return None
        held = ((name, meta.links.get(n)) for n, name in enumerate(self.match.names))
        return TableLinks(
            players=[(name, visitor.link(self.id, secret)) for name, secret in held if secret],
            referee=visitor.link(self.id, meta.links[REFEREE]),
            watchers=visitor.link(self.id),
            only_here=visitor.only_here,
        )

    def private_record(self, announcement: str) -> str:
        table = self._table

        def act() -> None:
            table.meta = replace(table.meta, seed_taken=True)
            told = any(each.text == announcement for each in table.remarks)
            if table.meta.at_a_distance and not told:
                table.remark(announcement)

        if not table.over:
            table.change(act)
        with deadlines.with_papers(table):
            return write_record(table.match, private=True)
