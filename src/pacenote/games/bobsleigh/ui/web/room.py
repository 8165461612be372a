"""What the shared pages ask of Bobsleigh."""

from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from pacenote.core.game import Course, unpack
from pacenote.core.match import Match, Step
from pacenote.core.protocol import Event
from pacenote.games.bobsleigh.state import Ordering, State, View
from pacenote.games.bobsleigh.ui.desk import LINKS, home, router
from pacenote.web.scene import Beat, BoardArt, GameUI, Scene


class BobsleighUI(GameUI):
    quick_course = "larch-hollow"
    quick_bots: Sequence[str] = ("club", "novice")
    router = router
    links = LINKS

    def poster(self) -> Markup:
        return Markup()

    def thumbnails(self, course: Course) -> Sequence[Markup]:
        return [Markup(course.draw())]

    def describe(self, course: Course) -> str:
        return str(unpack(course)[1].description)

    def home(self, table_id: str, match: Match) -> str | None:
        return home(table_id, match)

    def begins_turn(self, state: State) -> bool:
        return not isinstance(state.phase, Ordering)

    def board(self, match: Match, view: View) -> BoardArt:
        return BoardArt("run", 400, 400, "#fff", match.course.draw())

    def scene(self, match: Match, view: View, plan: Sequence[str]) -> Scene:
        return Scene("", "", "", {}, ())

    def beats(self, match: Match, step: Step, event: Event) -> Sequence[Beat]:
        return []

    def sheet(self, match: Match) -> Mapping[str, Any]:
        return {}
