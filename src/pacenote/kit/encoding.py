"""A game as numbers, for agents that learn: its views as vectors, and its moves as actions."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from math import prod
from numbers import Real
from struct import pack
from typing import Any, Generic

from msgspec import Struct

from pacenote.core.errors import BadInput
from pacenote.core.protocol import AnyRules, Move, View, fields_of
from pacenote.kit.solving.rollouts import is_timed, random_races

MOST_FEATURES = 10_000
_LARGEST = 2**24
"""A float32 holds every whole number up to this."""


class Feature(Struct, frozen=True):
    """This is a named run of an observation's numbers."""

    name: str
    high: float = 1
    low: float = 0
    shape: tuple[int, ...] = (1,)

    @property
    def size(self) -> int:
        return prod(self.shape)


class PartialMove(Struct, frozen=True):
    """This is a move of several actions, as far as it has got. Only its own seat sees it."""


class Limits(Struct, frozen=True):
    """OpenSpiel must be told these before a race."""

    steps: int
    """It counts decisions and single dice."""
    seconds: int = 0


class Encoding(ABC, Generic[View, Move]):
    """It is built from the rules of one race. Like a bot, it works from a seat's view alone.

    `begun` is a `PartialMove`, or None until the seat's first action toward a move.
    """

    actions: Sequence[str]
    """These are the actions' names. An action is an index into them."""
    features: Sequence[Feature]
    timed = False
    face_up = False
    """It has no secrets and no partial moves, so OpenSpiel can take it, given `limits`."""
    limits: Limits | None = None

    @abstractmethod
    def __init__(self, rules: Any) -> None:
        """Set `actions` and `features`, which stay the same in every race by these rules."""

    @abstractmethod
    def observe(self, view: View, begun: Any) -> bytes:
        """Return the features as `floats`, for any seat at any time."""

    @abstractmethod
    def legal(self, view: View, begun: Any) -> tuple[int, ...]:
        """Return the actions of a seat that is asked, in rising order. None leads nowhere."""

    @abstractmethod
    def take(self, view: View, begun: Any, action: int) -> Move | PartialMove:
        """Return what a legal action comes to."""

    @abstractmethod
    def spell(self, view: View, move: Move) -> list[int]:
        """Return the actions that make a legal move, or the nearest that they can."""

    def clock(self, view: View) -> float:
        """Return the seat's seconds so far, in a timed game. With 0, all are paid at the end."""
        return 0


class MoveEncoding(Encoding[View, Move]):
    """Each of a game's moves is one action, so a subclass gives only its features."""

    def __init__(self, rules: AnyRules, moves: Sequence[Move]) -> None:
        self._choices, self._moves = rules.choices, moves
        self._numbers = {move: action for action, move in enumerate(moves)}
        self.actions = tuple(map(rules.write_move, moves))

    def legal(self, view: View, begun: None) -> tuple[int, ...]:
        return tuple(sorted(map(self._numbers.__getitem__, self._choices(view))))

    def take(self, view: View, begun: None, action: int) -> Move:
        return self._moves[action]

    def spell(self, view: View, move: Move) -> list[int]:
        return [self._numbers[move]]


class PlainEncoding(MoveEncoding[Any, Any]):
    """It suits any game that lists its `moves`. Its features are what random races' views hold."""

    def __init__(self, rules: AnyRules) -> None:
        if not (moves := getattr(rules, "moves", None)):
            cure = "List them all in the rules' `moves`, or give the game an encoding of its own"
            raise BadInput("this game's moves cannot be numbered for an environment", cure)
        super().__init__(rules, moves)
        races = list(random_races(rules, most=200, steps=10_000))
        self.timed = is_timed(races[0][-1][1])
        seats = range(len(getattr(races[0][-1][1], "standings", ())))
        views = {rules.view(state, seat) for race in races for state, _ in race for seat in seats}
        self._names = sorted({name for view in views for name, _ in _numbers(view, "view")})
        if len(self._names) > MOST_FEATURES:
            problem = f"this game's views need more than {MOST_FEATURES:,} features"
            raise BadInput(problem, "Give it an encoding of its own")
        self.features = [Feature(name, _LARGEST, -_LARGEST) for name in self._names]

    def observe(self, view: Any, begun: None) -> bytes:
        found = dict(_numbers(view, "view"))
        return floats([min(max(found.get(name, 0), -_LARGEST), _LARGEST) for name in self._names])


def _numbers(value: object, name: str) -> Iterator[tuple[str, float]]:
    """Yield each number in a view, by its path. Anything else is a flag, such as `wind=calm`."""
    if isinstance(value, Real):
        yield name, float(value)
    elif isinstance(value, tuple):
        yield f"{name}.length", len(value)
        for index, item in enumerate(value):
            yield from _numbers(item, f"{name}.{index}")
    elif isinstance(value, frozenset):
        yield from ((f"{name} has {item}", 1) for item in value)
    elif fields := fields_of(value):
        yield f"{name}={type(value).__name__}", 1
        for field, item in fields.items():
            yield from _numbers(item, f"{name}.{field}")
    else:
        yield f"{name}={value}", 1


def floats(values: Sequence[float]) -> bytes:
    """Pack numbers as float32. Joining these is far quicker than filling an array."""
    return pack(f"{len(values)}f", *values)


def one_hot(index: int | None, size: int) -> list[float]:
    return [float(each == index) for each in range(size)]


def fitted(features: Sequence[Feature], found: dict[str, Any]) -> bytes:
    """Pack numbers or flat lists by name, each held to its range. What is missing is 0."""
    values: list[float] = []
    for feature in features:
        given = found.pop(feature.name, ())
        numbers = list(given) if isinstance(given, Iterable) else [given]
        assert len(numbers) <= feature.size, feature.name
        values += [min(max(number, feature.low), feature.high) for number in numbers]
        values += [0] * (feature.size - len(numbers))
    assert not found, found
    return floats(values)
