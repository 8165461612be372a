"""What a game gives the course editor."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic

from msgspec import Struct

from pacenote.core.errors import BadInput, Keys
from pacenote.core.game import C, Course
from pacenote.kit.editor.draft import Draft
from pacenote.kit.editor.state import EditorState
from pacenote.kit.web.table import BoardArt


class Edit(Struct, frozen=True):
    """A control asks for one of these. Points are in the board's units."""

    do: str
    keys: Keys = ()
    value: Any = None
    points: Sequence[complex] = ()
    """These are a click, the two ends of a drag, or the points that were drawn."""

    @property
    def at(self) -> complex:
        """Return the last of the points, or raise `BadInput` if there is none."""
        if not self.points:
            raise BadInput("that needs a place on the board", "Point at one")
        return self.points[-1]


Verb = Callable[[EditorState[C], Edit], Keys]
"""It makes an edit to the draft, and returns what is then picked."""


def verbs(*functions: Verb[C]) -> dict[str, Verb[C]]:
    """Return them by their names, which are what an `Edit` asks to `do`."""
    return {function.__name__.lstrip("_"): function for function in functions}


class Showing(Struct, frozen=True):
    """This is all that the editor's page shows of a draft."""

    board: BoardArt
    """When its `key` changes the camera starts afresh. The art is sent whenever it differs."""
    overlay: str
    """This SVG lies over the board. Its parts carry `data-pick`, `data-edit` or `data-drag`."""
    panel: str
    places: Mapping[Keys, complex]
    """A fault is pinned on the board at the nearest of these that holds its keys."""


class Study(Struct, frozen=True):
    """This is what the solver makes of a course."""

    figures: Sequence[tuple[str, str]]
    """These are a few labels and values, such as the par time."""
    overlay: str = ""
    """This SVG shows the ideal line and the danger spots."""
    notes: str = ""
    """This HTML says the same in words."""


class EditorUI(ABC, Generic[C]):
    """A game's own part of the editor is one of these.

    Its `editor_head.html`, if it has one, adds styles or a script.
    """

    blank: str
    """This is the file of the least course that can be raced."""
    noun = "course"
    reflows = False
    """This says whether a change to one part moves others about the board."""
    verbs: Mapping[str, Verb[C]] = {}
    """These are the game's own edits, beside `set`, `insert`, `copy`, `remove` and `move`."""

    @abstractmethod
    def show(self, editing: EditorState[C]) -> Showing:
        """Draw as much as can be, whatever the faults."""

    def tidy(self, draft: Draft, edit: Edit) -> None:
        """Follow up any edit, where one value depends on another."""
        return

    def faults(self, layout: C) -> Iterable[BadInput]:
        """Return the faults, with their keys. The game's own check finds only the first."""
        return ()

    def studied(self, layout: C, picked: Keys) -> C:
        """Return the part that is on the board, so that changes elsewhere need no new study."""
        return layout

    def picture(self, course: Course[C]) -> str:
        """Return that part's finished drawing, for an editor that works on a plainer one."""
        return course.draw()

    @abstractmethod
    def study(self, course: Course[C]) -> Study:
        """Solve that part. This runs in the background, and is dropped if the draft changes."""
