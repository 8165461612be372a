"""A table's clock as a page shows it, and its terms as a form sends them."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from pacenote.core.errors import BadInput, at, nearest, quoted
from pacenote.core.schema import convert
from pacenote.hosting import clock, deadlines
from pacenote.hosting.bulletins import Deadline, deadline_of, moment
from pacenote.hosting.clock import Terms
from pacenote.hosting.meta import TableMeta
from pacenote.hosting.table import Table
from pacenote.kit.web.access import Access

SUGGESTED = Terms(turn_hours=48, reminder_hours=12, grace_hours=1, holiday_days=14)
_UNITS = {"hours": 1, "days": 24}


def terms_from(fields: Mapping[str, str]) -> Terms | None:
    """What `correspondence/terms.html` sends."""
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
    return clock.checked(Terms(hours, hour, zone, reminder, grace, days))


def _hours(fields: Mapping[str, str], name: str) -> float:
    text = fields.get(name, "").strip()
    try:
        return float(text.replace(",", ".") or 0)
    except ValueError:
        raise BadInput(f"{quoted(text)} is not a number", "Write such as 12 or 0.5", name) from None


def with_terms(meta: TableMeta, fields: Mapping[str, str]) -> TableMeta:
    """For a table that is being set up."""
    by_post = meta.pace == "correspondence"
    return replace(meta, terms=terms_from(fields)) if by_post else meta


def in_words(when: datetime, terms: Terms | None) -> str:
    """For print, or a page with no script: in the table's own zone, which it names."""
    zone = terms.zone if terms else "UTC"
    local = when.astimezone(ZoneInfo(zone))
    return f"{local:%A} {local.day} {local:%B %Y, %H:%M} {clock.zone_words(zone)}"


@dataclass(frozen=True)
class ClockFace:
    """The templates' `clock_face(table, access)`."""

    table: Table
    access: Access

    @property
    def terms(self) -> Terms | None:
        return self.table.meta.terms

    @property
    def described(self) -> str:
        return clock.describe(self.terms) if self.terms else ""

    @property
    def going(self) -> bool:
        return not self.table.over

    @property
    def deadline(self) -> Deadline | None:
        return deadline_of(self.table)

    @property
    def holiday_ends(self) -> datetime | None:
        holiday = self.table.meta.holiday
        return moment(holiday.until) if holiday else None

    @property
    def now(self) -> datetime:
        """A page counts down by the server's time, since its own may be wrong."""
        return moment(self.table.now())

    @property
    def absence(self) -> str:
        return self.table.match.game.turns.absence

    @property
    def may_resume(self) -> bool:
        return deadlines.may_resume(self.table, self.access)

    @property
    def days_left(self) -> dict[int, int]:
        return {seat: deadlines.days_left(self.table, seat) for seat in self.access.seats}

    def words(self, when: datetime) -> str:
        return in_words(when, self.terms)
