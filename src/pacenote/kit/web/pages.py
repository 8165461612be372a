"""A game's own pages, and all that they may ask of the server."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Annotated, Protocol

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.responses import HTMLResponse

from pacenote.core.game import BaseGame, C, P, R
from pacenote.core.match import Match
from pacenote.core.protocol import Input
from pacenote.kit.web.access import Access
from pacenote.kit.web.templating import render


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


class Visitor(Protocol):
    """A route takes `visitor: TheVisitor` to act for whoever sent its request."""

    def create(self, match: Match, typed_dice: bool = False) -> str:
        """Store a race for one screen, with this visitor as its host. Return its table's id."""

    def visit(
        self, game: BaseGame[C, P, R], table_id: str
    ) -> AbstractContextManager[HostedTable[R]]:
        """Open a table. The request is answered with 404 unless it is one of this game's."""


def admit_visitors(app: FastAPI, visitor: Callable[[Request], Visitor]) -> None:
    """The server calls this once, to say what `TheVisitor` is."""
    app.state.visitor = visitor


async def _visitor(request: Request) -> Visitor:
    visitor: Visitor = request.app.state.visitor(request)
    return visitor


TheVisitor = Annotated[Visitor, Depends(_visitor)]


def page(template: str, status: int = 200, /, **context: object) -> Response:
    """Answer with a template of the game's, which may extend `base.html`."""
    return HTMLResponse(render(template, **context), status)
