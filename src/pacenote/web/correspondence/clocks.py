"""A table's clock as a page shows it."""

from datetime import datetime

from pacenote.hosting import deadlines
from pacenote.hosting.bulletins import deadline_of, moment
from pacenote.hosting.table import Table
from pacenote.kit.terms import describe, in_words
from pacenote.kit.web.access import Access


class ClockFace:
    """Templates make one of these with `clock_face(table, access)`."""

    def __init__(self, table: Table, access: Access) -> None:
        self.table, self.access = table, access
        self.terms, holiday = table.meta.terms, table.meta.holiday
        self.described = describe(self.terms) if self.terms else ""
        self.going = not table.over
        self.deadline = deadline_of(table)
        self.holiday_ends = moment(holiday.until) if holiday else None
        self.now = moment(table.now())
        """A page counts down by the server's time, since its own may be wrong."""
        self.absence = table.match.game.turns.absence
        self.may_resume = deadlines.may_resume(table, access)
        self.days_left = {seat: deadlines.days_left(table, seat) for seat in access.seats}

    def words(self, when: datetime) -> str:
        return in_words(when, self.terms)
