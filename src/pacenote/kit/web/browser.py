"""A game's parts for the browser."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from markupsafe import Markup
from starlette.exceptions import HTTPException

from pacenote.core.game import C, Course, R
from pacenote.kit.editor.interface import EditorUI
from pacenote.kit.printing.interface import PrintUI
from pacenote.kit.web.coaching import CoachUI
from pacenote.kit.web.contests import ContestUI
from pacenote.kit.web.pages import Pages
from pacenote.kit.web.plans import PlanUI
from pacenote.kit.web.table import TableUI

T = TypeVar("T")


@dataclass(frozen=True)
class CourseBuilder:
    """A game may let players put a course together wherever a form asks for one."""

    label: str
    fields: Callable[[], Markup]
    assemble: Callable[[Mapping[str, str]], Course]
    """It gives the checked course that those fields describe, or raises `BadInput`."""


@dataclass(frozen=True, kw_only=True)
class Browser(Generic[C, R]):
    """`Game.browser` gives one of these. Their files are in the game's `ui/` folder.

    The first four parts are plain unless they are given. Any other that is missing is not offered.
    """

    table: TableUI[C, R] = field(default_factory=TableUI)
    coaching: CoachUI[R] = field(default_factory=CoachUI)
    plans: PlanUI[R] = field(default_factory=PlanUI)
    contests: ContestUI = field(default_factory=ContestUI)
    builder: CourseBuilder | None = None
    editor: EditorUI[C] | None = None
    printing: PrintUI[R] | None = None
    pages: Pages | None = None


def offered(part: T | None) -> T:
    """Return a part that a page needs, or answer 404 if the game has none."""
    if part is None:
        raise HTTPException(404)
    return part
