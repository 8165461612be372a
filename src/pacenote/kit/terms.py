"""The terms of a correspondence table: as a form sends them, checked, and in words."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta, timezone
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Struct
from msgspec.structs import replace

from pacenote.core.errors import BadInput, at, nearest, quoted
from pacenote.core.schema import convert
from pacenote.core.wording import count

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60
MOST_DAYS = 60


class Terms(Struct, frozen=True):
    turn_hours: int = 48
    at: str = ""
    """Every deadline falls at this time in `zone`, such as `20:00`. A turn is then whole days."""
    zone: str = "UTC"
    reminder_hours: float = 0
    """It comes so long before the deadline. With 0 there is none."""
    grace_hours: float = 0
    holiday_days: int = 0
    """Each player has so many over the whole race."""


SUGGESTED = Terms(turn_hours=48, reminder_hours=12, grace_hours=1, holiday_days=14)
_UNITS = {"hours": 1, "days": 24}


def terms_from(fields: Mapping[str, str]) -> Terms | None:
    """Read what `correspondence/terms.html` sends. None means no deadlines."""
    if "clock" not in fields:
        return None
    if (unit := fields.get("turn-unit", "days")) not in _UNITS:
        raise BadInput(f"there is no unit {quoted(unit)}", nearest(unit, _UNITS))
    with at("time for a turn"):
        hours = convert(fields.get("turn-length", "").strip(), int) * _UNITS[unit]
    with at("holiday"):
        days = convert(fields.get("holiday", "").strip() or 0, int)
    reminder, grace = (_hours(fields, name) for name in ("reminder", "grace"))
    hour, zone = fields.get("at", ""), fields.get("zone", "")
    return checked(Terms(hours, hour, zone, reminder, grace, days))


def _hours(fields: Mapping[str, str], name: str) -> float:
    text = fields.get(name, "").strip()
    try:
        return float(text.replace(",", ".") or 0)
    except ValueError:
        raise BadInput(f"{quoted(text)} is not a number", "Write such as 12 or 0.5", name) from None


@cache
def _zones() -> dict[str, str]:
    return {zone.casefold(): zone for zone in sorted(available_timezones() - {"localtime"})}


def checked(terms: Terms) -> Terms:
    """Return the terms with their hour and zone spelled in the one way, or raise `BadInput`."""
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
        return replace(terms, at=hour, zone=known_zone(terms.zone))


def _hour(text: str) -> str:
    if found := re.fullmatch(r"([01]?[0-9]|2[0-3])[:.]([0-5][0-9])", text):
        return f"{int(found[1]):02}:{found[2]}"
    if text:
        raise BadInput(f"{quoted(text)} is not a time of day", "Write such as 20:00")
    return ""


def known_zone(text: str) -> str:
    """Only a listed name reaches `ZoneInfo`, which would take any other for a file's."""
    wanted = (text.strip() or "UTC").replace(" ", "_").casefold()
    if wanted in _zones():
        return _zones()[wanted]
    same_city = (zone for key, zone in _zones().items() if key.endswith(f"/{wanted}"))
    cure = f"Write such as {next(same_city, 'Europe/London')}"
    raise BadInput(f"there is no time zone {quoted(text)}", cure)


def zone_words(zone: str) -> str:
    """Return what follows a time of day: `New York time`, or `UTC`."""
    region, _, city = zone.rpartition("/")
    if region == "Etc":  # These are named with the wrong sign: Etc/GMT+5 is five hours behind.
        return str(timezone(datetime.now(ZoneInfo(zone)).utcoffset() or timedelta()))
    return f"{city.replace('_', ' ')} time" if region else zone


def span(seconds: float) -> str:
    """Write a time to the nearest minute, in its two largest units: `2 days 3 hours`."""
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


def in_words(when: datetime, terms: Terms | None) -> str:
    """Write a moment in the table's own zone, for print or for a page with no script."""
    zone = terms.zone if terms else "UTC"
    local = when.astimezone(ZoneInfo(zone))
    return f"{local:%A} {local.day} {local:%B %Y, %H:%M} {zone_words(zone)}"
