"""The server's side of `pacenote.kit.web.pages`, which a game's own pages call."""

from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, suppress

from fastapi import Response
from msgspec.structs import replace

from pacenote.core.game import BaseGame
from pacenote.core.match import Match
from pacenote.hosting.coaching import Coaching
from pacenote.hosting.host import new_meta
from pacenote.hosting.table import NoSuchTable
from pacenote.kit.contests import Attempt, Run
from pacenote.kit.kept_courses import KeptCourses
from pacenote.kit.web.contests import Contests
from pacenote.web.game_table import GameTable
from pacenote.web.jobs import when_done
from pacenote.web.queues import Queues
from pacenote.web.rate_limits import address_of
from pacenote.web.visitor import Visitor


class _Contests:
    def __init__(self, visitor: Visitor) -> None:
        self._visitor, self._host = visitor, visitor.host

    def start(self, match: Match, attempt: Attempt, typed_dice: bool, hints: bool) -> str:
        return self._visitor.create(match, typed_dice, "trial", hints, attempt)

    def runs(self, game: BaseGame, contest: str | None = None) -> list[Run]:
        return self._host.attempts.runs(game.name, contest)

    def started(self) -> dict[str, int]:
        return self._host.store.attempts.started()

    def mine(self) -> set[str]:
        return {listing.id for listing, _, access in self._visitor.tables() if access.takes_part}

    def under_way(self, contest: str) -> str | None:
        unfinished = self._host.store.attempts.under_way(self._visitor.browser)
        return next((table_id for table_id, its in unfinished.items() if its == contest), None)

    def race_of(self, run: Run) -> Match | None:
        with suppress(NoSuchTable), self._host.table(run.table_id) as table:
            return table.snapshot()
        return None

    def par(self, match: Match) -> float | None:
        return Coaching(self._host.jobs, match).prepare().result

    def answer_with_par(self, match: Match, show: Callable[[float], Response]) -> Response:
        job = Coaching(self._host.jobs, match).prepare()
        return when_done(self._visitor.request, job, show, "Par", game=match.game, match=match)


class PageVisitor(Visitor):
    @property
    def kept_courses(self) -> KeptCourses:
        return self.host.store.kept_courses

    @property
    def contests(self) -> Contests:
        return _Contests(self)

    def heavy_turn(self) -> AbstractAsyncContextManager[object]:
        queues: Queues = self.request.app.state.limiter.heavy
        queues.check_room(address := address_of(self.request))
        return queues.turn(address)

    @contextmanager
    def visit(self, game: BaseGame, table_id: str) -> Iterator[GameTable]:
        with self.at(table_id) as (table, access):
            if table.match.game is not game:
                raise NoSuchTable(table_id)
            yield GameTable(table, access, self)

    @contextmanager
    def referee(self, game: BaseGame, table_id: str) -> Iterator[GameTable]:
        with self.visit(game, table_id) as table:
            if not table.refereed:
                raise NoSuchTable(table_id)
            table.access.need_referee()
            yield table

    def adopt(self, match: Match) -> str:
        meta = replace(new_meta(match), seed_taken=True, papers=match.papers)
        return self.create(match, meta=meta)
