"""What a game gives the co-driver's pages."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, Generic

from markupsafe import Markup
from msgspec import Struct

from pacenote.core.game import R
from pacenote.core.language import tr_later, translated
from pacenote.core.match import Match
from pacenote.core.wording import sentence
from pacenote.kit import svg
from pacenote.kit.web.table import Point
from pacenote.kit.web.templating import render

Label = tuple[Point, str]

CALLED = "called"
"""It ends a plan whose one move is the co-driver's call, which the panel then offers first."""


class Trace(Struct, frozen=True):
    """This is a move as it is told and drawn."""

    words: str
    route: Sequence[Point] = ()
    labels: Sequence[Label] = ()
    piece: str = ""
    """It is SVG of the piece where the move leaves it."""
    plan: Sequence[str] = ()
    """A click on the trace plans these. Without any, a click plays the move."""

    @property
    def points(self) -> list[Point]:
        return [*self.route, *(at for at, _ in self.labels)]


class Spot(Struct, frozen=True):
    """A tap inside this outline of the analysis board sets up the position that has this code."""

    outline: Sequence[Point]
    code: str


class Chart(Struct, frozen=True):
    """This is one more view of a position, on the analysis board."""

    html: str
    """An element in it that has a `data-at` sets up the position with that code."""
    overlay: str = ""


class CoachUI(Generic[R]):
    """This shows a game's hints, lessons and best play.

    `trace`, `line`, `chart` and the notes may ask `match.coach`. No table is locked meanwhile.
    The attributes' texts are marked by `tr_later`, and what the methods return is translated.
    """

    notes_title = tr_later("Best play")
    risk = ""
    """It follows `Advice.risk`'s figure, to say what of. Without it, no risk is shown."""
    listing = ""
    """It says which moves the analysis board lists, if not all."""
    slow_notes_title = ""
    """With it, the notes end with `slow_notes`, which the rest does not wait for."""
    has_line = False
    label_size = 14
    """It is in the board's units."""
    charts: Mapping[str, str] = MappingProxyType({})
    """It gives the label of each `chart`."""

    def trace(self, match: Match[R], view: Any, move: Any, then: Sequence[Any] | None) -> Trace:
        """Tell and draw a move. `then` is the rest of its turn as played, or None for best play."""
        return Trace(sentence(translated(match.rules.write_move(move))))

    def stages(self, match: Match[R]) -> Sequence[str]:
        """Return the stages' names, if notes are made stage by stage."""
        return ()

    def notes(self, match: Match[R], stage: int) -> Markup:
        """Return the page of best play on a course. Stages count from 1."""
        solution = match.coach.ask()
        return render("coaching/solution.html", solution=solution, course=match.course)

    def slow_notes(self, match: Match[R], stage: int) -> Markup:
        """Return the part of the notes that takes long, for a game with a `slow_notes_title`."""
        return Markup()

    def line(self, match: Match[R], view: Any) -> str:
        """Return SVG of the ideal line over the view's board, with no words, if it `has_line`."""
        return ""

    def spots(self, match: Match[R], view: Any) -> Sequence[Spot]:
        """Return where a tap may put the piece of the seat, in a position that has a code."""
        return ()

    def chart(self, match: Match[R], view: Any, name: str) -> Chart:
        """Return one of `charts`, for a position that was set up by a code, and still has one."""
        return Chart("")

    def drawn(self, trace: Trace, kind: str, beside: Trace | None = None) -> Markup:
        """Return a trace as SVG, playing down the labels that the trace `beside` it has too."""
        return render(
            "coaching/trace.html",
            trace=trace,
            kind=kind,
            route=svg.line(complex(*point) for point in trace.route),
            size=self.label_size,
            width=svg.text_width,
            shared=beside.labels if beside and not trace.route else (),
        )
