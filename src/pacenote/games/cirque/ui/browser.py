"""Le Grand Cirque's parts for the browser, gathered."""

from fastapi import APIRouter, Response

from pacenote.core.language import (
    tr_later,
)
from pacenote.games.cirque.packs import sample
from pacenote.games.cirque.ui.console import routes as console
from pacenote.games.cirque.ui.console.routes import CONSOLE
from pacenote.games.cirque.ui.printing.parts import CirquePrintUI
from pacenote.games.cirque.ui.web import routes
from pacenote.games.cirque.ui.web.coaching import CirqueCoachUI
from pacenote.games.cirque.ui.web.editor.editor import CirqueEditor
from pacenote.games.cirque.ui.web.plans import CirquePlans
from pacenote.games.cirque.ui.web.table import CirqueUI
from pacenote.kit.web.browser import Browser
from pacenote.kit.web.forms import download
from pacenote.kit.web.pages import IN_ENGLISH, Link, Pages

_router = APIRouter()
_router.include_router(routes.router)
_router.include_router(console.router, dependencies=IN_ENGLISH)


@_router.get("/pack")
def download_pack() -> Response:
    return download(sample(), "cirque pack", "toml")


BROWSER = Browser(
    table=CirqueUI(),
    coaching=CirqueCoachUI(),
    plans=CirquePlans(),
    editor=CirqueEditor(),
    printing=CirquePrintUI(),
    pages=Pages(
        _router, [Link(tr_later("Race real models: the referee's console"), CONSOLE)], console.home
    ),
)
