"""Everything that there is to know about a competition at one moment."""

from msgspec import Struct

from pacenote.games.bobsleigh.orders import Orders, Sheet

Line = tuple[int, ...]
"""A corner's best line, or in a combination its two."""


class Taken(Struct, frozen=True):
    """The arithmetic of one corner."""

    covered: tuple[int, ...]
    distance: int
    """From the best line, before `carried` is added."""
    carried: int
    adjustment: int
    carry: int
    crash: bool
    time: int
    learned: tuple[int, ...]
    """Numbers that this fixes for later runs."""


class Descent(Struct, frozen=True):
    """One bob's run. `corners` stops at a crash."""

    orders: Orders
    nmr: bool
    push: int
    corners: tuple[Taken, ...] = ()
    time: int | None = None
    """None until the run is over, and after a crash that puts the bob out."""

    @property
    def crashed(self) -> bool:
        return bool(self.corners) and self.corners[-1].crash

    @property
    def split(self) -> int:
        """The time so far in this run."""
        return self.push + sum(corner.time for corner in self.corners)


class Bob(Struct, frozen=True):
    number: int
    fixed: tuple[tuple[int, ...], ...]
    """For each corner."""
    cut: int = 0
    """Hundredths off the push for good."""
    descents: tuple[Descent, ...] = ()
    sent: tuple[Orders | None, ...] = ()
    """What was sent for each run. An amendment replays these."""
    out: bool = False

    @property
    def completed(self) -> int:
        return sum(descent.time is not None for descent in self.descents)

    @property
    def total(self) -> int:
        return sum(descent.time or 0 for descent in self.descents)

    def descent_in(self, run: int) -> Descent | None:
        """Return its descent in a run, counted from 1, if it started that run."""
        return self.descents[run - 1] if 0 < run <= len(self.descents) else None


class Team(Struct, frozen=True):
    """One player's bobs. A second and a third appear when the first run begins."""

    bobs: tuple[Bob, ...]
    resigned: bool = False

    @property
    def racing(self) -> tuple[Bob, ...]:
        return () if self.resigned else tuple(bob for bob in self.bobs if not bob.out)


class Ordering(Struct, frozen=True):
    waiting: tuple[int, ...]


class Sliding(Struct, frozen=True):
    corner: int
    """The one whose best line is rolled next, from 0."""


class Over(Struct, frozen=True):
    pass


class Public(Struct, frozen=True):
    """What everybody may know."""

    phase: Ordering | Sliding | Over
    teams: tuple[Team, ...]
    run: int = 0
    """The number of runs that are over."""
    lines: tuple[tuple[Line, ...], ...] = ()
    """The best lines of each run that has begun."""
    postal: bool = False
    deadline: str = ""
    amended: tuple[tuple[int, int, int], ...] = ()
    """The run (from 1), seat and bob number of each correction."""


class State(Public, frozen=True):
    sealed: tuple[Sheet | None, ...] = ()
    """By seat, for the coming run."""
    committed: tuple[int, ...] = ()
    """By post, the runs (from 1) that the program rolled, whose lines no ruling may alter."""
    amended_lines: tuple[int, ...] = ()
    """The runs whose best lines have been corrected."""


class View(Public, frozen=True):
    seat: int | None = None
    mine: Sheet | None = None
    sent: tuple[bool, ...] = ()

    @property
    def team(self) -> Team:
        """Return the seat's own team. A spectator's view has none."""
        assert self.seat is not None
        return self.teams[self.seat]

    @property
    def asked(self) -> bool:
        return isinstance(self.phase, Ordering) and self.seat in self.phase.waiting

    @property
    def posted(self) -> Sheet | None:
        """Return the orders that a new sheet would add to. At a table it replaces them."""
        return self.mine if self.postal else None
