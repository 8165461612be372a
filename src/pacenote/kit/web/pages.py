"""A game's own pages, and all that they may ask of the server."""

from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, AbstractContextManager
from dataclasses import dataclass
from typing import Annotated, Protocol, TypeVar

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.responses import HTMLResponse

from pacenote.core.game import BaseGame, C, P, R
from pacenote.core.match import Match
from pacenote.core.protocol import Input
from pacenote.kit.kept_courses import KeptCourses
from pacenote.kit.terms import Terms
from pacenote.kit.web.access import Access
from pacenote.kit.web.contests import Contests
from pacenote.kit.web.templating import render
from pacenote.kit.web.translating import only_in_english

T = TypeVar("T")


@dataclass(frozen=True)
class Link:
    label: str
    path: str


@dataclass(frozen=True)
class Pages:
    """A game gives these as `Browser.pages`, if it has pages besides the shared ones."""

    router: APIRouter
    """It is served under `/games/<name>`."""
    links: Sequence[Link] = ()
    """The front page shows these."""
    home: Callable[[str, Match, Access], str | None] = lambda _table_id, _match, _access: None
    """It returns the path that takes the place of the shared table for this visitor, if any."""


class HostedTable(Protocol[R]):
    """One visitor sees a table as this. It is locked and up to date until its `with` ends."""

    id: str
    access: Access

    @property
    def refereed(self) -> bool:
        """Say whether the game's `Referee` runs this race here, which it does for no upload."""

    @property
    def match(self) -> Match[R]:
        """Return the race, with all its secrets, to be read only."""

    @property
    def version(self) -> int:
        """Return the number that a page sends back as `seen`, so that a stale one is refused."""

    def page(self, template: str, status: int = 200, /, **context: object) -> Response:
        """Answer with a template, which is also given what `table_base.html` needs.

        That is `game`, `match`, `access`, the clock's `face`, and a `table` with this `id`.
        """

    def move(self, seen: int, seat: int, text: str) -> None:
        """Play and store a move, or raise `BadInput`, as when the seat is not this visitor's."""

    def rule(self, seen: int, rulings: Callable[[Match[R]], Iterable[Input]]) -> None:
        """Play and store all of these rulings or none. Only the referee may, even in a pause."""


@dataclass(frozen=True)
class TableLinks:
    """These are the addresses that a referee hands out."""

    players: Sequence[tuple[str, str]]
    """Each name comes with its link."""
    referee: str
    watchers: str
    only_here: bool
    """It is true if they work on this computer alone."""


class RefereedTable(HostedTable[R], Protocol[R]):
    """The referee who runs a race sees its table as this."""

    @property
    def papers(self) -> str:
        """Return `Match.papers`. The match itself has them only inside a change."""

    @property
    def deadline(self) -> str:
        """Return the deadline of the round under way in words, or nothing if no clock runs."""

    def change(self, act: Callable[[Match[R]], T], seen: int | None = None) -> T:
        """Store all that `act` does to the race and its papers, or if it raises, none of it.

        It may be run more than once. With `seen`, it is refused if the race is paused or has
        changed since that version. A player whom it enters is given a link, if the others have.
        """

    def close_round(self, act: Callable[[Match[R]], T]) -> T:
        """Play the orders that were saved for the deadline, and then go on as `change` does.

        This ends a pause that a deadline caused, and is refused during any other.
        """

    def open_to_players(self, terms: Terms | None, announcement: str) -> None:
        """Give every player a link, and announce it. Called again, it only sets the terms.

        An announcement is English, marked with `tr_later`. One number in it may be `{n}` there.
        """

    def links(self) -> TableLinks | None:
        """Return the table's links, if it is open to the players."""

    def private_record(self, announcement: str) -> str:
        """Return the record with its seed and papers. The players are told, as it foretells rolls.

        They are told the same words only once.
        """


class Visitor(Protocol):
    """A route takes `visitor: TheVisitor` to act for whoever sent its request."""

    @property
    def kept_courses(self) -> KeptCourses:
        """Return the server's kept courses, which are the same for every visitor."""

    @property
    def contests(self) -> Contests:
        """Return the server's contests."""

    def heavy_turn(self) -> AbstractAsyncContextManager[object]:
        """Queue behind this visitor's other slow requests. A route asks for it with `HEAVY`."""

    def create(self, match: Match, typed_dice: bool = False) -> str:
        """Store a race for one screen, with this visitor as its host. Return its table's id."""

    def visit(
        self, game: BaseGame[C, P, R], table_id: str
    ) -> AbstractContextManager[HostedTable[R]]:
        """Open a table. The request is answered with 404 unless it is one of this game's."""

    def referee(
        self, game: BaseGame[C, P, R], table_id: str
    ) -> AbstractContextManager[RefereedTable[R]]:
        """Open a table that is `refereed`, or answer 404. Anybody but its referee is refused."""

    def adopt(self, match: Match) -> str:
        """Do as `create` does, for a race whose private record this visitor has brought."""


def admit_visitors(app: FastAPI, visitor: Callable[[Request], Visitor]) -> None:
    """The server calls this once, to say what `TheVisitor` is."""
    app.state.visitor = visitor


async def _visitor(request: Request) -> Visitor:
    visitor: Visitor = request.app.state.visitor(request)
    return visitor


TheVisitor = Annotated[Visitor, Depends(_visitor)]


async def _heavy(visitor: TheVisitor) -> AsyncIterator[None]:
    async with visitor.heavy_turn():
        yield


HEAVY = [Depends(_heavy, scope="function")]
"""A route has these dependencies if it may take seconds, as by drawing a whole course."""


async def _in_english(request: Request) -> AsyncIterator[None]:
    request.state.english_only = True  # A refusal is worded after the dependencies have closed.
    with only_in_english():
        yield


IN_ENGLISH = [Depends(_in_english)]
"""Pages that are not translated have these dependencies, so that they do not mix languages."""


def page(template: str, status: int = 200, /, **context: object) -> Response:
    """Answer with a template of the game's, which may extend `base.html`."""
    return HTMLResponse(render(template, **context), status)
