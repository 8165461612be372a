"""What every game's rules offer. The server, the bots, the solvers and replay use only this."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any, Generic, Literal, Protocol, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from pacenote.core.chance import Roll
from pacenote.core.errors import IllegalMove

State = TypeVar("State")
View = TypeVar("View")
Move = TypeVar("Move")


class Event(Struct, frozen=True, gc=False):
    """Something that happened. Each game has its own kinds, which its narration words."""


class Decide(Struct, frozen=True):
    """The rules wait for any of these seats.

    Sealed decisions, and their events, are hidden from other seats until the rules move on.
    """

    seats: tuple[int, ...]
    sealed: bool = False


class Standing(Struct, frozen=True):
    seat: int
    place: int
    """From 1. Seats that tie share a place."""
    finished: bool
    seconds: float | None = None
    """A finisher's time, in a timed game."""
    scored_seconds: float | None = None
    """The time that averages use: it includes the game's penalty for not finishing."""
    reason: str = ""
    """Why the seat is out. Empty for a finisher, or one still running when the race ended."""


class Result(Struct, frozen=True):
    """The race is over. The winner comes first."""

    standings: tuple[Standing, ...]


class Measure(Struct, frozen=True):
    """The rules wait for a fact about the table, such as what a move runs into.

    `Rules.measure` finds it, or else a referee with real models gives it `by_hand`.
    """

    what: str
    by_hand: bool = False


Pending = Decide | Roll | Measure | Result


Why = Literal["handed", "deadline", "unready", "slow", "failed"]


class StandIn(Struct, frozen=True):
    """Somebody else decided for a seat.

    A person's seat was `handed` to a bot, or their `deadline` passed. A bot's coach was `unready`,
    or the bot was too `slow`, or it `failed` to give a legal move.
    """

    why: Why
    bot: str | None = None


class Decision(Struct, frozen=True, gc=False):
    seat: int
    move: Any
    stand_in: StandIn | None = None
    """The rules pay this no heed."""


class Outcome(Struct, frozen=True, gc=False):
    faces: tuple[str, ...]
    typed: bool = False
    """Rolled with real dice, and typed in."""


class Measurement(Struct, frozen=True):
    fact: Any


class Resignation(Struct, frozen=True):
    seat: int


class Ruling(Struct, frozen=True):
    """A referee's word, which may come at any time."""

    ruling: Any


class Renaming(Struct, frozen=True):
    """A `Ruling` that any game takes, since its rules never hear of it."""

    seat: int
    name: str
    was: str = ""
    """The match fills this in."""


class Entry(Struct, frozen=True):
    """A person joins after set-up, and takes the next seat."""

    name: str


Input = Decision | Outcome | Measurement | Resignation | Ruling | Entry


class Hint(Struct, frozen=True):
    """A seat has asked the coach. It is a step of the record, but the rules never hear of it."""

    seat: int


class Preview(Struct, frozen=True):
    """What a plan comes to. Each game adds where it ends and what it costs."""

    risk: Fraction
    """The exact chance that the plan goes wrong."""


class Progress(Struct, frozen=True):
    """Where the pieces stand, on a track that starts at space 0 and finishes at `length`."""

    length: int
    spaces: Sequence[int]
    """Each seat's space, in the seats' order."""
    notes: Sequence[str] = ()
    """A few words on each seat, such as the fuel that it has left."""
    marks: Mapping[int, str] = {}
    """A word for each space that is special. They do not change during a race."""
    caption: str = ""
    """A line on the race as a whole, such as what is at stake in this turn."""


class Rules(ABC, Generic[State, View, Move]):
    """One game's rules, bound to a course, its options and a number of seats.

    States and views are immutable and hashable. Seats count from 0.
    """

    takes_resignations = True
    """Whether a seat that is running may resign."""

    @abstractmethod
    def opening(self) -> State:
        """Return the state in which a race starts."""

    @abstractmethod
    def pending(self, state: State) -> Pending:
        """Return what the rules wait for, or the result if the race is over."""

    @abstractmethod
    def apply(self, state: State, given: Input) -> tuple[State, Sequence[Event]]:
        """Return the next state and what happened, or raise `IllegalMove` saying why not."""

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """Return what one seat may know, or with None a spectator, built from an allow-list."""

    @abstractmethod
    def choices(self, view: View) -> Sequence[Move]:
        """Return the legal moves of the view's seat, or a few if there are too many to list."""

    @abstractmethod
    def preview(self, view: View, plan: Sequence[Move]) -> Preview:
        """Return where a partial plan ends, its cost and its odds, or raise `IllegalMove`."""

    @abstractmethod
    def running(self, state: State) -> tuple[int, ...]:
        """Return the seats that are still in the race."""

    @abstractmethod
    def write_move(self, move: Move) -> str:
        """Return one line that a player can read, and that `read_move` turns back."""

    @abstractmethod
    def read_move(self, text: str) -> Move:
        """Return the move that a line names, or raise `IllegalMove`."""

    def imagine(self, view: View, chance: Random) -> State:
        """Return a state that the view's seat could be in, for a bot or a coach to look ahead from.

        Rivals' sealed orders are left out, as if yet to be given, and any other secret is guessed
        with `chance`. By default the view is the state, holds it, or has its open fields by name.
        """
        opening: Any = self.opening()
        shown = fields_of(view)
        whole = [each for each in (view, *shown.values()) if type(each) is type(opening)]
        if whole or not isinstance(opening, Struct):
            return cast(State, whole[0] if whole else opening)
        shared = opening.__struct_fields__ & shown.keys()
        return cast(State, replace(opening, **{name: shown[name] for name in shared}))

    def progress(self, view: View) -> Progress | None:
        """Return where the pieces stand. With None, a plain table lists the view's fields."""
        return None

    def explain(self, view: View, move: Move) -> str:
        """Return a few words on what a legal move does, which a plain table shows beside it."""
        return ""

    def write_ruling(self, ruling: Any) -> str:
        raise no_referee()

    def read_ruling(self, text: str) -> Any:
        raise no_referee()

    def measure(self, state: State) -> Any:
        """The fact that is waited for. It is recorded, so that a replay measures nothing."""
        raise nothing_to_measure()

    def measures_alike(self, state: State, fact: Any) -> bool:
        """Whether a recorded fact is what `measure` finds now, within the game's tolerance."""
        return bool(fact == self.measure(state))

    def write_fact(self, fact: Any) -> str:
        raise nothing_to_measure()

    def read_fact(self, what: str, text: str) -> Any:
        raise nothing_to_measure()


AnyRules = Rules[Any, Any, Any]


def fields_of(value: object) -> dict[str, Any]:
    """Return a struct's fields by name. Anything else has none."""
    return asdict(value) if isinstance(value, Struct) else {}


def no_referee() -> IllegalMove:
    return IllegalMove("this game has no referee's rulings or late entries", "Leave that step out")


def nothing_to_measure() -> IllegalMove:
    return IllegalMove("nothing on the table is to be measured now", "Leave that step out")


class Bot(Protocol):
    """Built with the rules of one race. It sees its seat's view, never the state or the dice."""

    def choose(self, view: Any, chance: Random) -> Any: ...


class RandomBot:
    def __init__(self, rules: AnyRules) -> None:
        self.rules = rules

    def choose(self, view: Any, chance: Random) -> Any:
        return chance.choice(self.rules.choices(view))
