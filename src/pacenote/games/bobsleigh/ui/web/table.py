from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup
from msgspec.structs import replace

from pacenote.core.language import cached_per_language
from pacenote.core.match import Match, Step
from pacenote.core.protocol import Decision, Event
from pacenote.games.bobsleigh import narration, notation
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.course import Track, kind_name
from pacenote.games.bobsleigh.drawing import board, outline_svg
from pacenote.games.bobsleigh.drawing.mountain import SNOW
from pacenote.games.bobsleigh.events import RunStarted
from pacenote.games.bobsleigh.state import Ordering, Sliding, View
from pacenote.games.bobsleigh.ui import timekeeping
from pacenote.games.bobsleigh.ui.web import beats, overlay
from pacenote.games.bobsleigh.ui.web.order_form import OrderForm
from pacenote.games.bobsleigh.ui.web.order_sheet import order_sheet
from pacenote.kit.files import shipped_course
from pacenote.kit.web.overlay import poster
from pacenote.kit.web.table import Beat, BoardArt, Scene, TableUI
from pacenote.kit.web.templating import render

_ON_A_CARD = 8
_WORDS = {
    "time": notation.write_time,
    "push": notation.write_push,
    "signed": narration.signed,
    "bob": narration.bob_name,
    "kinds": narration.KINDS,
    "kind": kind_name,
}


def _context(match: Match[Bobsleigh], view: View) -> dict[str, Any]:
    order = timekeeping.running_order(view)
    return {
        "view": view,
        "seats": match.seats,
        "names": match.names,
        "track": match.rules.setup.track,
        "options": match.options,
        "order": order,
        "leaders": timekeeping.leading(order, _ON_A_CARD, view.seat),
        "sliding": isinstance(view.phase, Sliding),
        "waiting": view.phase.waiting if isinstance(view.phase, Ordering) else (),
        "words": _WORDS,
    }


@cached_per_language(16)
def _poster() -> Markup:
    drawn = board(shipped_course("silver-horn").layout)
    first = drawn.route.bends[0]
    places = (first.apex + 5, first.apex - 7, first.entry - 5, drawn.route.start - 10)
    where = {(seat, 1): overlay.Spot(index, 0) for seat, index in enumerate(places)}
    top_left = complex(drawn.route.size.real - 1600, 60)
    return poster(top_left, 1500 + 520j, drawn.art, overlay.sleds(drawn.route, where))


class BobsleighUI(TableUI[Track, Bobsleigh]):
    quick_course = "larch-hollow"
    quick_bots: Sequence[str] = ("club", "novice")

    def poster(self) -> Markup:
        return _poster()

    def thumbnails(self, layout: Track) -> Sequence[Markup]:
        return [Markup(outline_svg(layout))]

    def refereed(self, match: Match[Bobsleigh]) -> bool:
        return bool(match.state.postal)

    def board(self, match: Match[Bobsleigh], view: View) -> BoardArt:
        drawn = board(match.rules.setup.track)
        return BoardArt("run", drawn.route.size.real, drawn.route.size.imag, SNOW, drawn.art)

    def scene(self, match: Match[Bobsleigh], view: View, plan: Sequence[str]) -> Scene:
        people = [s for s, team in enumerate(view.teams) if team.racing and not match.seats[s].bot]
        return self._scene(match, view, plan, shared=len(people) > 1)

    def own_scene(self, match: Match[Bobsleigh], view: View, plan: Sequence[str]) -> Scene:
        return self._scene(match, view, plan, shared=False)

    def plan_of(self, match: Match[Bobsleigh], sealed: Decision) -> Sequence[str]:
        fresh = OrderForm.fresh(match.rules.setup, match.view(sealed.seat))
        return fresh.with_sheet(sealed.move).plan

    def _scene(
        self, match: Match[Bobsleigh], view: View, plan: Sequence[str], shared: bool
    ) -> Scene:
        context, drawn = _context(match, view), board(match.rules.setup.track)
        fresh = form = None
        if view.asked:
            fresh = OrderForm.fresh(match.rules.setup, view)
            # The sheet stays shut while the device changes hands, or the last run is being read.
            shut = any(view.lines) or shared or view.mine
            form = fresh.resumed(plan) or (None if shut else fresh)
            # By post, orders that are in are reopened from above the panel.
            fresh = None if view.mine and not shared else fresh
        where = overlay.spots(drawn.route, view, context["order"])
        slips = overlay.orders(drawn, form) if form else overlay.best_lines(drawn, view)
        ahead = [drawn.route.points[spot.index] for spot in where.values() if not spot.wrecked]
        context |= {"fresh": fresh, "form": form, "shared": shared}
        return Scene(
            overlay=overlay.sleds(drawn.route, where) + slips,
            panel=render("bobsleigh/panel.html", **context, sheet=form and order_sheet(form)),
            standings=render("bobsleigh/tower.html", **context),
            focus=[(at.real, at.imag) for at in ahead[:1] if context["sliding"]],
            plan=form.plan if form else (),
        )

    def beats(self, match: Match[Bobsleigh], step: Step, event: Event) -> Sequence[Beat]:
        return beats.beats(match, step, event)

    def in_full(self, match: Match[Bobsleigh], step: Step, event: Event) -> list[Beat]:
        """A run's start is only told, so its line has the horn."""
        shown = super().in_full(match, step, event)
        return (
            [replace(it, sound="horn") for it in shown] if isinstance(event, RunStarted) else shown
        )

    def sheet(self, match: Match[Bobsleigh]) -> Mapping[str, Any]:
        return {**_context(match, match.view(None)), "drawing": Markup(match.course.draw())}
