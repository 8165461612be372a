"""A race that is run unaided gets no advice by way of a copy."""

from pacenote.core.errors import BadInput
from pacenote.core.match import Match
from pacenote.hosting.table import Table
from pacenote.store.copies import Copies


class AdviceGuard:
    def __init__(self, copies: Copies) -> None:
        self._copies = copies

    def _source(self, table: Table) -> str | None:
        """Find the unaided race, still going on, of which this is a copy at any remove."""
        if table.origin not in ("practice", "uploaded"):
            return None
        commitment = table.match.dice.commitment
        source = self._copies.source(commitment)
        if source is None and table.read_only and not table.match.finished:
            return self._copies.original(commitment)
        return source

    def allows(self, table: Table) -> bool:
        return table.reviewable and not self._source(table)

    def check_review(self, table: Table) -> None:
        if table.under_embargo:
            raise BadInput("this race is reviewed once its round has closed", "Come back then")
        if not table.reviewable:
            raise BadInput("this race is reviewed once it is over", "Finish it first")
        if self._source(table):
            problem = "this is a copy of a race that is still going on here without hints"
            raise BadInput(f"{problem}, and is reviewed once it is over", "Finish that race first")

    def note_copy(self, table: Table, copy: Match) -> None:
        """Call it before the copy, which has its own dice by now, is stored."""
        if source := self._source(table) or (None if table.reviewable else table.id):
            self._copies.note(copy.dice.commitment, source)
