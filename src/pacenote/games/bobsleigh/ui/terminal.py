"""Bobsleigh's screen for `pacenote play`."""

from collections.abc import Sequence

from rich.console import RenderableType

from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.orders import Sheet
from pacenote.games.bobsleigh.state import View


class Screen:
    help = (("P2 3S 25T -S", "seal a push, then each corner's numbers and line"),)

    def __init__(self, rules: Bobsleigh, names: Sequence[str]) -> None:
        self.rules = rules

    def board(self, view: View, width: int) -> RenderableType:
        return f"Run {view.run + 1}"

    def choices(self, view: View) -> RenderableType:
        return "\n".join(map(self.rules.write_move, self.rules.choices(view)))

    def read_plan(self, view: View, text: str) -> list[Sheet]:
        return [self.rules.read_move(text)]

    def preview(self, view: View, text: str) -> str:
        return f"Crash risk {float(self.rules.preview(view, self.read_plan(view, text)).risk):.1%}."

    def warning(self, view: View, plan: Sequence[Sheet]) -> str:
        return ""

    def interruption(self, before: View, view: View, rest: Sequence[Sheet]) -> str:
        return ""
