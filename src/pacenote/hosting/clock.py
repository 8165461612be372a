"""The sums of a correspondence table's deadlines.

Times are seconds since 1970. Only a fixed hour involves a zone.
"""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from msgspec import Struct
from msgspec.structs import replace

from pacenote.kit.terms import DAY, HOUR, Terms


class Holiday(Struct, frozen=True):
    seat: int
    until: float


class Clock(Struct, frozen=True, omit_defaults=True):
    """It is about the latest turn that waited for a person."""

    turn: int = 0
    """It counts those turns, from 1. It never goes back."""
    began: int = -1
    """This is the number of steps before that turn."""
    due: float | None = None
    left: dict[int, float] = {}
    """These are the seconds that the last few turns had left as they ended, by where they began."""
    reminded: bool = False
    spare: float = 0
    """This is what was added to reach a fixed hour. Lost time comes out of this first."""
    since: float = 0
    """Time that was lost before this has been given back, or was not this turn's."""
    stopped: float | None = None
    """This is when the table was paused."""
    lapsed: tuple[int, ...] = ()
    """These seats' deadline has passed, and the server drives them for the rest of the turn."""
    missed: dict[int, int] = {}
    """This counts the deadlines that each seat has missed in all."""
    absences: dict[int, int] = {}
    """This counts those that it has missed in a row."""
    missed_at: dict[int, tuple[int, ...]] = {}
    """This says who missed each of them, by the number of steps before it."""
    deserted: bool = False
    """The server paused the table, since nobody seems to be playing."""
    stands: int = 0
    """So many steps cannot be taken back, since a deadline made the last of them."""


def _on_the_hour(terms: Terms, start: float, days: int = 0) -> float:
    """Return the first fixed hour at least so many days after `start`, by the zone's calendar."""
    zone = ZoneInfo(terms.zone)
    today = datetime.fromtimestamp(start, zone).date()

    def hour(later: int) -> float:
        day = today + timedelta(later)
        return datetime.combine(day, time.fromisoformat(terms.at), zone).timestamp()

    return hour(days + (hour(0) < start))


def reset(clock: Clock, terms: Terms | None, now: float) -> Clock:
    """Return the clock with the whole time for a turn on it."""
    clock = replace(clock, reminded=False, since=now, spare=0, stopped=None)
    if terms is None:
        return replace(clock, due=None, since=0)
    whole = terms.turn_hours * HOUR
    if not terms.at:
        return replace(clock, due=now + whole)
    # A turn that ran into its grace must not make every later deadline a day later.
    late = clock.due is not None and clock.due <= now <= ends(clock, terms) + HOUR
    due = _on_the_hour(terms, clock.due or now if late else now, terms.turn_hours // 24)
    return replace(clock, due=due, spare=max(due - now - whole, 0))


def ends(clock: Clock, terms: Terms) -> float:
    """Return when the grace is over too."""
    assert clock.due is not None
    return clock.due + terms.grace_hours * HOUR


def reminder(clock: Clock, terms: Terms) -> float | None:
    """Return when the reminder is to be given, unless it has been."""
    if clock.due is None or clock.reminded or not terms.reminder_hours:
        return None
    return clock.due - terms.reminder_hours * HOUR


def put_back(clock: Clock, terms: Terms, start: float, end: float) -> Clock:
    """Give back whatever this turn lost of the time from `start` to `end`. Twice is as once."""
    lost = end - max(start, clock.since)
    if clock.due is None or lost <= 0:
        return clock
    due = clock.due
    clock = replace(clock, since=end)
    # Orders come at the last minute, so one that is lost is made good exactly.
    if not terms.at or (end > due - HOUR and lost < DAY):
        return replace(clock, due=due + lost)
    if lost <= clock.spare:
        return replace(clock, spare=clock.spare - lost)
    earliest = max(due - clock.spare + lost, end + HOUR)
    due = _on_the_hour(terms, earliest)
    return replace(clock, due=due, spare=due - earliest)
