"""A table's log, and which of its entries change the question that is before each seat."""

from pacenote.core.match import Match, Step, same_round
from pacenote.core.protocol import Decide, Decision, Hint, Pending, Resignation
from pacenote.store.store import Entry


class Logbook:
    """A version is a length of the log."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.taken_back_at = 0
        """The version that the latest take-back made."""
        self.moved_on_at = 0
        """The version since which people have only been deciding side by side."""
        self.answered: set[int] = set()
        """The seats that have decided since then."""
        self._acted_at: dict[int, int] = {}
        self._steps = [0]

    def add_step(self, text: str, step: Step, after: Pending) -> None:
        self.entries.append(text)
        self._steps.append(self._steps[-1] + 1)
        if not _side_by_side(step, after):
            self._move_on()
        elif isinstance(step.given, Decision | Resignation):
            self._acted_at[step.given.seat] = len(self.entries)
            self.answered.add(step.given.seat)

    def add_take_back(self, steps: int, undone: list[Step], still_sealed: bool) -> None:
        """Orders that are withdrawn unseen change nothing for the other seats."""
        self.entries.append(steps)
        self._steps.append(steps)
        self.taken_back_at = len(self.entries)
        if not still_sealed:
            self._move_on()
        for step in undone:
            if isinstance(step.given, Decision | Resignation):
                self._acted_at[step.given.seat] = len(self.entries)
                self.answered.discard(step.given.seat)

    def _move_on(self) -> None:
        self.moved_on_at = len(self.entries)
        self.answered.clear()

    def asked_at(self, seat: int) -> int:
        """The earliest version that showed a seat the question that is before it now."""
        return max(self.moved_on_at, self._acted_at.get(seat, 0))

    def repeats(self, seen: int, seat: int, text: str) -> bool:
        """Whether this step is what the seat first did after `seen`, and it still stands."""
        if seen < self.taken_back_at:
            return False
        own = (each for each in self.entries[seen:] if str(each).startswith(f"seat {seat + 1}:"))
        return next(own, None) == text

    def known_at(self, version: int, match: Match) -> int:
        """How many of the steps that were open at a version are still as they were."""
        known = min(self._steps[version:], default=0)
        while known and _sealed(match.steps[known - 1].pending):
            known -= 1
        return known


def _sealed(pending: Pending) -> bool:
    return isinstance(pending, Decide) and pending.sealed


def _side_by_side(step: Step, after: Pending) -> bool:
    """Whether a step leaves everybody else who is waited for with the same question."""
    before = step.pending
    if not (isinstance(before, Decide) and isinstance(after, Decide)):
        return False
    if isinstance(step.given, Hint):
        return True
    if before.sealed and after.sealed:
        return same_round(before, step.given, after)
    return isinstance(step.given, Decision) and set(after.seats) < set(before.seats)
