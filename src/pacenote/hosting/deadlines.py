"""Setting terms, calling a holiday, and what the scheduler does when a table's time comes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from pacenote.core.errors import BadInput, IllegalMove, quoted
from pacenote.core.language import tr, tr_later
from pacenote.core.turn_starts import turn_began
from pacenote.hosting import announcements as told
from pacenote.hosting import clock as clocks
from pacenote.hosting import turns
from pacenote.hosting.announcements import announcement
from pacenote.hosting.clock import Holiday
from pacenote.hosting.meta import TableMeta
from pacenote.hosting.table import Table, atomic
from pacenote.kit.registry import referee_of
from pacenote.kit.terms import DAY, MINUTE, Terms, checked
from pacenote.kit.web.access import Access, NotAllowed
from pacenote.store.uptime import Uptime

ABSENCES = 2
"""When everybody has missed so many deadlines in a row, the table is paused instead."""

_WORTH_TELLING = 5 * MINUTE
_NO_ORDERS = tr_later("No orders have come, so the race is paused. Any player may resume it.")
_ALL_MISSED = tr_later(
    "Everybody has missed two deadlines in a row, so the race is paused. Any player may resume it."
)
_HELD_UP = tr_later(
    "The game master has post to see to, so the race is paused. Any player may resume it."
)


@atomic
def set_terms(table: Table, access: Access, terms: Terms | None) -> None:
    """The turn that is under way gets its whole time afresh. None takes the clock away."""
    if not access.referee:
        access.need_host()
    change_terms(table, terms and checked(terms))


def change_terms(table: Table, terms: Terms | None) -> None:
    """Set terms that have been checked, inside a change."""
    meta = table.meta
    table.check_not_over()
    if meta.pace != "correspondence":
        raise IllegalMove(tr("this table has no deadlines"), tr("Set up a correspondence table"))
    if terms == meta.terms:
        return
    clock = replace(meta.clock, due=None)
    if not meta.vacant:
        clock = replace(clocks.reset(clock, terms, table.now()), stopped=clock.stopped, left={})
    table.meta = replace(meta, terms=terms, clock=clock)
    none = tr_later("There are no deadlines now.")
    table.remark(announcement(told.CLOCK_SET, terms=terms) if terms else none)


def days_left(table: Table, seat: int) -> int:
    allowed = table.meta.terms.holiday_days if table.meta.terms else 0
    return max(allowed - table.meta.days_away.get(seat, 0), 0)


@atomic
def call_holiday(table: Table, access: Access, seat: int, days: int) -> None:
    """Pause the table for so many days of a seat's allowance."""
    access.need_seat(seat)
    meta = table.meta
    if meta.holiday:
        raise IllegalMove(tr("the table is on holiday already"), tr("Wait until it is over"))
    table.check_racing()
    if not 1 <= days <= (left := days_left(table, seat)):
        problem = tr(
            "a holiday of {days} days is not possible, with {left} left",
            days=quoted(days),
            left=left,
        )
        raise BadInput(
            problem, tr("Take 1 to {most}", most=left) if left else tr("Ask the host to pause")
        )
    table.meta = replace(
        meta,
        paused=True,
        holiday=Holiday(seat, table.now() + days * DAY),
        days_away=meta.days_away | {seat: meta.days_away.get(seat, 0) + days},
    )
    table.remark(announcement(told.HOLIDAY, name=table.match.names[seat], time=days * DAY))


def may_resume(table: Table, access: Access) -> bool:
    """A holiday is ended by whoever called it, and a deserted table by whoever comes back."""
    meta = table.meta
    if access.host or access.referee or (meta.clock.deserted and access.takes_part):
        return True
    return meta.holiday is not None and access.drives(meta.holiday.seat)


@atomic
def resume(table: Table, access: Access) -> None:
    access.need_part()
    if table.status != "paused":
        return
    if not may_resume(table, access):
        raise NotAllowed(tr("this pause is not yours to end"), tr("Ask the host"))
    early, on = tr_later("The holiday ends early."), tr_later("The race goes on.")
    table.remark(early if table.meta.holiday else on)
    table.meta = replace(table.meta, paused=False)


