"""What a game's `ui.web` room gives the shared pages. The browser knows no rules."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any, Literal, Protocol

from markupsafe import Markup
from msgspec import Struct

from pacenote.core.game import Course, Game
from pacenote.core.match import Match, Step
from pacenote.core.protocol import Event

Point = tuple[float, float]


class Beat(Struct, frozen=True, omit_defaults=True):
    """One moment of animation."""

    kind: Literal["say", "banner", "dice", "drive", "spin"]
    text: str = ""
    html: str = ""
    piece: str = ""
    """The `data-piece` of an element in the overlay."""
    points: Sequence[Point] = ()
    jump: bool = False


class BoardArt(Struct, frozen=True):
    key: str
    """Changes whenever the art does, so that it is sent only then."""
    width: float
    height: float
    ground: str
    art: str


class Onward(Struct, frozen=True):
    """The next move of a plan, when it is safe to make it without asking again."""

    move: str
    then: Sequence[str]


class Scene(Struct, frozen=True):
    overlay: str
    """SVG over the board: the pieces, the plan, and targets that carry a `data-plan`."""
    panel: str
    standings: str
    labels: Mapping[int, str]
    """New text for the board's `data-space` elements."""
    focus: Sequence[Point]
    """Points to keep in sight."""
    plan: Sequence[str] = ()
    onward: Onward | None = None


class GameUI(Protocol):
    """The module `<game>.ui.web` holds one of these, as `UI`.

    Beside it are `rules.md`, `static/game.css`, and in `templates/`: `builder.html`, `sheet.html`
    and `times.html`.
    """

    quick_course: str
    quick_bots: Sequence[str]

    def poster(self) -> Markup:
        """A picture for the front page."""

    def thumbnails(self, course: Course) -> Sequence[Markup]: ...

    def describe(self, course: Course) -> str: ...

    def builder(self) -> Mapping[str, Any]:
        """What `builder.html` needs to offer a course of the players' own, and its `label`."""

    def assemble(self, form: Mapping[str, str]) -> Course: ...

    def begins_turn(self, state: Any) -> bool:
        """Where a plan lapses, and where the page stops to redraw."""

    def board(self, match: Match, view: Any) -> BoardArt: ...

    def scene(self, match: Match, view: Any, plan: Sequence[str]) -> Scene: ...

    def beats(self, match: Match, step: Step, event: Event) -> Sequence[Beat]: ...

    def sheet(self, match: Match) -> Mapping[str, Any]:
        """What `sheet.html` and `times.html` need."""


def ui_of(game: Game) -> GameUI:
    ui: GameUI = import_module(f"{game.package}.ui.web").UI
    return ui
