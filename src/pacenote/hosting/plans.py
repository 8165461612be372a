"""A whole turn sent at once. The caller has checked the sender's links.

A plan is its seat's secret, so nothing here is told to the table.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from pacenote.core.errors import BadInput, IllegalMove, at
from pacenote.core.language import ENGLISH, language, tr, translated
from pacenote.core.match import Match
from pacenote.core.names import clean_text
from pacenote.core.protocol import Decide, Decision
from pacenote.core.turns import Lines
from pacenote.hosting.meta import Plan
from pacenote.hosting.moves import check_person
from pacenote.hosting.table import Table, atomic
from pacenote.hosting.turns import FAILED, applies

MOST_LINES = 20
LINE_LENGTH = 1000


@atomic
def send(table: Table, seen: int, seat: int, lines: Sequence[str], saved: bool = False) -> None:
    """Set a seat's plan for this turn or, out of turn, for its next. It replaces any other.

    It is carried out as soon as it can be or, if it is only `saved`, at that turn's deadline.
    """
    check_person(table, seat)
    table.check_seen(seen, seat)
    _check_may_plan(table, seat, saved)
    with at(tr("plan")):
        plan = _read(table, lines)
        if seat in table.awaited() and applies(table.match, seat, Plan(plan)):
            _check_fits(table.match, seat, plan)
    meta = table.meta
    absences = {each: n for each, n in meta.clock.absences.items() if each != seat}
    table.meta = replace(
        meta,
        plans=meta.plans | {seat: Plan(plan, saved)},
        clock=replace(meta.clock, absences=absences),
    )


@atomic
def withdraw(table: Table, seat: int) -> None:
    plans = {each: plan for each, plan in table.meta.plans.items() if each != seat}
    table.meta = replace(table.meta, plans=plans)


def why_stopped(match: Match, seat: int, plan: Plan) -> str:
    """The reason is stored in English, so for another language the plan is tried again."""
    if language() is not ENGLISH and plan.stopped != FAILED and seat in match.people_to_move():
        try:
            _check_fits(match, seat, plan.lines)
        except BadInput as error:
            return error.problem
    return translated(plan.stopped)


def _check_may_plan(table: Table, seat: int, saved: bool) -> None:
    match = table.match
    if not table.meta.at_a_distance:
        raise IllegalMove(
            tr("a table for one screen takes no plans"), tr("Make each move in its turn")
        )
    if seat not in match.rules.running(match.state):
        raise IllegalMove(tr("this seat is not in the race"), tr("Wait for the next one"))
    if saved and table.meta.terms is None:
        raise IllegalMove(tr("this table has no deadline to save it for"), tr("Send it instead"))
    sealed = isinstance(match.pending, Decide) and match.pending.sealed
    if sealed and seat in table.log.answered:
        raise IllegalMove(tr("your orders are sealed already"), tr("Take them back first"))


def _read(table: Table, lines: Sequence[str]) -> Lines:
    plan = tuple(filter(None, map(clean_text, lines[: MOST_LINES + 1])))
    if not plan or len(lines) > MOST_LINES or any(len(line) > LINE_LENGTH for line in plan):
        cure = tr(
            "Give 1 to {lines} lines, each of {length} characters at most",
            lines=MOST_LINES,
            length=LINE_LENGTH,
        )
        raise BadInput(tr("it is too long") if plan else tr("it is empty"), cure)
    table.match.game.turns.check(table.match.rules, plan)
    return plan


def _check_fits(match: Match, seat: int, plan: Lines) -> None:
    """Try a plan, so that it is not found illegal only at the deadline. Nothing is rolled."""
    move, _ = match.game.turns.follow(match.rules, match.view(seat), plan)
    match.rules.apply(match.state, Decision(seat, move))
