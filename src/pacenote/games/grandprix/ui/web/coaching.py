from collections.abc import Sequence

from pacenote.core.match import Match
from pacenote.games.grandprix.commentary import speed_name
from pacenote.games.grandprix.drawing import board
from pacenote.games.grandprix.drawing.queues import Slot, route
from pacenote.games.grandprix.effects import Speed
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.preview import Marker
from pacenote.games.grandprix.state import View
from pacenote.games.grandprix.ui.web import overlay
from pacenote.kit import svg
from pacenote.kit.web.coaching import CoachUI, Trace


class GrandPrixCoachUI(CoachUI[GrandPrix]):
    risk = "not to arrive"
    label_size = 17

    def trace(
        self, match: Match[GrandPrix], view: View, move: Speed, then: Sequence[Speed] | None
    ) -> Trace:
        rules, seat = match.rules, view.seat
        assert seat is not None
        oval, outlook = board(rules.setup.track).oval, rules.preview(view, [move])
        stops = (m.space for m in outlook.way if isinstance(m, Marker) and m.effect.kind == "stop")
        space = next(stops, min(outlook.sticker, rules.setup.length + 1))
        end = Slot(oval.middle(space), 0)
        way = route(oval, overlay.slot_of(oval, view.race, seat), end)
        car = overlay.piece(oval, rules.options.vehicle, seat, end)
        tag = oval.at(end.distance, -oval.marker_side(space) * 48)
        return Trace(
            speed_name(rules, view, move),
            route=[svg.point(each) for each in way],
            labels=[(svg.point(tag), f"{move.capitalize()} {outlook.spaces}")],
            piece=car.still(),
        )
