"""A whole turn sent at once. The caller has checked the sender's links.

A plan is its seat's secret, so nothing here is told to the table.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from pacenote.core.errors import BadInput, IllegalMove, at
from pacenote.core.names import clean_text
from pacenote.core.protocol import Decide, Decision
from pacenote.core.turns import Lines
from pacenote.hosting.meta import Plan
from pacenote.hosting.moves import check_person
from pacenote.hosting.table import Table, atomic
from pacenote.hosting.turns import applies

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
    with at("plan"):
        plan = _read(table, lines)
        if seat in table.awaited() and applies(table.match, seat, Plan(plan)):
            _check_fits(table, seat, plan)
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


def _check_may_plan(table: Table, seat: int, saved: bool) -> None:
    match = table.match
    if not table.meta.at_a_distance:
        raise IllegalMove("a table for one screen takes no plans", "Make each move in its turn")
    if seat not in match.rules.running(match.state):
        raise IllegalMove("this seat is not in the race", "Wait for the next one")
    if saved and table.meta.terms is None:
        raise IllegalMove("this table has no deadline to save it for", "Send it instead")
    sealed = isinstance(match.pending, Decide) and match.pending.sealed
    if sealed and seat in table.log.answered:
        raise IllegalMove("your orders are sealed already", "Take them back first")


def _read(table: Table, lines: Sequence[str]) -> Lines:
    plan = tuple(filter(None, map(clean_text, lines[: MOST_LINES + 1])))
    if not plan or len(lines) > MOST_LINES or any(len(line) > LINE_LENGTH for line in plan):
        cure = f"Give 1 to {MOST_LINES} lines, each of {LINE_LENGTH} characters at most"
        raise BadInput("it is too long" if plan else "it is empty", cure)
    table.match.game.turns.check(table.match.rules, plan)
    return plan


def _check_fits(table: Table, seat: int, plan: Lines) -> None:
    """Try a plan, so that it is not found illegal only at the deadline. Nothing is rolled."""
    match = table.match
    move, _ = match.game.turns.follow(match.rules, match.view(seat), plan)
    match.rules.apply(match.state, Decision(seat, move))
