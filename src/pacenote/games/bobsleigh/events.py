"""Events say what happens. A run's figures are in the state, where every view has them."""

from pacenote.core.protocol import Event
from pacenote.games.bobsleigh.orders import GameMasters
from pacenote.games.bobsleigh.state import Descent, Line

Log = list[Event]

Entrant = tuple[int, int]
"""This is a seat, and the number of one of its bobs."""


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
    """It counts from 1, as in the other events."""
    descents: tuple[tuple[Entrant, Descent], ...]


class CornerTaken(Event, frozen=True):
    run: int
    corner: int
    """It counts from 0."""
    line: Line
    descents: tuple[tuple[Entrant, Descent], ...]
    """These are of the bobs that entered the corner, as they left it."""


class RunEnded(Event, frozen=True):
    run: int
    fastest: tuple[Entrant, ...]
    time: int | None


class CompetitionEnded(Event, frozen=True):
    winners: tuple[Entrant, ...]
    total: int | None
