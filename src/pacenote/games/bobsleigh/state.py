from msgspec import Struct

from pacenote.games.bobsleigh.orders import Orders, Sheet

Line = tuple[int, ...]
"""This is a corner's best line, or in a combination its two."""


class Taken(Struct, frozen=True):
    covered: tuple[int, ...]
    distance: int
    """It is from the best line, before `carried` is added."""
    carried: int
    adjustment: int
    carry: int
    crash: bool
    time: int
    learned: tuple[int, ...]
    """These numbers are now fixed for later runs."""


class Descent(Struct, frozen=True):
    """This is one bob's run, whose `corners` stop at a crash."""

    orders: Orders
    nmr: bool
    push: int
    corners: tuple[Taken, ...] = ()
    time: int | None = None
    """It is None until the run is over, and after a crash that puts the bob out."""

    @property
    def crashed(self) -> bool:
        return bool(self.corners) and self.corners[-1].crash

    @property
    def split(self) -> int:
        """Return the time so far in this run."""
        return self.push + sum(corner.time for corner in self.corners)


class Bob(Struct, frozen=True):
    number: int
    fixed: tuple[tuple[int, ...], ...]
    """Each corner has its own."""
    cut: int = 0
    """These are hundredths off the push for good."""
    descents: tuple[Descent, ...] = ()
    sent: tuple[Orders | None, ...] = ()
    """This is what was sent for each run. An amendment replays these."""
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
    """This is one player's bobs. A second and a third appear when the first run begins."""

    bobs: tuple[Bob, ...]
    resigned: bool = False

    @property
    def racing(self) -> tuple[Bob, ...]:
        return () if self.resigned else tuple(bob for bob in self.bobs if not bob.out)


class Ordering(Struct, frozen=True):
    waiting: tuple[int, ...]


class Sliding(Struct, frozen=True):
    corner: int
    """Its best line is rolled next. It counts from 0."""


class Over(Struct, frozen=True):
    pass


class Public(Struct, frozen=True):
    """This is what everybody may know."""

    phase: Ordering | Sliding | Over
    teams: tuple[Team, ...]
    run: int = 0
    """This is the number of runs that are over."""
    lines: tuple[tuple[Line, ...], ...] = ()
    """These are the best lines of each run that has begun."""
    postal: bool = False
    deadline: str = ""
    amended: tuple[tuple[int, int, int], ...] = ()
    """Each correction has a run (from 1), a seat and a bob's number."""


class State(Public, frozen=True):
    sealed: tuple[Sheet | None, ...] = ()
    """Each seat may have one, for the coming run."""
    committed: tuple[int, ...] = ()
    """By post, the program rolled these runs (from 1), so no ruling may alter their lines."""
    amended_lines: tuple[int, ...] = ()
    """These are the runs whose best lines have been corrected."""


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
