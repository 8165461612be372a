"""What follows each change at a distance, in its transaction: plans go on, the clock is set."""

import logging

from msgspec.structs import replace

from pacenote.core.errors import BadInput
from pacenote.core.language import ENGLISH, speaking, tr_later
from pacenote.core.match import Match
from pacenote.core.protocol import Decide, Decision, StandIn
from pacenote.core.turn_starts import turn_began
from pacenote.hosting.clock import Clock, ends, put_back, reminder, reset
from pacenote.hosting.meta import Plan, TableMeta
from pacenote.kit.terms import DAY, Terms

logger = logging.getLogger(__name__)

_TURNS_REMEMBERED = 4
FAILED = tr_later("it could not be followed")


def is_person(match: Match, meta: TableMeta, seat: int) -> bool:
    """Say whether a person has this seat, even while the server finishes a turn for them."""
    opening = match.opening_seats
    return seat not in meta.stand_ins and not (seat < len(opening) and opening[seat].bot)


def people_asked(match: Match, meta: TableMeta) -> list[int]:
    """By post, that includes those who have sent orders and may still replace them."""
    seats = match.pending.seats if isinstance(match.pending, Decide) else ()
    return [seat for seat in seats if is_person(match, meta, seat)]


def yet_to_answer(match: Match, meta: TableMeta) -> list[int]:
    sealed = (step.given for step in match.steps[match.sealed_from() :])
    answered = {given.seat for given in sealed if isinstance(given, Decision)}
    return [seat for seat in people_asked(match, meta) if seat not in answered]


def roll_on(match: Match, typed_dice: bool = False) -> None:
    while match.routine_due(typed_dice):
        match.routine()


def after_change(match: Match, meta: TableMeta, first: int, now: float) -> TableMeta:
    """Return the meta that follows a change, which played the steps from `first` on."""
    if match.finished or meta.closed:
        return replace(meta, plans={}, holiday=None, clock=replace(meta.clock, lapsed=()))
    if meta.vacant:
        return meta
    meta = _update_plans(match, _note_presence(match, meta, first), first)
    meta = _update_pause(meta, now)
    if meta.paused:
        return meta
    meta = carry_out(match, meta)
    clock = meta.clock
    if people_asked(match, meta) and (began := turn_began(match)) != clock.began:
        clock = _next_turn(clock, meta.terms, began, now)
    return replace(meta, clock=clock)


def _next_turn(clock: Clock, terms: Terms | None, began: int, now: float) -> Clock:
    """A turn that a take-back returns to has the time that it had left, or it would never end."""
    ended = clock.left | ({} if clock.due is None else {clock.began: clock.due - now})
    left = dict([each for each in ended.items() if each[0] < began][-_TURNS_REMEMBERED:])
    clock = replace(reset(clock, terms, now), turn=clock.turn + 1, began=began, left=left)
    return replace(clock, due=now + ended[began], spare=0) if terms and began in ended else clock


def _note_presence(match: Match, meta: TableMeta, first: int) -> TableMeta:
    """A move made by hand ends a run of absences, and takes the place of a plan."""
    clock = meta.clock
    given = (step.given for step in match.steps[max(first, clock.stands) :])
    moved = {each.seat for each in given if isinstance(each, Decision)} - set(clock.lapsed)
    absences = {seat: n for seat, n in clock.absences.items() if seat not in moved}
    plans = {s: plan for s, plan in meta.plans.items() if s not in moved or plan.began is None}
    stands = len(match.steps) if clock.lapsed else clock.stands
    return replace(meta, plans=plans, clock=replace(clock, absences=absences, stands=stands))


def _update_plans(match: Match, meta: TableMeta, first: int) -> TableMeta:
    """A plan goes when a bot takes its seat, and waits again if a rival takes its turn back."""
    plans = {s: plan for s, plan in meta.plans.items() if s not in meta.stand_ins}
    for seat, plan in plans.items():
        if (plan.began or 0) > first and seat not in people_asked(match, meta):
            plans[seat] = Plan(plan.lines, plan.saved)
    return replace(meta, plans=plans)


