"""Bobsleigh's parts for the browser, gathered."""

from pacenote.games.bobsleigh.ui import desk
from pacenote.games.bobsleigh.ui.printing.parts import BobsleighPrintUI
from pacenote.games.bobsleigh.ui.web.coaching import BobsleighCoachUI
from pacenote.games.bobsleigh.ui.web.editor import BobsleighEditor
from pacenote.games.bobsleigh.ui.web.plans import BobsleighPlans
from pacenote.games.bobsleigh.ui.web.table import BobsleighUI
from pacenote.kit.web.browser import Browser
from pacenote.kit.web.pages import Pages

BROWSER = Browser(
    table=BobsleighUI(),
    coaching=BobsleighCoachUI(),
    plans=BobsleighPlans(),
    editor=BobsleighEditor(),
    printing=BobsleighPrintUI(),
    pages=Pages(desk.router, desk.LINKS, desk.home),
)
