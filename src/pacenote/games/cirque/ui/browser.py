"""Le Grand Cirque's parts for the browser, gathered."""

from pacenote.games.cirque.ui.printing.parts import CirquePrintUI
from pacenote.games.cirque.ui.web.coaching import CirqueCoachUI
from pacenote.games.cirque.ui.web.editor.editor import CirqueEditor
from pacenote.games.cirque.ui.web.plans import CirquePlans
from pacenote.games.cirque.ui.web.table import CirqueUI
from pacenote.kit.web.browser import Browser

BROWSER = Browser(
    table=CirqueUI(),
    coaching=CirqueCoachUI(),
    plans=CirquePlans(),
    editor=CirqueEditor(),
    printing=CirquePrintUI(),
)
