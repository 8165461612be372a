"""A hint on the page, and the calls that go on from it until its turn ends."""

from collections.abc import Sequence

from markupsafe import Markup
from msgspec import Struct

from pacenote.analysis import hints
from pacenote.core.match import Match
from pacenote.hosting.table import Table
from pacenote.kit.registry import game_of
from pacenote.kit.web.access import Access
from pacenote.kit.web.coaching import CALLED
from pacenote.web.templating import render

Plan = Sequence[str]


class Advised(Struct, frozen=True):
    told: hints.Told
    cards: str
    overlay: str
    plans: Sequence[Plan]
    """For each tip, the plan that makes the panel offer it first."""
    left_over: Plan | None = None
    """Of a call, and not a hint: what remained of the plan that was followed to it."""

    def replaces(self, plan: Plan) -> bool:
        """A call takes the place of the plan that led to it, but not of the player's own."""
        if self.left_over is None:
            return False
        return not plan or (bool(self.left_over) and plan[-len(self.left_over) :] == self.left_over)


def advise(match: Match, seat: int, left_over: Plan | None = None) -> Advised:
    """Never under the table's lock. With `left_over` it is a call, which names one move."""
    ui, view, call = game_of(match).ui.coaching, match.view(seat), left_over is not None
    told = hints.tell(match, seat, call)
    traces = [ui.trace(match, view, match.rules.read_move(tip.move), None) for tip in told.tips]
    pairs = list(zip(told.tips, traces, strict=True))
    cards = render("coaching/tips.html", tips=pairs, coach=match.coach, risk=ui.risk, call=call)
    drawn = (ui.drawn(trace, f"tip tip-{number}") for number, trace in enumerate(traces, 1))
    plans = [list(trace.plan) or [tip.move, CALLED] for tip, trace in pairs]
    return Advised(told, cards, Markup().join(drawn), plans, left_over)


def call_due(table: Table, access: Access) -> tuple[int, Plan] | None:
    """A seat that has followed the co-driver to another decision, and what is left of its plan."""
    match, co_driver = table.match, table.co_driver
    for seat in filter(access.drives, table.awaited()):
        last: Advised | None = co_driver.last_told(seat)
        if last and (tip := hints.followed(match, last.told)) and co_driver.ready(match):
            return seat, last.plans[last.told.tips.index(tip)][1:]
    return None
