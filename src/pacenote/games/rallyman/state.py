"""Everything that there is to know about a rally at one moment.

Frozen values cannot form cycles, so the garbage collector is spared them (`gc=False`).
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pacenote.games.rallyman.hand import Hand
from pacenote.games.rallyman.moves import Play, Tyres
from pacenote.games.rallyman.road import START, Weather

Status = Literal["waiting", "running", "finished", "retired"]
Posture = Literal["road", "spun", "left", "right"]
"""A car faces the right way, faces backwards, or is off the road on that side."""
Retirement = Literal["too fast", "damage", "flats", "resigned"]


class StageTime(Struct, frozen=True, gc=False):
    seconds: int
    splits: tuple[int, ...]
    retirement: Retirement | None = None
    """This is why the car went out, if it rejoined, and then `seconds` includes the penalty."""


class Car(Struct, frozen=True, gc=False):
    status: Status = "waiting"
    space: int = START
    posture: Posture = "road"
    gear: int = 0
    dirt: int = 0
    """In a corner, this is the dirt that lay there when this car entered it."""
    tyres: Tyres = "asphalt"
    damage: int = 0
    flats: int = 0
    spare: bool = True
    sisu: bool = True
    chrono: int = 0
    markers: int = 0
    splits: tuple[int, ...] = ()
    times: tuple[StageTime, ...] = ()
    retirement: Retirement | None = None
    reached: int = 0
    """This is the place along the road where it retired."""

    @property
    def clock(self) -> int:
        """Return the time so far in this stage."""
        return self.chrono - self.markers

    @property
    def total(self) -> int:
        """Return the time over the stages that it has finished."""
        return sum(time.seconds for time in self.times)

    @property
    def towed(self) -> bool:
        """Say whether it has gone out of this stage, and taken the penalty for rejoining."""
        return self.status == "finished" and self.times[-1].retirement is not None


class Turn(Struct, frozen=True, gc=False):
    played: Hand = 0
    hazards: int = 0
    secured: int = 0
    attack: bool = False
    hand: Hand = 0
    """In a time attack, these dice are still to play."""
    showing: Hand = 0
    """These are those of them that show a hazard."""


class DrawingLots(Struct, frozen=True, gc=False):
    drawn: tuple[int, ...] = ()


class RollingWeather(Struct, frozen=True, gc=False):
    pass


class ChoosingTyres(Struct, frozen=True, gc=False):
    seats: tuple[int, ...]


class Mending(Struct, frozen=True, gc=False):
    """Between stages without assistance, these drivers in turn may use the spare."""

    seats: tuple[int, ...]


class Driving(Struct, frozen=True, gc=False):
    turn: Turn = Turn()


class RollingDie(Struct, frozen=True, gc=False):
    turn: Turn
    play: Play


class RollingAttack(Struct, frozen=True, gc=False):
    hand: Hand


class Attacking(Struct, frozen=True, gc=False):
    turn: Turn


class OfferingSisu(Struct, frozen=True, gc=False):
    turn: Turn
    cause: Literal["hazards", "jump"]


Cause = Literal["hazards", "jump", "corner", "bump"]
"""It is too many hazards, a hazard one over a bump, too fast for a corner, or two over a bump."""


class DrawingShortcut(Struct, frozen=True, gc=False):
    turn: Turn | None
    """It is None for a car that was thrown there, whose turn is already spent."""
    losing: Cause | None = None


class GivingUpGas(Struct, frozen=True, gc=False):
    turn: Turn


class DrawingLoss(Struct, frozen=True, gc=False):
    gear: int


class Over(Struct, frozen=True, gc=False):
    pass


Phase = (
    DrawingLots
    | RollingWeather
    | ChoosingTyres
    | Mending
    | Driving
    | RollingDie
    | RollingAttack
    | Attacking
    | OfferingSisu
    | DrawingShortcut
    | GivingUpGas
    | DrawingLoss
    | Over
)


class State(Struct, frozen=True, gc=False):
    phase: Phase
    cars: tuple[Car, ...]
    order: tuple[int, ...]
    deck: tuple[int, ...]
    """These are shortcut cards left to draw: clean, dirt and flat."""
    stage: int = 0
    weather: Weather = None
    to_move: tuple[int, ...] = ()
    """This is the rest of the round, beginning with the driver whose turn it is."""
    arrivals: tuple[int, ...] = ()
    """These are cars in the order that they reached their places."""
    dirt: tuple[int, ...] = ()
    """These are the places of dirty corners, in order, once for each card."""

    @property
    def driver(self) -> int:
        return self.to_move[0]

    @property
    def car(self) -> Car:
        return self.cars[self.to_move[0]]


class View(State, frozen=True):
    """Rallyman is played face up, so a seat sees the whole state. Undrawn cards have no order."""

    seat: int | None = None


def seated(cars: tuple[Car, ...], seat: int, car: Car) -> tuple[Car, ...]:
    changed = list(cars)
    changed[seat] = car
    return tuple(changed)


def with_car(state: State, seat: int, car: Car) -> State:
    return replace(state, cars=seated(state.cars, seat, car))
