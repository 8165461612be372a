"""Rallyman's parts for the browser, gathered."""

from pacenote.games.rallyman.ui.printing.parts import RallymanPrintUI
from pacenote.games.rallyman.ui.web import trials
from pacenote.games.rallyman.ui.web.builder import BUILDER
from pacenote.games.rallyman.ui.web.coaching import RallymanCoachUI
from pacenote.games.rallyman.ui.web.editor.editor import RallymanEditor
from pacenote.games.rallyman.ui.web.ghosts import RallymanContestUI
from pacenote.games.rallyman.ui.web.plans import RallymanPlans
from pacenote.games.rallyman.ui.web.table import RallymanUI
from pacenote.kit.web.browser import Browser
from pacenote.kit.web.pages import Pages

BROWSER = Browser(
    table=RallymanUI(),
    coaching=RallymanCoachUI(),
    plans=RallymanPlans(),
    builder=BUILDER,
    editor=RallymanEditor(),
    printing=RallymanPrintUI(),
    contests=RallymanContestUI(),
    pages=Pages(trials.router, trials.LINKS),
)
