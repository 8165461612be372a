from collections.abc import Sequence
from types import MappingProxyType

from pacenote.core.language import tr, tr_later
from pacenote.core.match import Match
from pacenote.games.grandprix.commentary import speed_name
from pacenote.games.grandprix.drawing import board
from pacenote.games.grandprix.drawing.queues import Slot, route
from pacenote.games.grandprix.effects import Speed
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.setting_up import with_driver_on
from pacenote.games.grandprix.state import View
from pacenote.games.grandprix.ui.web import overlay
from pacenote.games.grandprix.ui.web.heat import heat_map
from pacenote.kit import svg
from pacenote.kit.web.coaching import Chart, CoachUI, Spot, Trace


class GrandPrixCoachUI(CoachUI[GrandPrix]):
    risk = tr_later("not to arrive")
    label_size = 17
    charts = MappingProxyType({"heat": tr_later("Heat map")})

    def trace(
        self, match: Match[GrandPrix], view: View, move: Speed, then: Sequence[Speed] | None
    ) -> Trace:
        rules, seat = match.rules, view.seat
        assert seat is not None
        oval, outlook = board(rules.setup.track).oval, rules.preview(view, [move])
        space = min(outlook.end, rules.setup.length + 1)
        end = Slot(oval.middle(space), 0)
        way = route(oval, overlay.slot_of(oval, view.race, seat), end)
        car = overlay.piece(oval, rules.options.vehicle, seat, end)
        tag = oval.at(end.distance, -oval.marker_side(space) * 48)
        die = outlook.spaces
        words = tr("High {die}", die=die) if move == "high" else tr("Controlled {die}", die=die)
        return Trace(
            speed_name(rules, view, move),
            route=[svg.point(each) for each in way],
            labels=[(svg.point(tag), words)],
            piece=car.still(),
        )

    def chart(self, match: Match[GrandPrix], view: View, name: str) -> Chart:
        return heat_map(match, view.race)

    def spots(self, match: Match[GrandPrix], view: View) -> Sequence[Spot]:
        """A tap moves the car whose turn it is, so the Turn dial picks any car up."""
        oval = board(match.rules.setup.track).oval
        return [
            Spot(
                [svg.point(each) for each in oval.outline(space)],
                with_driver_on(match.rules, view.race, space),
            )
            for space in range(oval.length + 1)
        ]
