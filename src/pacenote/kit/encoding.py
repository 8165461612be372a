"""A game as numbers, for agents that learn: its views as vectors, and its moves as actions."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from math import prod
from struct import pack
from typing import Any, Generic

from msgspec import Struct

from pacenote.core.protocol import Input, Move, View


class Feature(Struct, frozen=True):
    """A named run of an observation's numbers."""

    name: str
    high: float = 1
    low: float = 0
    shape: tuple[int, ...] = (1,)

    @property
    def size(self) -> int:
        return prod(self.shape)


class Draft(Struct, frozen=True):
    """A move that takes several actions, as far as it has got. Only its own seat sees it."""


class Limits(Struct, frozen=True):
    """What OpenSpiel must be told before a race."""

    steps: int
    """Decisions and single dice."""
    seconds: int = 0


class Encoding(ABC, Generic[View, Move]):
    """Built from the rules of one race. Like a bot, it works from a seat's view alone.

    A `draft` is None until the seat's first action toward a move.
    """

    actions: Sequence[str]
    """Their names. An action is an index into these."""
    features: Sequence[Feature]
    timed = False
    face_up = False
    """It has no secrets and no drafts, so OpenSpiel can take it. It then gives its `limits`."""
    limits: Limits | None = None

    @abstractmethod
    def __init__(self, rules: Any) -> None: ...

    @abstractmethod
    def observe(self, view: View, draft: Any) -> bytes:
        """The features as `floats`, for any seat at any time."""

    @abstractmethod
    def legal(self, view: View, draft: Any) -> tuple[int, ...]:
        """For a seat that is waited for: in rising order, and never one that leads nowhere."""

    @abstractmethod
    def take(self, view: View, draft: Any, action: int) -> Move | Draft:
        """What a legal action comes to."""

    @abstractmethod
    def spell(self, view: View, move: Move) -> list[int]:
        """The actions that make a legal move, or the nearest that they can."""

    def clock(self, view: View) -> float:
        """In a timed game, the seat's seconds so far."""
        return 0

    def sprint(
        self, state: Any, move: Move | None, random: Callable[[], float], log: list[Input]
    ) -> Any:
        """A quicker way than `Rules.apply` to the state after a legal move, or None if it has none.

        It may roll on, by `random`, and then adds each outcome to `log`. With no `move`, the state
        is the opening one.
        """
        return None


def floats(values: Sequence[float]) -> bytes:
    """As an array of float32 holds them. Joining these is far quicker than filling an array."""
    return pack(f"{len(values)}f", *values)


def one_hot(index: int | None, size: int) -> list[float]:
    return [float(each == index) for each in range(size)]


def fitted(features: Sequence[Feature], found: dict[str, Any]) -> bytes:
    """Numbers, or flat lists of them, by name. Each is held to its range; what is missing is 0."""
    values: list[float] = []
    for feature in features:
        given = found.pop(feature.name, ())
        numbers = list(given) if isinstance(given, Iterable) else [given]
        assert len(numbers) <= feature.size, feature.name
        values += [min(max(number, feature.low), feature.high) for number in numbers]
        values += [0] * (feature.size - len(numbers))
    assert not found, found
    return floats(values)
