"""The terms of a correspondence table: as a form sends them, checked, and in words."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta, timezone
from functools import cache, reduce
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Struct
from msgspec.structs import replace

from pacenote.core.errors import BadInput, at, nearest, quoted
from pacenote.core.language import ENGLISH, language, tr, tr_as, tr_n
from pacenote.core.schema import convert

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
        raise BadInput(tr("there is no unit {unit}", unit=quoted(unit)), nearest(unit, _UNITS))
    with at(tr("time for a turn")):
        hours = convert(fields.get("turn-length", "").strip(), int) * _UNITS[unit]
    with at(tr("holiday")):
        days = convert(fields.get("holiday", "").strip() or 0, int)
    with at(tr("reminder")):
        reminder = _hours(fields.get("reminder", "").strip())
    with at(tr("grace")):
        grace = _hours(fields.get("grace", "").strip())
    hour, zone = fields.get("at", ""), fields.get("zone", "")
    return checked(Terms(hours, hour, zone, reminder, grace, days))


def _hours(text: str) -> float:
    try:
        return float(text.replace(",", ".") or 0)
    except ValueError:
        raise BadInput(
            tr("{value} is not a number", value=quoted(text)), tr("Write such as 12 or 0.5")
        ) from None


@cache
def _zones() -> dict[str, str]:
    return {zone.casefold(): zone for zone in sorted(available_timezones() - {"localtime"})}


def checked(terms: Terms) -> Terms:
    """Return the terms with their hour and zone spelled in the one way, or raise `BadInput`."""
    with at(tr("time for a turn")):
        if not 1 <= terms.turn_hours <= MOST_DAYS * 24:
            cure = tr("Give from 1 hour to {most} days", most=MOST_DAYS)
            raise BadInput(
                tr("{value} hours is not possible", value=quoted(terms.turn_hours)), cure
            )
    for place, hours in (tr("reminder"), terms.reminder_hours), (tr("grace"), terms.grace_hours):
        if not 0 <= hours <= terms.turn_hours / 2:
            problem = tr("it does not fit a turn of {time}", time=span(terms.turn_hours * HOUR))
            raise BadInput(
                problem, tr("Give up to {time}", time=span(terms.turn_hours * HOUR / 2)), place
            )
    if not 0 <= terms.holiday_days <= MOST_DAYS:
        problem = tr("{value} days is not possible", value=quoted(terms.holiday_days))
        raise BadInput(problem, tr("Give 0 to {most}", most=MOST_DAYS), tr("holiday"))
    with at(tr("fixed hour")):
        hour = _hour(terms.at.strip())
        if hour and terms.turn_hours % 24:
            raise BadInput(tr("it needs a turn of whole days"), tr("Give days, or no fixed hour"))
    with at(tr_as("time zone", "zone")):
        return replace(terms, at=hour, zone=known_zone(terms.zone))


def _hour(text: str) -> str:
    if found := re.fullmatch(r"([01]?[0-9]|2[0-3])[:.]([0-5][0-9])", text):
        return f"{int(found[1]):02}:{found[2]}"
    if text:
        raise BadInput(
            tr("{value} is not a time of day", value=quoted(text)), tr("Write such as 20:00")
        )
    return ""


def known_zone(text: str) -> str:
    """Only a listed name reaches `ZoneInfo`, which would take any other for a file's."""
    wanted = (text.strip() or "UTC").replace(" ", "_").casefold()
    if wanted in _zones():
        return _zones()[wanted]
    same_city = (zone for key, zone in _zones().items() if key.endswith(f"/{wanted}"))
    cure = tr("Write such as {example}", example=next(same_city, "Europe/London"))
    raise BadInput(tr("there is no time zone {zone}", zone=quoted(text)), cure)


def zone_words(zone: str) -> str:
    """Return what follows a time of day: `New York time`, or `UTC`."""
    region, _, city = zone.rpartition("/")
    if region == "Etc":  # These are named with the wrong sign: Etc/GMT+5 is five hours behind.
        return str(timezone(datetime.now(ZoneInfo(zone)).utcoffset() or timedelta()))
    return tr("{city} time", city=city.replace("_", " ")) if region else zone


def span(seconds: float) -> str:
    """Write a time to the nearest minute, in its two largest units: `2 days 3 hours`."""
    days, minutes = divmod(round(seconds / MINUTE), 24 * 60)
    hours, minutes = minutes // 60, 0 if days else minutes % 60
    parts = [tr_n("{n} day", "{n} days", days)] if days else []
    parts += [tr_n("{n} hour", "{n} hours", hours)] if hours else []
    if minutes or not parts:
        parts.append(tr_n("{n} minute", "{n} minutes", minutes))
    return " ".join(parts)


def describe(terms: Terms) -> str:
    """Announcements store this in English, and `hosting/announcements.py` reads it back."""
    turn = span(terms.turn_hours * HOUR)
    parts = [tr("{time} a turn", time=turn)]
    if terms.at:
        zone = zone_words(terms.zone)
        parts[0] = tr("{time} a turn, ending at {at} {zone}", time=turn, at=terms.at, zone=zone)
    if terms.reminder_hours:
        parts.append(tr("a reminder {time} before", time=span(terms.reminder_hours * HOUR)))
    if terms.grace_hours:
        parts.append(tr("{time} of grace", time=span(terms.grace_hours * HOUR)))
    if terms.holiday_days:
        parts.append(tr("{time} of holiday each", time=span(terms.holiday_days * DAY)))
    return reduce(lambda first, then: tr("{first}; {then}", first=first, then=then), parts)


def in_words(when: datetime, terms: Terms | None) -> str:
    """Write a moment in the table's own zone, for print or for a page with no script."""
    zone = terms.zone if terms else "UTC"
    local = when.astimezone(ZoneInfo(zone))
    day = f"{local:%A} {local.day} {local:%B %Y}"
    if language() is not ENGLISH:
        from babel.dates import format_date

        day = format_date(local, "full", locale=language().locale)
    return f"{day}, {local:%H:%M} {zone_words(zone)}"
