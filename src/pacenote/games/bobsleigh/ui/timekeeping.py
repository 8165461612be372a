"""This puts the bobs in order at any moment, in the middle of a run too."""

from dataclasses import dataclass

from pacenote.games.bobsleigh.events import Entrant
from pacenote.games.bobsleigh.rules.standings import placings, shared_places
from pacenote.games.bobsleigh.state import Bob, Descent, Public, Sliding


@dataclass(frozen=True)
class Timed:
    place: int | None
    """It is None if every bob is out."""
    seat: int
    bob: Bob
    out: str
    """It is empty, "crashed" or "resigned"."""
    clock: int
    """It counts all its runs so far."""
    gap: int
    """It is measured to the leader."""
    descent: Descent | None
    """It is in the run under way, or else the last one."""

    @property
    def entrant(self) -> Entrant:
        return self.seat, self.bob.number


def _clock(state: Public, bob: Bob) -> int:
    descent = bob.descent_in(state.run + 1)
    if descent is None or not isinstance(state.phase, Sliding):
        return bob.total
    if descent.time is None:
        return bob.total + descent.split
    # After a crash that costs a penalty the whole run is timed at once, at the crash's pace.
    return bob.total - descent.corners[-1].time * (len(bob.fixed) - state.phase.corner)


def running_order(state: Public) -> list[Timed]:
    rows = [(row, _clock(state, row.bob)) for row in placings(state)]
    ranks = [(bool(row.out), row.place if row.out else 0, 0 if row.out else t) for row, t in rows]
    order = sorted(range(len(rows)), key=ranks.__getitem__)
    places = shared_places([ranks[index] for index in order])
    timed: list[Timed] = []
    for place, index in zip(places, order, strict=True):
        row, clock = rows[index]
        gap = clock - timed[0].clock if timed else 0
        descent = row.bob.descent_in(len(state.lines))
        shown = None if rows[order[0]][0].out else place
        timed.append(Timed(shown, row.seat, row.bob, row.out, clock, gap, descent))
    return timed


def leading(order: list[Timed], most: int, seat: int | None = None) -> list[Timed]:
    """Return the first few, and this seat's bobs wherever they are."""
    return [row for rank, row in enumerate(order) if rank < most or row.seat == seat]
