from collections.abc import Sequence

from pacenote.core.match import Match
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.commentary import sheet_name
from pacenote.games.bobsleigh.drawing import board
from pacenote.games.bobsleigh.orders import Sheet
from pacenote.games.bobsleigh.state import View
from pacenote.games.bobsleigh.ui.web.order_form import OrderForm
from pacenote.games.bobsleigh.ui.web.overlay import take_words
from pacenote.kit.web.coaching import CoachUI, Trace


class BobsleighCoachUI(CoachUI[Bobsleigh]):
    risk = "to crash"
    label_size = 34

    def trace(
        self, match: Match[Bobsleigh], view: View, move: Sheet, then: Sequence[Sheet] | None
    ) -> Trace:
        """The board shows the orders of the sheet's first bob."""
        if not move.bobs:
            return Trace("No orders")
        track, (number, orders) = match.rules.setup.track, move.bobs[0]
        form = OrderForm(match.rules.setup, view, move, number)
        takes = zip(board(track).signs, orders.corners, form.bob.fixed, strict=True)
        labels = [((s.foot.real, s.foot.imag), take_words(take, fixed)) for s, take, fixed in takes]
        return Trace(sheet_name(move), labels=labels, plan=form.plan)