def _update_pause(meta: TableMeta, now: float) -> TableMeta:
    clock, holiday = meta.clock, meta.holiday
    if (stopped := clock.stopped) is None:
        return replace(meta, clock=replace(clock, stopped=now)) if meta.paused else meta
    if meta.paused:
        return meta
    if clock.deserted:
        clock = replace(reset(replace(clock, due=None), meta.terms, now), absences={})
    elif meta.terms:
        clock = put_back(clock, meta.terms, stopped, now)
    if holiday and (unused := int((holiday.until - now) // DAY)) > 0:
        taken = meta.days_away | {holiday.seat: meta.days_away[holiday.seat] - unused}
        meta = replace(meta, days_away=taken)
    return replace(meta, holiday=None, clock=replace(clock, stopped=None, deserted=False))


def carry_out(match: Match, meta: TableMeta) -> TableMeta:
    """Play all that plans say, and all that needs no thought for those whose time is up."""
    clock, plans = meta.clock, dict(meta.plans)
    while plans or clock.lapsed:
        began, steps = turn_began(match), len(match.steps)
        waiting = yet_to_answer(match, meta)
        clock = clock if began == clock.began else replace(clock, lapsed=())
        plans = {seat: plan for seat, plan in plans.items() if plan.began in (None, began)}
        for seat in waiting:
            if seat in plans and applies(match, seat, plans[seat]):
                plans[seat] = _follow(match, seat, replace(plans[seat], began=began))
            if len(match.steps) == steps and seat in clock.lapsed:
                _be_cautious(match, seat)
                clock = replace(clock, stands=len(match.steps))
            if len(match.steps) > steps:
                break
        else:
            break
    # Sealed orders that are withdrawn must not be sent again by the plan that sent them.
    left = yet_to_answer(match, meta) if plans else []
    plans = {seat: plan for seat, plan in plans.items() if plan.began is None or seat in left}
    return replace(meta, plans=plans, clock=clock)


def applies(match: Match, seat: int, plan: Plan) -> bool:
    """Say whether a plan answers the question that is before this seat."""
    return not match.game.turns.passes_over(match.rules, match.view(seat), plan.lines)


@speaking(ENGLISH)  # Why it stops is stored, and a rival's move may have set it off.
def _follow(match: Match, seat: int, plan: Plan) -> Plan:
    """Make its next move. A plan that fails must never spoil the move that set it off."""
    if plan.saved or plan.stopped:
        return plan
    try:
        move, rest = match.game.turns.follow(match.rules, match.view(seat), plan.lines)
        match.play(Decision(seat, move))
    except BadInput as error:
        return replace(plan, stopped=error.problem)
    except Exception:
        logger.exception("A plan could not be followed, so it stops.")
        return replace(plan, stopped=FAILED)
    roll_on(match)
    return replace(plan, lines=rest)


def _be_cautious(match: Match, seat: int) -> None:
    """If it makes no move here, the stand-in bot thinks of one without the table's lock."""
    try:
        if (move := match.game.turns.cautious(match.rules, match.view(seat))) is not None:
            match.play(Decision(seat, move, StandIn("deadline")))
    except Exception:
        logger.exception("An absent player's move failed, so a bot makes it.")
    roll_on(match)


def deadline(match: Match, meta: TableMeta) -> float | None:
    """Return when this turn is due, or None unless the clock is running."""
    running = meta.terms and meta.status(match.finished) == "racing"
    waited = running and set(people_asked(match, meta)) - set(meta.clock.lapsed)
    return meta.clock.due if waited else None


def next_look(match: Match, meta: TableMeta) -> float | None:
    """Return when a holiday ends, a reminder is due, or the grace is over."""
    if meta.holiday:
        return meta.holiday.until
    if meta.terms is None or deadline(match, meta) is None:
        return None
    return reminder(meta.clock, meta.terms) or ends(meta.clock, meta.terms)
