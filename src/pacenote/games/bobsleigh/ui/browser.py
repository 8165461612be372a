from pacenote.games.bobsleigh.ui.desk.routes import PAGES
from pacenote.games.bobsleigh.ui.printing.parts import BobsleighPrintUI
from pacenote.games.bobsleigh.ui.web.coaching import BobsleighCoachUI
from pacenote.games.bobsleigh.ui.web.editor import BobsleighEditor
from pacenote.games.bobsleigh.ui.web.plans import BobsleighPlans
from pacenote.games.bobsleigh.ui.web.table import BobsleighUI
from pacenote.kit.web.browser import Browser

BROWSER = Browser(
    table=BobsleighUI(),
    coaching=BobsleighCoachUI(),
    plans=BobsleighPlans(),
    editor=BobsleighEditor(),
    printing=BobsleighPrintUI(),
    pages=PAGES,
)
