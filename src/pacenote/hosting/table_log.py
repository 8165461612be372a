"""A table's log, and which of its entries change the question that is before each seat."""

from collections import deque
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pacenote.core.history import is_sealed, same_round
from pacenote.core.match import Match, Step
from pacenote.core.protocol import Decide, Decision, Hint, Input, Pending, Resignation
from pacenote.core.steps import read_step
from pacenote.store.log import LogEntry, LoggedStep, TakeBack


def logged(match: Match, step: Step) -> LoggedStep:
    stand_in = step.given.stand_in if isinstance(step.given, Decision) else None
    return LoggedStep(match.text(step), stand_in)


def play_entry(match: Match, entry: LoggedStep) -> Step:
    given = read_step(match.rules, match.pending, entry.text)
    if entry.stand_in and isinstance(given, Decision):
        given = replace(given, stand_in=entry.stand_in)
    return match.play(given)


class TableLog:
    """A version is a length of the log."""

    def __init__(self) -> None:
        self.entries: list[LogEntry] = []
        self.taken_back_at = 0
        """This is the version that the latest take-back made."""
        self.moved_on_at = 0
        """This is the version since which people have only been deciding side by side."""
        self.answered: set[int] = set()
        """These are the seats that have decided since then."""
        self._acted_at: dict[int, int] = {}
        self._steps = [0]
        self._undone_at: dict[int | None, int] = {}
        """It has the version of each seat's last withdrawal, and by None of any other take-back."""
        self._to_put_back: deque[Input | Hint] = deque()
        self._moves: dict[int, Decision | Resignation] = {}
        """They are kept by entry, less what only restores what a withdrawal lifted."""

    def add_step(self, entry: LoggedStep, step: Step, after: Pending) -> None:
        again = bool(self._to_put_back) and self._to_put_back.popleft() == step.given
        if not again:
            self._to_put_back.clear()
            if isinstance(step.given, Decision | Resignation):
                self._moves[len(self.entries)] = step.given
        self.entries.append(entry)
        self._steps.append(self._steps[-1] + 1)
        if not _side_by_side(step, after):
            self._move_on()
        elif isinstance(step.given, Decision | Resignation):
            self.answered.add(step.given.seat)
            if not again:
                self._acted_at[step.given.seat] = len(self.entries)

    def add_take_back(self, steps: int, undone: Sequence[Step], still_sealed: bool) -> None:
        """Orders that are withdrawn unseen change nothing for the other seats."""
        self.entries.append(TakeBack(steps))
        self._steps.append(steps)
        self.taken_back_at = len(self.entries)
        if still_sealed and undone and isinstance(first := undone[0].given, Decision):
            self._acted_at[first.seat] = self._undone_at[first.seat] = len(self.entries)
            self._to_put_back = deque(left_by(first.seat, undone))
            self.answered -= {s.given.seat for s in undone if isinstance(s.given, Decision)}
        else:
            self._undone_at[None] = len(self.entries)
            self._move_on()

    def _move_on(self) -> None:
        self.moved_on_at = len(self.entries)
        self.answered.clear()

    def asked_at(self, seat: int) -> int:
        """Return the earliest version that showed a seat the question that is before it now."""
        return max(self.moved_on_at, self._acted_at.get(seat, 0))

    def repeats(self, seen: int, move: Decision | Resignation) -> bool:
        """Return whether this is what its seat first did after `seen`, and it still stands."""
        if seen < max(self._undone_at.get(None, 0), self._undone_at.get(move.seat, 0)):
            return False
        return self._first_move(move.seat, range(seen, len(self.entries))) == move

    def withdrawn(self, seat: int) -> Decision | None:
        """Return the orders that a seat took back, if that is the last that it did this round."""
        done = range(self.moved_on_at, self.asked_at(seat))
        if not (done and isinstance(self.entries[done[-1]], TakeBack)):
            return None
        last = self._first_move(seat, reversed(done))
        return last if isinstance(last, Decision) else None

    def _first_move(self, seat: int, entries: Iterable[int]) -> Decision | Resignation | None:
        moves = map(self._moves.get, entries)
        return next((move for move in moves if move and move.seat == seat), None)

    def known_at(self, version: int, match: Match) -> int:
        """Return how many of the steps that were open at a version are still as they were."""
        known = min(self._steps[version:], default=0)
        while known and is_sealed(match.steps[known - 1].pending):
            known -= 1
        return known


def left_by(seat: int, steps: Sequence[Step]) -> list[Input | Hint]:
    """Return what is played again once a seat has withdrawn its orders from among these."""
    given = (step.given for step in steps)
    return [each for each in given if not (isinstance(each, Decision) and each.seat == seat)]


def _side_by_side(step: Step, after: Pending) -> bool:
    """Say whether a step leaves everybody else who is waited for with the same question."""
    before = step.pending
    if not (isinstance(before, Decide) and isinstance(after, Decide)):
        return False
    if isinstance(step.given, Hint):
        return True
    if before.sealed and after.sealed:
        return same_round(before, step.given, after)
    return isinstance(step.given, Decision) and set(after.seats) < set(before.seats)
