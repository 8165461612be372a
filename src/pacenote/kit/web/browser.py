"""A game's parts for the browser."""

from dataclasses import dataclass
from typing import Generic

from pacenote.core.game import C, R
from pacenote.kit.editor.interface import EditorUI
from pacenote.kit.printing.interface import PrintUI
from pacenote.kit.web.coaching import CoachUI
from pacenote.kit.web.pages import Pages
from pacenote.kit.web.plans import PlanUI
from pacenote.kit.web.table import TableUI


@dataclass(frozen=True, kw_only=True)
class Browser(Generic[C, R]):
    """`Game.browser` gives one of these. Their files are in the game's `ui/` folder."""

    table: TableUI[C, R]
    coaching: CoachUI[R]
    plans: PlanUI[R]
    editor: EditorUI
    printing: PrintUI[R]
    pages: Pages | None = None
