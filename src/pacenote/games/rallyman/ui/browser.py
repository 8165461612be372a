"""Rallyman's parts for the browser, gathered."""

from fastapi import APIRouter

from pacenote.games.rallyman.ui.printing.parts import RallymanPrintUI
from pacenote.games.rallyman.ui.web import builder, trials
from pacenote.games.rallyman.ui.web.coaching import RallymanCoachUI
from pacenote.games.rallyman.ui.web.editor.editor import RallymanEditor
from pacenote.games.rallyman.ui.web.ghosts import RallymanContestUI
from pacenote.games.rallyman.ui.web.plans import RallymanPlans
from pacenote.games.rallyman.ui.web.table import RallymanUI
from pacenote.kit.web.browser import Browser
from pacenote.kit.web.pages import Pages

_router = APIRouter()
_router.include_router(trials.router)
_router.include_router(builder.router)

BROWSER = Browser(
    table=RallymanUI(),
    coaching=RallymanCoachUI(),
    plans=RallymanPlans(),
    builder=builder.BUILDER,
    editor=RallymanEditor(),
    printing=RallymanPrintUI(),
    contests=RallymanContestUI(),
    pages=Pages(_router, trials.LINKS),
)
