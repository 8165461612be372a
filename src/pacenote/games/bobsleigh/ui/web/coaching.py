from collections.abc import Sequence
from types import MappingProxyType

from pacenote.core.language import tr, tr_later
from pacenote.core.match import Match
from pacenote.core.wording import sentence
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.commentary import changes, push_name, sheet_name
from pacenote.games.bobsleigh.course import kind_name
from pacenote.games.bobsleigh.drawing import board
from pacenote.games.bobsleigh.notation import write_time
from pacenote.games.bobsleigh.odds import run_odds
from pacenote.games.bobsleigh.orders import Sheet
from pacenote.games.bobsleigh.position import given_orders
from pacenote.games.bobsleigh.rules.push import push_time
from pacenote.games.bobsleigh.state import View
from pacenote.games.bobsleigh.ui.web.heat import heat_map
from pacenote.games.bobsleigh.ui.web.order_form import OrderForm
from pacenote.games.bobsleigh.ui.web.overlay import take_words
from pacenote.kit.web.coaching import Chart, CoachUI, Trace
from pacenote.kit.web.templating import render


class BobsleighCoachUI(CoachUI[Bobsleigh]):
    risk = tr_later("to crash")
    listing = tr_later(
        "Orders are too many to list. These are the best, and the best for each rival push. Try"
        " any others under “My move”."
    )
    label_size = 34
    charts = MappingProxyType({"corners": tr_later("By corner"), "heat": tr_later("Heat map")})

    def trace(
        self, match: Match[Bobsleigh], view: View, move: Sheet, then: Sequence[Sheet] | None
    ) -> Trace:
        """The board shows the orders of the sheet's first bob."""
        if not move.bobs:
            return Trace(sheet_name(move))
        track, (number, orders) = match.rules.setup.track, move.bobs[0]
        form = OrderForm(match.rules.setup, view, move, number)
        takes = zip(board(track).signs, orders.corners, form.bob.fixed, strict=True)
        labels = [((s.foot.real, s.foot.imag), take_words(take, fixed)) for s, take, fixed in takes]
        given = given_orders(form.bob)
        words = changes(track, form.bob, given, orders) if given else sheet_name(move)
        return Trace(words, labels=labels, plan=form.plan)

    def chart(self, match: Match[Bobsleigh], view: View, name: str) -> Chart:
        return heat_map(self, match, view) if name == "heat" else self._by_corner(match, view)

    def _by_corner(self, match: Match[Bobsleigh], view: View) -> Chart:
        """It has the best orders' odds at each corner, and what the other line would cost there."""
        setup, coach, best = match.rules.setup, match.coach, match.coach.best(view)
        form = OrderForm(setup, view, best, best.bobs[0][0])
        bob, takes = form.bob, form.orders.corners
        others = [form.with_line(n, not take.tight).sheet for n, take in enumerate(takes)]
        values = {sheet: value.amount for sheet, value in coach.rank(view, others)}
        rows = zip(
            setup.track.corners,
            map(take_words, takes, bob.fixed),
            run_odds(setup, bob, form.orders).corners,
            (coach.worded(coach.behind(values[other], values[best]), True) for other in others),
            strict=True,
        )
        start = write_time(push_time(bob.cut, form.orders.push))
        told = tr("{push}: {time} s", push=sentence(push_name(form.orders.push)), time=start)
        html = render(
            "bobsleigh/best_corners.html", push=told, rows=list(rows), kind_name=kind_name
        )
        return Chart(html, self.drawn(self.trace(match, view, best, None), "option option-1"))
