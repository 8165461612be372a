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
from pacenote.core.language import tr

State = TypeVar("State")
View = TypeVar("View")
Move = TypeVar("Move")


class Event(Struct, frozen=True, gc=False):
    """An event says what happened. Each game has its own kinds, which its narration words."""


class Decide(Struct, frozen=True):
    """The rules wait for any of these seats.

    Sealed decisions, and their events, are hidden from other seats until the rules move on.
    """

    seats: tuple[int, ...]
    sealed: bool = False


class Standing(Struct, frozen=True):
    """This is how one seat ended the race."""

    seat: int
    place: int
    """It counts from 1. Seats that tie share a place."""
    finished: bool
    seconds: float | None = None
    """It is a finisher's time, in a timed game."""
    scored_seconds: float | None = None
    """Averages use this time, which includes the game's penalty for not finishing."""
    reason: str = ""
    """It says why the seat is out, and is empty for one that finished or was still running."""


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
    """A seat makes one of its game's own moves."""

    seat: int
    move: Any
    stand_in: StandIn | None = None
    """The rules pay this no heed."""


class Outcome(Struct, frozen=True, gc=False):
    """The dice that were due show these faces, in their order."""

    faces: tuple[str, ...]
    typed: bool = False
    """It says that real dice were rolled, and their faces typed in."""


class Measurement(Struct, frozen=True):
    """This answers a `Measure`, in the game's own terms."""

    fact: Any


class Resignation(Struct, frozen=True):
    """A seat that is still running gives up the race."""

    seat: int


class Ruling(Struct, frozen=True):
    """This is a referee's word, which may come at any time."""

    ruling: Any


class Renaming(Struct, frozen=True):
    """Any game takes this `Ruling`, since its rules never hear of it."""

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
    """This is what a plan comes to. Each game adds where it ends and what it costs."""

    risk: Fraction
    """It is the exact chance that the plan goes wrong."""


class Progress(Struct, frozen=True):
    """The pieces stand so, on a track that starts at space 0 and finishes at `length`."""

    length: int
    spaces: Sequence[int]
    """It gives each seat's space, in the seats' order."""
    notes: Sequence[str] = ()
    """These are a few words on each seat, such as the fuel that it has left."""
    marks: Mapping[int, str] = {}
    """It has a word for each space that is special. They do not change during a race."""
    caption: str = ""
    """It is a line on the race as a whole, such as what is at stake in this turn."""


class Rules(ABC, Generic[State, View, Move]):
    """These are one game's rules, bound to a course, its options and a number of seats.

    States and views are immutable and hashable. Seats count from 0.
    """

    takes_resignations = True
    """It says whether a seat that is running may resign."""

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
        """Return one line that `read_ruling` turns back, in a game that has a referee."""
        raise no_referee()

    def read_ruling(self, text: str) -> Any:
        """Return the ruling that a line names, or raise `IllegalMove`."""
        raise no_referee()

    def measure(self, state: State) -> Any:
        """Return the fact that is waited for. It is recorded, so a replay measures nothing."""
        raise nothing_to_measure()

    def measures_alike(self, state: State, fact: Any) -> bool:
        """Return whether a recorded fact is what `measure` finds, within the game's tolerance."""
        return bool(fact == self.measure(state))

    def write_fact(self, fact: Any) -> str:
        """Return one line that `read_fact` turns back, in a game that measures."""
        raise nothing_to_measure()

    def read_fact(self, what: str, text: str) -> Any:
        """Return the fact that a line gives for the `Measure` `what`, or raise `IllegalMove`."""
        raise nothing_to_measure()


AnyRules = Rules[Any, Any, Any]


def fields_of(value: object) -> dict[str, Any]:
    """Return a struct's fields by name. Anything else has none."""
    return asdict(value) if isinstance(value, Struct) else {}


def no_referee() -> IllegalMove:
    return IllegalMove(
        tr("this game has no referee's rulings or late entries"), tr("Leave that step out")
    )


def nothing_to_measure() -> IllegalMove:
    return IllegalMove(tr("nothing on the table is to be measured now"), tr("Leave that step out"))


class Bot(Protocol):
    """A bot is built with one race's rules. It sees a seat's view, never the state or dice."""

    def choose(self, view: Any, chance: Random) -> Any:
        """Return a legal move for the view's seat, using no randomness but `chance`."""


class RandomBot:
    def __init__(self, rules: AnyRules) -> None:
        self.rules = rules

    def choose(self, view: Any, chance: Random) -> Any:
        return chance.choice(self.rules.choices(view))