@atomic
def attend(table: Table, now: float, uptime: Uptime) -> None:
    """Do whatever is due. All is looked at afresh in the change, so none of it is done twice."""
    meta = table.meta
    if meta.holiday and now >= meta.holiday.until:
        table.meta = replace(meta, paused=False)
        table.remark(tr_later("The holiday is over."))
    elif meta.clock.stopped is not None and not meta.paused:
        # The end of this change starts the clock again, as it does after a pause.
        table.remark(
            tr_later("The game is installed again, and the time that was lost is given back.")
        )
    elif meta.terms and turns.deadline(table.match, meta) is not None:
        _give_back(table, meta.terms, uptime)
        clock = table.meta.clock
        if now >= clocks.ends(clock, meta.terms):
            _time_is_up(table)
        elif (reminder := clocks.reminder(clock, meta.terms)) and now >= reminder:
            table.meta = replace(table.meta, clock=replace(clock, reminded=True))


def with_clock_stopped(meta: TableMeta, now: float, uptime: Uptime) -> TableMeta:
    """Return the meta of a table that waits for its game, and so can have no deadline."""
    if meta.terms is None or meta.clock.due is None or meta.clock.stopped is not None:
        return meta
    return replace(meta, clock=replace(_after_outages(meta.clock, meta.terms, uptime), stopped=now))


def _after_outages(clock: clocks.Clock, terms: Terms, uptime: Uptime) -> clocks.Clock:
    for start, end in uptime.outages(clock.since):
        clock = clocks.put_back(clock, terms, start, end)
    return clock


def _give_back(table: Table, terms: Terms, uptime: Uptime) -> None:
    before, clock = table.meta.clock, _after_outages(table.meta.clock, terms, uptime)
    table.meta = replace(table.meta, clock=clock)
    if (later := (clock.due or 0) - (before.due or 0)) >= _WORTH_TELLING:
        table.remark(announcement(told.PUT_BACK, time=later))


def _time_is_up(table: Table) -> None:
    match, referee = table.match, referee_of(table.match)
    play_saved(table, told.SAVED_AT_DEADLINE)
    meta, clock = table.meta, table.meta.clock
    absent = [seat for seat in turns.yet_to_answer(match, meta) if seat not in clock.lapsed]
    if match.finished or turn_began(match) != clock.began:
        return
    absences = clock.absences | {seat: clock.absences.get(seat, 0) + 1 for seat in absent}
    people = [s for s in match.rules.running(match.state) if turns.is_person(match, meta, s)]
    # A game master's post may be lying unread, so a run is never raced with none.
    unread = referee is not None and absent == people
    deserted = absent and (unread or all(absences.get(seat, 0) >= ABSENCES for seat in people))
    with with_papers(table):
        held_up = referee and referee.holds_up(match)
    if deserted or held_up:
        table.meta = replace(meta, paused=True, clock=replace(clock, deserted=True))
        table.remark(_HELD_UP if not deserted else _NO_ORDERS if unread else _ALL_MISSED)
        return
    if absent:
        missed = clock.missed | {seat: clock.missed.get(seat, 0) + 1 for seat in absent}
        clock = replace(clock, missed=missed, absences=absences)
        table.remark(missed_by(table, absent))
    steps = len(match.steps)
    with with_papers(table):
        closed = referee and referee.close_round(match)
    if closed:
        table.remark(tr_later("The deadline has come, and the orders are opened."))
        if absent:  # No decision is made for them, so the log has nothing else to tell it by.
            clock = replace(clock, missed_at=clock.missed_at | {steps: tuple(absent)})
    else:
        clock = replace(clock, lapsed=(*clock.lapsed, *absent))
    table.meta = replace(table.meta, clock=replace(clock, stands=len(match.steps)))


@contextmanager
def with_papers(table: Table) -> Iterator[None]:
    """Lend the match the referee's papers, which no copy of it may have. A change stores them."""
    table.match.keep_papers(table.meta.papers)
    try:
        yield
        table.meta = replace(table.meta, papers=table.match.papers)
    finally:
        table.match.keep_papers("")


def play_saved(table: Table, message: str) -> None:
    """Play what was saved for this turn, inside a change that ends the wait for it."""
    match, meta = table.match, table.meta
    waiting = turns.yet_to_answer(match, meta)
    due = (s for s, plan in meta.plans.items() if plan.saved and plan.began is not None)
    if saved := sorted(set(due) & set(waiting)):
        table.remark(announcement(message, names=_names(table, saved)))
        released = {seat: replace(meta.plans[seat], saved=False) for seat in saved}
        meta = turns.carry_out(match, replace(meta, plans=meta.plans | released))
        table.meta = replace(meta, clock=replace(meta.clock, stands=len(match.steps)))


def missed_by(table: Table, seats: Sequence[int]) -> str:
    absence = table.match.game.turns.absence
    return announcement(told.MISSED, names=_names(table, seats), absence=absence)


def _names(table: Table, seats: Sequence[int]) -> list[str]:
    return [table.match.names[seat] for seat in seats]
