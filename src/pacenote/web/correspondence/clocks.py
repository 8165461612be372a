"""A table's clock as a page shows it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from msgspec.structs import replace

from pacenote.hosting import deadlines
from pacenote.hosting.bulletins import Deadline, deadline_of, moment
from pacenote.hosting.meta import TableMeta
from pacenote.hosting.table import Table
from pacenote.kit.terms import Terms, describe, in_words, terms_from
from pacenote.kit.web.access import Access


def with_terms(meta: TableMeta, fields: Mapping[str, str]) -> TableMeta:
    """For a table that is being set up."""
    by_post = meta.pace == "correspondence"
    return replace(meta, terms=terms_from(fields)) if by_post else meta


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
        return describe(self.terms) if self.terms else ""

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
