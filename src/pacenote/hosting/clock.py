"""The terms of a correspondence table, and the sums of its deadlines.

Times are seconds since 1970. Only a fixed hour, and a printed deadline, involve a zone.
"""

import re
from datetime import datetime, time, timedelta, timezone
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Struct
from msgspec.structs import replace

from pacenote.core.errors import BadInput, at, quoted
from pacenote.core.wording import count

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60
MOST_DAYS = 60


class Terms(Struct, frozen=True):
    turn_hours: int = 48
    at: str = ""
    """Such as `20:00`: every deadline falls at that time in `zone`. A turn is then whole days."""
    zone: str = "UTC"
    reminder_hours: float = 0
    """Before the deadline. 0 is no reminder."""
    grace_hours: float = 0
    holiday_days: int = 0
    """For each player, over the whole race."""


class Holiday(Struct, frozen=True):
    seat: int
    until: float


class Clock(Struct, frozen=True, omit_defaults=True):
    """It is about the latest turn that waited for a person."""

    turn: int = 0
    """Counts those turns, from 1. It never goes back."""
    began: int = -1
    """The number of steps before that turn."""
    due: float | None = None
    left: dict[int, float] = {}
    """The seconds that the last few turns had left as they ended, by where they began."""
    reminded: bool = False
    spare: float = 0
    """What was added to reach a fixed hour. Lost time comes out of this first."""
    since: float = 0
    """Time that was lost before this has been given back, or was not this turn's."""
    stopped: float | None = None
    """When the table was paused."""
    lapsed: tuple[int, ...] = ()
    """The seats whose deadline has passed, and that the server drives for the rest of the turn."""
    missed: dict[int, int] = {}
    """How many deadlines each seat has missed in all."""
    absences: dict[int, int] = {}
    """And how many in a row."""
    missed_at: dict[int, tuple[int, ...]] = {}
    """Who missed each of them, by the number of steps before it."""
    deserted: bool = False
    """The server paused the table, since nobody seems to be playing."""
    stands: int = 0
    """So many steps cannot be taken back, since a deadline made the last of them."""


@cache
def _zones() -> dict[str, str]:
    return {zone.casefold(): zone for zone in sorted(available_timezones() - {"localtime"})}


def checked(terms: Terms) -> Terms:
    """With its hour and zone spelled in the one way, or `BadInput`."""
    with at("time for a turn"):
        if not 1 <= terms.turn_hours <= MOST_DAYS * 24:
            cure = f"Give from 1 hour to {MOST_DAYS} days"
            raise BadInput(f"{quoted(terms.turn_hours)} hours is not possible", cure)
    for place, hours in ("reminder", terms.reminder_hours), ("grace", terms.grace_hours):
        if not 0 <= hours <= terms.turn_hours / 2:
            problem = f"it does not fit a turn of {span(terms.turn_hours * HOUR)}"
            raise BadInput(problem, f"Give up to {span(terms.turn_hours * HOUR / 2)}", place)
    if not 0 <= terms.holiday_days <= MOST_DAYS:
        problem = f"{quoted(terms.holiday_days)} days is not possible"
        raise BadInput(problem, f"Give 0 to {MOST_DAYS}", "holiday")
    with at("fixed hour"):
        hour = _hour(terms.at.strip())
        if hour and terms.turn_hours % 24:
            raise BadInput("it needs a turn of whole days", "Give days, or no fixed hour")
    with at("zone"):
        return replace(terms, at=hour, zone=_zone(terms.zone.strip() or "UTC"))


def _hour(text: str) -> str:
    if found := re.fullmatch(r"([01]?[0-9]|2[0-3])[:.]([0-5][0-9])", text):
        return f"{int(found[1]):02}:{found[2]}"
    if text:
        raise BadInput(f"{quoted(text)} is not a time of day", "Write such as 20:00")
    return ""


def _zone(text: str) -> str:
    """Only a listed name reaches `ZoneInfo`, which would take any other for a file's."""
    wanted = text.replace(" ", "_").casefold()
    if wanted in _zones():
        return _zones()[wanted]
    same_city = (zone for key, zone in _zones().items() if key.endswith(f"/{wanted}"))
    cure = f"Write such as {next(same_city, 'Europe/London')}"
    raise BadInput(f"there is no time zone {quoted(text)}", cure)


def zone_words(zone: str) -> str:
    """What follows a time of day: `New York time`, or `UTC`."""
    region, _, city = zone.rpartition("/")
    if region == "Etc":  # These are named with the wrong sign: Etc/GMT+5 is five hours behind.
        return str(timezone(datetime.now(ZoneInfo(zone)).utcoffset() or timedelta()))
    return f"{city.replace('_', ' ')} time" if region else zone


def span(seconds: float) -> str:
    """To the nearest minute, in its two largest units: `2 days 3 hours`."""
    days, minutes = divmod(round(seconds / MINUTE), 24 * 60)
    parts = (days, "day"), (minutes // 60, "hour"), (0 if days else minutes % 60, "minute")
    return " ".join(count(*part) for part in parts if part[0]) or "0 minutes"


def describe(terms: Terms) -> str:
    parts = [f"{span(terms.turn_hours * HOUR)} a turn"]
    if terms.at:
        parts[0] += f", ending at {terms.at} {zone_words(terms.zone)}"
    if terms.reminder_hours:
        parts.append(f"a reminder {span(terms.reminder_hours * HOUR)} before")
    if terms.grace_hours:
        parts.append(f"{span(terms.grace_hours * HOUR)} of grace")
    if terms.holiday_days:
        parts.append(f"{count(terms.holiday_days, 'day')} of holiday each")
    return "; ".join(parts)


def _on_the_hour(terms: Terms, start: float, days: int = 0) -> float:
    """The first fixed hour that is at least so many days after `start`, by the zone's calendar."""
    zone = ZoneInfo(terms.zone)
    today = datetime.fromtimestamp(start, zone).date()

    def hour(later: int) -> float:
        day = today + timedelta(later)
        return datetime.combine(day, time.fromisoformat(terms.at), zone).timestamp()

    return hour(days + (hour(0) < start))


def wound(clock: Clock, terms: Terms | None, now: float) -> Clock:
    """With the whole time for a turn on it."""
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
    """When the grace is over too."""
    assert clock.due is not None
    return clock.due + terms.grace_hours * HOUR


def reminder(clock: Clock, terms: Terms) -> float | None:
    """When it is to be given, unless it has been."""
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
