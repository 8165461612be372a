"""Setting terms, calling a holiday, and what the scheduler does when a table's time comes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from pacenote.core.errors import BadInput, IllegalMove, quoted
from pacenote.core.turn_starts import turn_began
from pacenote.core.wording import count, listed
from pacenote.hosting import clock as clocks
from pacenote.hosting import turns
from pacenote.hosting.clock import Holiday
from pacenote.hosting.meta import TableMeta
from pacenote.hosting.table import Table, atomic
from pacenote.kit.registry import referee_of
from pacenote.kit.terms import DAY, MINUTE, Terms, checked, describe, span
from pacenote.kit.web.access import Access, NotAllowed
from pacenote.store.uptime import Uptime

ABSENCES = 2
"""When everybody has missed so many deadlines in a row, the table is paused instead."""

_WORTH_TELLING = 5 * MINUTE
MOST_NAMED = 8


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
        raise IllegalMove("this table has no deadlines", "Set up a correspondence table")
    if terms == meta.terms:
        return
    clock = replace(meta.clock, due=None)
    if not meta.vacant:
        clock = replace(clocks.reset(clock, terms, table.now()), stopped=clock.stopped, left={})
    table.meta = replace(meta, terms=terms, clock=clock)
    told = f"The clock is set: {describe(terms)}." if terms else "There are no deadlines now."
    table.remark(told)


def days_left(table: Table, seat: int) -> int:
    allowed = table.meta.terms.holiday_days if table.meta.terms else 0
    return max(allowed - table.meta.days_away.get(seat, 0), 0)


@atomic
def call_holiday(table: Table, access: Access, seat: int, days: int) -> None:
    """Pause the table for so many days of a seat's allowance."""
    access.need_seat(seat)
    meta = table.meta
    if meta.holiday:
        raise IllegalMove("the table is on holiday already", "Wait until it is over")
    table.check_racing()
    if not 1 <= days <= (left := days_left(table, seat)):
        problem = f"a holiday of {quoted(days)} days is not possible, with {left} left"
        raise BadInput(problem, f"Take 1 to {left}" if left else "Ask the host to pause")
    table.meta = replace(
        meta,
        paused=True,
        holiday=Holiday(seat, table.now() + days * DAY),
        days_away=meta.days_away | {seat: meta.days_away.get(seat, 0) + days},
    )
    table.remark(f"{table.match.names[seat]} calls a holiday of {count(days, 'day')}.")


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
        raise NotAllowed("this pause is not yours to end", "Ask the host")
    table.remark("The holiday ends early." if table.meta.holiday else "The race goes on.")
    table.meta = replace(table.meta, paused=False)


@atomic
def attend(table: Table, now: float, uptime: Uptime) -> None:
    """Do whatever is due. All is looked at afresh in the change, so none of it is done twice."""
    meta = table.meta
    if meta.holiday and now >= meta.holiday.until:
        table.meta = replace(meta, paused=False)
        table.remark("The holiday is over.")
    elif meta.clock.stopped is not None and not meta.paused:
        # The end of this change starts the clock again, as it does after a pause.
        table.remark("The game is installed again, and the time that was lost is given back.")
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
        table.remark(f"The server was away, so the deadline is put back by {span(later)}.")


def _time_is_up(table: Table) -> None:
    match, referee = table.match, referee_of(table.match)
    play_saved(table, "The deadline has come")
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
        why = "No orders have come" if unread else "Everybody has missed two deadlines in a row"
        why = why if deserted else "The game master has post to see to"
        table.remark(f"{why}, so the race is paused. Any player may resume it.")
        return
    if absent:
        missed = clock.missed | {seat: clock.missed.get(seat, 0) + 1 for seat in absent}
        clock = replace(clock, missed=missed, absences=absences)
        table.remark(missed_by(table, absent))
    steps = len(match.steps)
    with with_papers(table):
        closed = referee and referee.close_round(match)
    if closed:
        table.remark("The deadline has come, and the orders are opened.")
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


def play_saved(table: Table, why: str) -> None:
    """Play what was saved for this turn, inside a change that ends the wait for it."""
    match, meta = table.match, table.meta
    waiting = turns.yet_to_answer(match, meta)
    due = (s for s, plan in meta.plans.items() if plan.saved and plan.began is not None)
    if saved := sorted(set(due) & set(waiting)):
        table.remark(f"{why}, so what {_names(table, saved)} saved is played.")
        released = {seat: replace(meta.plans[seat], saved=False) for seat in saved}
        meta = turns.carry_out(match, replace(meta, plans=meta.plans | released))
        table.meta = replace(meta, clock=replace(meta.clock, stands=len(match.steps)))


def missed_by(table: Table, seats: Sequence[int]) -> str:
    return f"{_names(table, seats)} missed the deadline, so {table.match.game.turns.absence}."


def some_of(names: Sequence[str]) -> str:
    """Return these names as a list in words, with only a count of the rest if they are many."""
    more = len(names) - MOST_NAMED
    return listed([*names[:MOST_NAMED], f"{more} others"] if more > 1 else names)


def _names(table: Table, seats: Sequence[int]) -> str:
    return some_of([table.match.names[seat] for seat in seats])
