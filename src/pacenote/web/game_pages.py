"""The server's side of `pacenote.kit.web.pages`, which a game's own pages call."""

from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import Response
from msgspec.structs import replace

from pacenote.core.game import BaseGame
from pacenote.core.match import Match
from pacenote.hosting.host import new_meta
from pacenote.hosting.meta import HOST, REFEREE, new_link, seat_link
from pacenote.hosting.table import NoSuchTable, Table
from pacenote.hosting.visit import Visit
from pacenote.kit.terms import Terms
from pacenote.kit.web.access import Access
from pacenote.kit.web.pages import TableLinks, page
from pacenote.web.correspondence.clocks import ClockFace
from pacenote.web.visitor import Visitor


class _PageVisit(Visit):
    def __init__(self, table: Table, access: Access, visitor: Visitor) -> None:
        super().__init__(table, access)
        self._visitor = visitor

    def page(self, template: str, status: int = 200, /, **context: object) -> Response:
        table, access = self._table, self.access
        context |= {"game": self.match.game, "match": self.match, "face": ClockFace(table, access)}
        return page(template, status, table=table, access=access, **context)

    def open_to_players(self, terms: Terms | None, announcement: str) -> None:
        meta = self._table.meta
        own = {whose: meta.links.get(whose) or new_link() for whose in (HOST, REFEREE)}
        if not meta.at_a_distance:
            # First, or a crash between the two would leave a table that nobody holds.
            for link in own.values():
                self._visitor.remember(self.id, link)
        self._open(own, terms, announcement)

    def links(self) -> TableLinks | None:
        meta, visitor = self._table.meta, self._visitor
        if not meta.at_a_distance:
            return None
        held = ((name, meta.links.get(seat_link(n))) for n, name in enumerate(self.match.names))
        return TableLinks(
            players=[(name, visitor.link(self.id, secret)) for name, secret in held if secret],
            referee=visitor.link(self.id, meta.links[REFEREE]),
            watchers=visitor.link(self.id),
            only_here=visitor.reach.only_here(visitor.request),
        )


class PageVisitor(Visitor):
    @contextmanager
    def visit(self, game: BaseGame, table_id: str) -> Iterator[_PageVisit]:
        with self.at(table_id) as (table, access):
            if table.match.game is not game:
                raise NoSuchTable(table_id)
            yield _PageVisit(table, access, self)

    @contextmanager
    def referee(self, game: BaseGame, table_id: str) -> Iterator[_PageVisit]:
        with self.visit(game, table_id) as table:
            if not table.refereed:
                raise NoSuchTable(table_id)
            table.access.need_referee()
            yield table

    def adopt(self, match: Match) -> str:
        meta = replace(new_meta(match), seed_taken=True, papers=match.papers)
        return self.create(match, meta=meta)
