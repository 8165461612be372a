"""The server's side of `pacenote.kit.web.pages`, which a game's own pages call."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from fastapi import Response

from pacenote.core.game import BaseGame
from pacenote.core.match import Match
from pacenote.core.protocol import Input
from pacenote.hosting import moves
from pacenote.hosting.table import NoSuchTable, Table
from pacenote.kit.web.access import Access
from pacenote.kit.web.pages import HostedTable, page
from pacenote.web.correspondence.clocks import ClockFace
from pacenote.web.visitor import Visitor


class _Visit:
    def __init__(self, table: Table, access: Access) -> None:
        self._table, self.id, self.access = table, table.id, access

    @property
    def match(self) -> Match:
        return self._table.match

    @property
    def version(self) -> int:
        return self._table.version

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


class PageVisitor(Visitor):
    @contextmanager
    def visit(self, game: BaseGame, table_id: str) -> Iterator[HostedTable]:
        with self.at(table_id) as (table, access):
            if table.match.game is not game:
                raise NoSuchTable(table_id)
            yield _Visit(table, access)
