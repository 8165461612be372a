"""What follows each change at a distance, in its transaction: plans go on, the clock is set."""

import logging

from msgspec.structs import replace

from pacenote.core.errors import BadInput
from pacenote.core.match import Match
from pacenote.core.protocol import Decide, Decision, StandIn
from pacenote.core.turns import turn_began
from pacenote.tables.clock import DAY, Clock, Terms, ends, put_back, reminder, wound
from pacenote.tables.sitting import Plan, Sitting

logger = logging.getLogger(__name__)

_TURNS_REMEMBERED = 4


def is_person(match: Match, sitting: Sitting, seat: int) -> bool:
    """Even while the server finishes a turn for them."""
    opening = match.opening_seats
    return seat not in sitting.stand_ins and not (seat < len(opening) and opening[seat].bot)


def people_asked(match: Match, sitting: Sitting) -> list[int]:
    """By post, that includes those who have sent orders and may still replace them."""
    seats = match.pending.seats if isinstance(match.pending, Decide) else ()
    return [seat for seat in seats if is_person(match, sitting, seat)]


def yet_to_answer(match: Match, sitting: Sitting) -> list[int]:
    sealed = (step.given for step in match.steps[match.sealed_from() :])
    answered = {given.seat for given in sealed if isinstance(given, Decision)}
    return [seat for seat in people_asked(match, sitting) if seat not in answered]


def roll_on(match: Match, typed_dice: bool = False) -> None:
    while match.routine_due(typed_dice):
        match.routine()


def keep(match: Match, sitting: Sitting, first: int, now: float) -> Sitting:
    """After a change, which played the steps from `first` on."""
    if match.finished or sitting.closed:
        return replace(sitting, plans={}, holiday=None, clock=replace(sitting.clock, lapsed=()))
    if sitting.vacant:
        return sitting
    sitting = _mind_plans(match, _note_presence(match, sitting, first), first)
    sitting = _mind_pause(sitting, now)
    if sitting.paused:
        return sitting
    sitting = carry_out(match, sitting)
    clock = sitting.clock
    if people_asked(match, sitting) and (began := turn_began(match)) != clock.began:
        clock = _next_turn(clock, sitting.terms, began, now)
    return replace(sitting, clock=clock)


def _next_turn(clock: Clock, terms: Terms | None, began: int, now: float) -> Clock:
    """A turn that a take-back returns to has the time that it had left, or it would never end."""
    ended = clock.left | ({} if clock.due is None else {clock.began: clock.due - now})
    left = dict([each for each in ended.items() if each[0] < began][-_TURNS_REMEMBERED:])
    clock = replace(wound(clock, terms, now), turn=clock.turn + 1, began=began, left=left)
    return replace(clock, due=now + ended[began], spare=0) if terms and began in ended else clock


def _note_presence(match: Match, sitting: Sitting, first: int) -> Sitting:
    """A move made by hand ends a run of absences, and takes the place of a plan."""
    clock = sitting.clock
    given = (step.given for step in match.steps[max(first, clock.stands) :])
    moved = {each.seat for each in given if isinstance(each, Decision)} - set(clock.lapsed)
    absences = {seat: n for seat, n in clock.absences.items() if seat not in moved}
    plans = {s: plan for s, plan in sitting.plans.items() if s not in moved or plan.began is None}
    stands = len(match.steps) if clock.lapsed else clock.stands
    return replace(sitting, plans=plans, clock=replace(clock, absences=absences, stands=stands))


def _mind_plans(match: Match, sitting: Sitting, first: int) -> Sitting:
    """A plan goes when a bot takes its seat, and waits again if a rival takes its turn back."""
    plans = {s: plan for s, plan in sitting.plans.items() if s not in sitting.stand_ins}
    for seat, plan in plans.items():
        if (plan.began or 0) > first and seat not in people_asked(match, sitting):
            plans[seat] = Plan(plan.lines, plan.saved)
    return replace(sitting, plans=plans)


def _mind_pause(sitting: Sitting, now: float) -> Sitting:
    clock, holiday = sitting.clock, sitting.holiday
    if (stopped := clock.stopped) is None:
        return replace(sitting, clock=replace(clock, stopped=now)) if sitting.paused else sitting
    if sitting.paused:
        return sitting
    if clock.deserted:
        clock = replace(wound(replace(clock, due=None), sitting.terms, now), absences={})
    elif sitting.terms:
        clock = put_back(clock, sitting.terms, stopped, now)
    if holiday and (unused := int((holiday.until - now) // DAY)) > 0:
        taken = sitting.days_away | {holiday.seat: sitting.days_away[holiday.seat] - unused}
        sitting = replace(sitting, days_away=taken)
    return replace(sitting, holiday=None, clock=replace(clock, stopped=None, deserted=False))


def carry_out(match: Match, sitting: Sitting) -> Sitting:
    """Play all that plans say, and all that needs no thought for those whose time is up."""
    clock, plans = sitting.clock, dict(sitting.plans)
    while plans or clock.lapsed:
        began, steps = turn_began(match), len(match.steps)
        waiting = yet_to_answer(match, sitting)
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
    left = yet_to_answer(match, sitting) if plans else []
    plans = {seat: plan for seat, plan in plans.items() if plan.began is None or seat in left}
    return replace(sitting, plans=plans, clock=clock)


def applies(match: Match, seat: int, plan: Plan) -> bool:
    """To the question that is before this seat."""
    return not match.game.turns().passes_over(match.rules, match.view(seat), plan.lines)


def _follow(match: Match, seat: int, plan: Plan) -> Plan:
    """Make its next move. A plan that fails must never spoil the move that set it off."""
    if plan.saved or plan.stopped:
        return plan
    try:
        move, rest = match.game.turns().follow(match.rules, match.view(seat), plan.lines)
        match.play(Decision(seat, move))
    except BadInput as error:
        return replace(plan, stopped=error.problem)
    except Exception:
        logger.exception("A plan could not be followed, so it stops.")
        return replace(plan, stopped="it could not be followed")
    roll_on(match)
    return replace(plan, lines=rest)


def _be_cautious(match: Match, seat: int) -> None:
    """If it makes no move here, the stand-in bot thinks of one without the table's lock."""
    try:
        if (move := match.game.turns().cautious(match.rules, match.view(seat))) is not None:
            match.play(Decision(seat, move, StandIn("deadline")))
    except Exception:
        logger.exception("An absent player's move failed, so a bot makes it.")
    roll_on(match)


def deadline(match: Match, sitting: Sitting) -> float | None:
    """None unless the clock is running."""
    running = sitting.terms and sitting.status(match.finished) == "racing"
    waited = running and set(people_asked(match, sitting)) - set(sitting.clock.lapsed)
    return sitting.clock.due if waited else None


def next_look(match: Match, sitting: Sitting) -> float | None:
    """When a holiday ends, a reminder is due, or the grace is over."""
    if sitting.holiday:
        return sitting.holiday.until
    if sitting.terms is None or deadline(match, sitting) is None:
        return None
    return reminder(sitting.clock, sitting.terms) or ends(sitting.clock, sitting.terms)
