"""What a game supplies to be played in a terminal: `Screen`, in its `ui/terminal.py`."""

from collections.abc import Sequence
from typing import Any, Protocol, runtime_checkable

from rich.console import RenderableType


class Screen(Protocol):
    """Built from the rules and the drivers' names. It sees a seat's view, never the dice."""

    help: Sequence[tuple[str, str]]
    """Things to type, each with what it does."""

    def board(self, view: Any, width: int) -> RenderableType:
        """The race as the seat to move sees it, with its choices and a line of guidance."""

    def choices(self, view: Any) -> RenderableType:
        """Every choice, where the board has room for only some."""

    def read_plan(self, view: Any, text: str) -> list[Any]:
        """The one or more moves that a line names, or `IllegalMove` if they cannot be made."""

    def preview(self, view: Any, text: str) -> RenderableType:
        """What the moves that a line names would come to."""

    def warning(self, view: Any, plan: Sequence[Any]) -> str:
        """Why a legal plan is probably a slip, or nothing."""

    def interruption(self, before: Any, view: Any, rest: Sequence[Any]) -> str:
        """Why not to go on with the rest of a plan after what its last move led to, or nothing."""


@runtime_checkable
class Pages(Protocol):
    """A screen with more to show than fits its board."""

    def page(self, view: Any, words: Sequence[str], width: int) -> RenderableType | None:
        """What these words ask to see, or None if they ask for no page."""
