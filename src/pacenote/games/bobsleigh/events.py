"""What happens in a competition. A run's figures are in the state, where every view has them."""

from pacenote.core.protocol import Event
from pacenote.games.bobsleigh.orders import GameMasters
from pacenote.games.bobsleigh.state import Descent, Line

Log = list[Event]

Entrant = tuple[int, int]
"""A seat, and the number of one of its bobs."""


class Entered(Event, frozen=True):
    seat: int


class OrdersSent(Event, frozen=True):
    seat: int


class Resigned(Event, frozen=True):
    seat: int


class Ruled(Event, frozen=True):
    ruling: GameMasters


class RunStarted(Event, frozen=True):
    run: int
    """From 1, as in the other events."""
    descents: tuple[tuple[Entrant, Descent], ...]


class CornerTaken(Event, frozen=True):
    run: int
    corner: int
    """From 0."""
    line: Line
    descents: tuple[tuple[Entrant, Descent], ...]
    """Of the bobs that entered the corner, as they left it."""


class RunEnded(Event, frozen=True):
    run: int
    fastest: tuple[Entrant, ...]
    time: int | None


class CompetitionEnded(Event, frozen=True):
    winners: tuple[Entrant, ...]
    total: int | None
