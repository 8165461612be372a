"""What a game's own pages do at a table. `pacenote.kit.web.pages` states each contract."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from pacenote.core.errors import IllegalMove
from pacenote.core.match import Match
from pacenote.core.protocol import Input
from pacenote.core.record import write_record
from pacenote.hosting import deadlines, moves
from pacenote.hosting.bulletins import moment
from pacenote.hosting.meta import Holder, new_link
from pacenote.hosting.table import Table
from pacenote.kit.registry import referee_of
from pacenote.kit.terms import Terms, in_words
from pacenote.kit.web.access import Access

T = TypeVar("T")


class Visit:
    def __init__(self, table: Table, access: Access) -> None:
        self._table, self.id, self.access = table, table.id, access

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
            deadlines.play_saved(table, "The game master races the run")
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

    def _open(self, own_links: dict[Holder, str], terms: Terms | None, announcement: str) -> None:
        table = self._table

        def act() -> None:
            if not table.meta.at_a_distance:
                links = own_links | table.meta.links
                table.meta = replace(table.meta, pace="correspondence", links=links)
                table.remark(announcement)
            self._link_players()
            deadlines.change_terms(table, terms)

        table.change(act)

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
