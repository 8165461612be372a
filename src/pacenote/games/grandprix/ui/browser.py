from pacenote.games.grandprix.ui.printing.parts import GrandPrixPrintUI
from pacenote.games.grandprix.ui.web.coaching import GrandPrixCoachUI
from pacenote.games.grandprix.ui.web.editor import GrandPrixEditor
from pacenote.games.grandprix.ui.web.plans import GrandPrixPlans
from pacenote.games.grandprix.ui.web.table import GrandPrixUI
from pacenote.kit.web.browser import Browser

BROWSER = Browser(
    table=GrandPrixUI(),
    coaching=GrandPrixCoachUI(),
    plans=GrandPrixPlans(),
    editor=GrandPrixEditor(),
    printing=GrandPrixPrintUI(),
)
