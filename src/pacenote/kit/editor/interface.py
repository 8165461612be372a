"""What a game's `ui.web` room gives the course editor."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from pacenote.core.errors import BadInput, Keys, quoted
from pacenote.core.game import Course
from pacenote.kit.editor.draft import Draft
from pacenote.kit.editor.state import EditorState
from pacenote.kit.web.table import BoardArt, Point


class Edit(Struct, frozen=True):
    """What a control asks for. Points are in the board's units."""

    do: str
    keys: Keys = ()
    value: Any = None
    points: Sequence[Point] = ()
    """Where the board was clicked; where a drag began and where it is; or those that were drawn."""


class Showing(Struct, frozen=True):
    board: BoardArt
    """When its `key` changes the camera starts afresh. The art is sent whenever it differs."""
    overlay: str
    """SVG over the board, whose parts carry `data-pick`, `data-edit` or `data-drag`."""
    panel: str
    places: Mapping[Keys, Point]
    """Where things are on the board. A fault is pinned at the nearest that holds its keys."""


class Study(Struct, frozen=True):
    """What the solver makes of a course."""

    figures: Sequence[tuple[str, str]]
    """A few labels and values, such as the par time."""
    overlay: str = ""
    """SVG of the ideal line and the danger spots."""
    notes: str = ""
    """The same in words, as HTML."""


class EditorUI(ABC):
    """The module `<game>.ui.web.editor` holds one of these, as `UI`.

    The game's `editor_head.html`, if it has one, adds styles or a script to the page.
    """

    noun = "course"
    reflows = False
    """Whether a change to one part moves others about the board."""

    @abstractmethod
    def blank(self) -> str:
        """The file of the least course that can be raced."""

    @abstractmethod
    def show(self, editing: EditorState) -> Showing:
        """Draw as much as can be, whatever the faults."""

    def edit(self, editing: EditorState, edit: Edit) -> Keys:
        """Make a change of the game's own to `editing.draft`, and give what is then picked."""
        raise BadInput(f"this editor cannot {quoted(edit.do)}", "Reload the page")

    def tidy(self, draft: Draft, edit: Edit) -> None:
        """Follow up any edit, where one value depends on another."""
        return

    def faults(self, layout: Any) -> Iterable[BadInput]:
        """With their keys. The game's own check is run too, but it stops at the first."""
        return ()

    def studied(self, course: Course, picked: Keys) -> Course:
        """The part that is on the board, so that changes elsewhere need no new study."""
        return course

    def picture(self, course: Course) -> str:
        """That part's finished drawing, for an editor that works on a plainer one."""
        return course.draw()

    @abstractmethod
    def study(self, course: Course) -> Study:
        """Run in the background, and dropped at a `progress.report` if the draft has changed."""
