"""The application, put together."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, nullcontext
from functools import cache, partial
from importlib.metadata import version
from itertools import chain

from fastapi import APIRouter, FastAPI
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import BaseRoute

from pacenote.clubs.schedule import advance_due
from pacenote.hosting.alerts.sender import AlertSender
from pacenote.hosting.host import Host
from pacenote.kit.game import Game
from pacenote.kit.registry import from_each_game
from pacenote.kit.web.pages import IN_ENGLISH, admit_visitors
from pacenote.kit.web.templating import has_file
from pacenote.web.api import clubs as club_api
from pacenote.web.api import correspondence as correspondence_api
from pacenote.web.api import seats as seat_api
from pacenote.web.api import solving
from pacenote.web.api import tables as table_api
from pacenote.web.api.describing import describe
from pacenote.web.clubs import clubs, drivers, organising, rounds, seasons
from pacenote.web.game_pages import PageVisitor
from pacenote.web.guard import OriginGuard
from pacenote.web.languages import LanguageMiddleware
from pacenote.web.problems import explain_problems
from pacenote.web.rate_limits import LimitMiddleware, Limits, RateLimiter
from pacenote.web.reach import Reach
from pacenote.web.routes import (
    alerts,
    controls,
    correspondence,
    editor,
    front,
    hints,
    notes,
    operator,
    outside,
    play,
    printing,
    records,
    reports,
    review,
    seats,
    setup,
    socket,
    tables,
)
from pacenote.web.static_files import TypedFiles
from pacenote.web.training import hub, positions
from pacenote.web.visitor import CookieMiddleware


@cache
def _routes() -> Sequence[BaseRoute]:
    """They hold nothing of any one server, and FastAPI is slow to work out their parameters."""
    router = APIRouter()
    for routes in editor, reports, printing:
        router.include_router(routes.router, dependencies=IN_ENGLISH)
    for routes in (
        table_api,
        seat_api,
        correspondence_api,
        club_api,
        solving,
        alerts,
        front,
        operator,
        outside,
        socket,
        setup,
        tables,
        play,
        records,
        hints,
        review,
        notes,
        seats,
        controls,
        correspondence,
        drivers,
        clubs,
        seasons,
        rounds,
        organising,
        positions,
        hub,
    ):
        router.include_router(routes.router)
    return router.routes


@cache
def _routes_of(game: Game) -> Sequence[BaseRoute]:
    """Return the routes of a game's own pages and files, which loads its parts for the browser."""
    router = APIRouter()
    if pages := game.ui.pages:
        router.include_router(pages.router, prefix=f"/games/{game.name}", include_in_schema=False)
    if has_file(game, "static"):
        router.mount(f"/static/{game.name}", TypedFiles(game.package, "ui/static"))
    return router.routes


def create_app(
    host: Host,
    reach: Reach | None = None,
    limits: Limits | None = None,
    sender: AlertSender | None = None,
) -> FastAPI:
    reach = reach or Reach()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        host.start()
        with sender.running() if sender else nullcontext():
            yield
        host.close()

    # FastAPI's own documentation pages load scripts from another host.
    app = FastAPI(
        title="Pacenote",
        version=version("pacenote"),
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    host.scheduler.chores[:] = [partial(advance_due, host)]
    app.state.host, app.state.reach = host, reach
    app.state.alert_sender = sender
    app.state.limiter = RateLimiter(limits or Limits())
    admit_visitors(app, PageVisitor)
    explain_problems(app)
    describe(app)
    app.router.routes += chain(_routes(), *from_each_game(_routes_of).values())
    app.mount("/static", TypedFiles("pacenote.web", "static"))
    app.add_middleware(LimitMiddleware, limiter=app.state.limiter)
    app.add_middleware(outside.SiteMiddleware)
    app.add_middleware(GZipMiddleware, compresslevel=3)
    app.add_middleware(CookieMiddleware, secure=reach.public_url.startswith("https:"))
    app.add_middleware(OriginGuard, reach=reach)
    app.add_middleware(LanguageMiddleware)
    return app
