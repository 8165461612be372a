"""A hint on the page, and the calls that go on from it until its turn ends."""

from collections.abc import Sequence
from functools import partial

from markupsafe import Markup
from msgspec import Struct

from pacenote.analysis import hints
from pacenote.core.language import language
from pacenote.core.match import Match
from pacenote.core.protocol import Decision, Hint
from pacenote.hosting.table import Table
from pacenote.hosting.transcript import Transcript
from pacenote.kit.registry import game_of
from pacenote.kit.solving.cache import key_of
from pacenote.kit.web.access import Access
from pacenote.kit.web.coaching import CALLED
from pacenote.web.templating import render
from pacenote.workers.job import Job

Plan = list[str]

_STEPS_COMPARED = 32
"""This is more than a take-back can replace, since none goes back past a roll."""


class Advised(Struct, frozen=True):
    """This is what a seat was last told. It is for that seat's eyes alone."""

    step: int
    position: str
    tips: list[hints.Tip]
    cards: str
    overlay: str
    plans: list[Plan]
    """Each tip has the plan that makes the panel offer it first."""
    left_over: Plan | None = None
    """Only a call has this: what remained of the plan that was followed to it."""

    def replaces(self, plan: Sequence[str]) -> bool:
        """A call takes the place of the plan that led to it, but not of the player's own."""
        if self.left_over is None:
            return False
        return not plan or (bool(self.left_over) and plan[-len(self.left_over) :] == self.left_over)


def advise(table: Table, seat: int, left_over: Plan | None = None) -> Job[Advised]:
    """With the table locked: begin a seat's hint, or with `left_over` a call of one move."""
    return table.coaching.begin(partial(_advice, table.transcript(), seat, left_over))


def _advice(race: Transcript, seat: int, left_over: Plan | None) -> Advised:
    match = race.replay()
    ui, view, call = game_of(match).ui.coaching, match.view(seat), left_over is not None
    tips = hints.tell(match, seat, call).tips
    traces = [ui.trace(match, view, match.rules.read_move(tip.move), None) for tip in tips]
    pairs = list(zip(tips, traces, strict=True))
    cards = render("coaching/tips.html", tips=pairs, coach=match.coach, risk=ui.risk, call=call)
    drawn = (ui.drawn(trace, f"tip tip-{number}") for number, trace in enumerate(traces, 1))
    plans = [list(trace.plan) or [tip.move, CALLED] for tip, trace in pairs]
    step, overlay = _asked_at(match, seat), Markup().join(drawn)
    return Advised(step, _position(match, step), tips, cards, overlay, plans, left_over)


def _key(table: Table, seat: int) -> tuple[object, ...]:
    """Advice is worded, and one seat may be shown in two languages."""
    return "advice", table.id, seat, language().code


def keep_advice(table: Table, seat: int, advised: Advised) -> None:
    table.jobs.keep(_key(table, seat), advised, about=table.id)


def _last_advice(table: Table, seat: int) -> Advised | None:
    """Return a seat's latest advice, unless what it was about has been taken back."""
    last = table.jobs.kept(_key(table, seat), Advised) if table.hints else None
    return last if last and last.position == _position(table.match, last.step) else None


def advice_for(table: Table, seat: int) -> Advised | None:
    """Return what a seat was told about the decision that is before it, if anything."""
    last = _last_advice(table, seat)
    return last if last and last.step == _asked_at(table.match, seat) else None


def call_due(table: Table, access: Access) -> tuple[int, Plan] | None:
    """Return a seat that has followed a tip to another decision, and what is left of its plan."""
    match = table.match
    for seat in filter(access.drives, table.awaited()):
        if last := _last_advice(table, seat):
            told = hints.GivenHint(seat, last.step, match.state_at(last.step), last.tips)
            if (tip := hints.followed(match, told)) and table.coaching.ready():
                return seat, last.plans[last.tips.index(tip)][1:]
    return None


def _asked_at(match: Match, seat: int) -> int:
    """Return the number of steps up to the last one that bears on a seat's decision."""
    for number in range(len(match.steps), 0, -1):
        given = match.steps[number - 1].given
        if not isinstance(given, Decision | Hint) or given.seat == seat:
            return number
    return 0


def _position(match: Match, step: int) -> str:
    return key_of(*map(match.text, match.steps[max(step - _STEPS_COMPARED, 0) : step]))
