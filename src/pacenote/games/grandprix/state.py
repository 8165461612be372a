"""A state is a race between two inputs. Its phase says what the rulebook waits for."""

from typing import Literal

from msgspec import Struct

from pacenote.games.grandprix.effects import Speed

Reason = Literal["hazard", "passing", "passed"]


class Turn(Struct, frozen=True, gc=False):
    driver: int
    speed: Speed
    sticker: int
    """This is where the die put the Sticker, which may be beyond the line."""
    free: int = 0
    """These are spaces that sixes have moved it since."""
    stopped: bool = False


class Check(Struct, frozen=True, gc=False):
    seat: int
    reason: Reason
    modifier: int = 0
    waiting: tuple[int, ...] = ()
    """These are the cars being passed whose checks follow this one, front to back."""


class DiceOff(Struct, frozen=True, gc=False):
    totals: tuple[tuple[int, ...], ...]
    """This is what each seat has rolled so far."""
    due: tuple[int, ...]
    """These are the seats that must roll before the totals are compared again."""


class Rolling(Struct, frozen=True, gc=False):
    driver: int


class Choosing(Struct, frozen=True, gc=False):
    driver: int
    high: int
    low: int

    def spaces(self, speed: Speed) -> int:
        return self.high if speed == "high" else self.low


class Checking(Struct, frozen=True, gc=False):
    turn: Turn
    check: Check


class Failing(Struct, frozen=True, gc=False):
    """The check has failed, and one die will say what that costs."""

    turn: Turn
    check: Check


class Over(Struct, frozen=True, gc=False):
    winner: int | None


Phase = DiceOff | Rolling | Choosing | Checking | Failing | Over


class Exit(Struct, frozen=True, gc=False):
    seat: int
    reason: Literal["crashed", "resigned", "out"]
    """A position's code says only that a car is `out`."""


class State(Struct, frozen=True, gc=False):
    spaces: tuple[int, ...]
    """Each seat has one. A car that is out keeps the space where it left the track."""
    control: tuple[int, ...]
    order: tuple[int, ...]
    """These are the running cars: the furthest along first, and within a space by position."""
    out: tuple[Exit, ...]
    """The earliest comes first."""
    to_move: tuple[int, ...]
    """These are the seats whose turn in this round has not begun."""
    round: int
    phase: Phase

    @property
    def driver(self) -> int | None:
        match self.phase:
            case Rolling(driver=driver) | Choosing(driver=driver):
                return driver
            case Checking(turn=turn) | Failing(turn=turn):
                return turn.driver
        return None

    def queue(self, space: int) -> tuple[int, ...]:
        return tuple(seat for seat in self.order if self.spaces[seat] == space)


class View(Struct, frozen=True, gc=False):
    """Nothing in this game is secret, so every seat sees the whole race."""

    seat: int | None
    race: State
