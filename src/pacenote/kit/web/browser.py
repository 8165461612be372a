"""A game's parts for the browser."""

from dataclasses import dataclass

from pacenote.kit.editor.interface import EditorUI
from pacenote.kit.printing.interface import PrintUI
from pacenote.kit.web.coaching import CoachUI
from pacenote.kit.web.plans import PlanUI
from pacenote.kit.web.table import TableUI


@dataclass(frozen=True, kw_only=True)
class Browser:
    """`Game.browser` gives one of these. Their files are in the game's `ui/` folder."""

    table: TableUI
    coaching: CoachUI
    plans: PlanUI
    editor: EditorUI
    printing: PrintUI
