"""What a game gives the shared pages of a table. The browser knows no rules."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, Literal

from markupsafe import Markup
from msgspec import Struct, structs

from pacenote.core.chance import Roll
from pacenote.core.errors import BadInput
from pacenote.core.game import C, Course, R
from pacenote.core.match import Match, Step
from pacenote.core.protocol import Decision, Event

Point = tuple[float, float]


class Beat(Struct, frozen=True, omit_defaults=True):
    """One moment of animation."""

    kind: Literal["say", "banner", "dice", "drive", "spin", "steer", "slide"]
    text: str = ""
    html: str = ""
    piece: str = ""
    """The `data-piece` of an element in the overlay."""
    points: Sequence[Point] = ()
    poses: Sequence[tuple[float, float, float]] = ()
    """With headings. A piece that steers turns on reaching each; one that slides, on the way."""
    haste: float = 1
    jump: bool = False
    together: bool = False
    """This move, or this line, does not hold up the beats after it."""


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
    close_up: bool = False
    """The camera closes in on the focus, even if it is already in sight."""
    rulings: str = ""
    """What the referee's drawer holds. Without any there is no drawer."""


class Gesture(Struct, frozen=True):
    """A `data-grip` dragged to a place on the board, or else the figures in a form."""

    grip: str
    at: Point
    figures: Mapping[str, float]


class Sketch(Struct, frozen=True):
    """The plan that a gesture makes, and only those parts of the scene that show it."""

    plan: Sequence[str]
    parts: Mapping[str, str]
    """New contents, by the id of their element."""
    figures: Mapping[str, str]


class TableUI(ABC, Generic[C, R]):
    """This draws a game's table. It is typed over the game's own course and rules.

    The game's `ui/` holds `rules.md`, `static/game.css`, and the templates `sheet.html` and
    `times.html`.
    """

    quick_course: str
    quick_bots: Sequence[str]

    @abstractmethod
    def poster(self) -> Markup:
        """Return a picture for the front page."""

    @abstractmethod
    def thumbnails(self, layout: C) -> Sequence[Markup]:
        """Return the small pictures by which a course is chosen."""

    def describe(self, layout: C) -> str:
        """Return the words under those pictures: the course's `description`, if it has one."""
        return getattr(layout, "description", "")

    def builder(self) -> Mapping[str, Any] | None:
        """Return a `label` and what `builder.html` needs, if players can put a course together."""
        return None

    def picks(self) -> Mapping[str, Sequence[str]]:
        """What the set-up page lets a bot be given to drive, by heading: texts for `Game.pick`."""
        return {}

    def assemble(self, form: Mapping[str, str]) -> Course:
        """Return the course that the fields of `builder.html` describe."""
        raise BadInput("this game's courses are not assembled here", "Choose another source")

    def refereed(self, match: Match[R]) -> bool:
        """Say whether a referee would have anything to do at this table."""
        return False

    def face_label(self, match: Match[R], roll: Roll, face: str) -> str:
        """Return the words in which a table with real dice offers a face."""
        return face.capitalize()

    def redraws(self, match: Match[R], state: Any) -> bool:
        """Say whether the animation stops at this state, for the whole scene to be drawn again."""
        return match.game.turns.begins(state)

    def next_redraw(self, match: Match[R], shown: int) -> int:
        """Return the step that a live table's next frame ends at."""
        later = range(shown + 1, len(match.steps))
        stops = (step for step in later if self.redraws(match, match.state_at(step)))
        return next(stops, len(match.steps))

    @abstractmethod
    def board(self, match: Match[R], view: Any) -> BoardArt:
        """Return the picture that the pieces move over."""

    @abstractmethod
    def scene(self, match: Match[R], view: Any, plan: Sequence[str]) -> Scene:
        """Return all else that a seat sees, with the plan that its page has made so far."""

    def own_scene(self, match: Match[R], view: Any, plan: Sequence[str]) -> Scene:
        """Return the scene for one person's own device, which is never passed on."""
        return self.scene(match, view, plan)

    def plan_of(self, match: Match[R], sealed: Decision) -> Sequence[str]:
        """Return the plan that takes up sealed orders again, once they are withdrawn."""
        return ()

    def sketch(self, match: Match[R], view: Any, plan: Sequence[str], gesture: Gesture) -> Sketch:
        """Return the plan that a drag makes, and the parts of the scene that it changes."""
        raise BadInput("nothing in this game is dragged", "Reload the page")

    def haste(self, match: Match[R], step: Step, event: Event) -> float:
        """Return how many times faster than usual this event is shown and told."""
        return 1

    @abstractmethod
    def beats(self, match: Match[R], step: Step, event: Event) -> Sequence[Beat]:
        """Return the animation of one event, without its narration."""

    def in_full(self, match: Match[R], step: Step, event: Event) -> list[Beat]:
        """Show an event and tell it, at its own speed."""
        shown = list(self.beats(match, step, event))
        if line := match.game.narrate(match.rules, match.names, event):
            shown.append(Beat("say", line))
        haste = self.haste(match, step, event)
        return [structs.replace(beat, haste=beat.haste * haste) for beat in shown]

    def replayed_beats(self, match: Match[R], steps: Sequence[Step]) -> list[Beat]:
        """Return every event of these steps, shown and told in full."""
        return [b for step in steps for e in step.events for b in self.in_full(match, step, e)]

    def live_beats(self, match: Match[R], steps: Sequence[Step]) -> list[Beat]:
        """Return what a live table shows, which may be less than the replay does."""
        return self.replayed_beats(match, steps)

    @abstractmethod
    def sheet(self, match: Match[R]) -> Mapping[str, Any]:
        """Return what `sheet.html` and `times.html` need."""
