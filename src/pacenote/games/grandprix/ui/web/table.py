from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from pacenote.core.language import cached_per_language
from pacenote.core.match import Match, Step
from pacenote.core.protocol import Event
from pacenote.games.grandprix.course import Track
from pacenote.games.grandprix.drawing import board, thumbnail_svg
from pacenote.games.grandprix.drawing.queues import Slot
from pacenote.games.grandprix.events import Stopped
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.state import State, View
from pacenote.games.grandprix.ui.web import beats, overlay, panel, sheet
from pacenote.kit.files import shipped_course
from pacenote.kit.web.overlay import poster
from pacenote.kit.web.table import Beat, BoardArt, Scene, TableUI

_POSTER_PACK = ((5.3, -22), (4.75, 20), (3.9, -20), (3.2, 22), (2.6, -18), (1.9, 24))
"""Each car has a space and a lane."""
_READING = 0.35


@cached_per_language(16)
def _poster(course: str) -> Markup:
    drawn = board(shipped_course(course).layout)
    oval = drawn.oval
    first = oval.middle(1)
    slots = (Slot(first + (space - 1) * oval.pitch, lane, 1.15) for space, lane in _POSTER_PACK)
    cars = (overlay.piece(oval, "cars", seat, slot).still() for seat, slot in enumerate(slots))
    top_left = complex(oval.size.real - 1200, oval.size.imag / 2 + 20)
    return poster(top_left, 1010 + 360j, drawn.art, *cars)


class GrandPrixUI(TableUI[Track, GrandPrix]):
    quick_course = "county-fair"
    quick_bots: Sequence[str] = ("club", "novice", "novice")

    def poster(self) -> Markup:
        return _poster(self.quick_course)

    def thumbnails(self, layout: Track) -> Sequence[Markup]:
        return [Markup(thumbnail_svg(layout))]

    def redraws(self, match: Match[GrandPrix], state: State) -> bool:
        """Redraw before every roll, so that the panel says what it is for and what it needs."""
        return True

    def board(self, match: Match[GrandPrix], view: View) -> BoardArt:
        drawn = board(match.rules.setup.track)
        size = drawn.oval.size
        return BoardArt("track", size.real, size.imag, drawn.ground, drawn.art)

    def scene(self, match: Match[GrandPrix], view: View, plan: Sequence[str]) -> Scene:
        rules = match.rules
        picked = next((speed for speed in rules.choices(view) if speed in plan), None)
        return Scene(
            overlay=overlay.draw(rules, view, picked),
            panel=panel.controls(match, view, picked),
            standings=panel.tower(rules, match.seats, view.race),
            focus=overlay.focus(rules, view.race, picked),
            plan=(picked,) if picked else (),
        )

    def haste(self, match: Match[GrandPrix], step: Step, event: Event) -> float:
        """A person is given time to read why their car stopped."""
        own = isinstance(event, Stopped) and not match.seats[event.seat].bot
        return _READING if own else 1

    def beats(self, match: Match[GrandPrix], step: Step, event: Event) -> Sequence[Beat]:
        return beats.beats(match.rules, match.names, step, event)

    def sheet(self, match: Match[GrandPrix]) -> Mapping[str, Any]:
        return sheet.sheet(match)
