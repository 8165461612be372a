"""What happens in a rally, for the narration and the board's animation."""

from typing import Literal

from pacenote.core.protocol import Event
from pacenote.games.rallyman.course import Side
from pacenote.games.rallyman.hand import Hand
from pacenote.games.rallyman.moves import Tyres
from pacenote.games.rallyman.state import Cause, Retirement

Log = list[Event]
Face = Literal["clear", "hazard", "secured"]
Card = Literal["clean", "dirt", "flat"]


class LotsDrawn(Event, frozen=True):
    order: tuple[int, ...]


class WeatherRolled(Event, frozen=True):
    stage: int
    snowy: tuple[bool, ...]


class StageStarted(Event, frozen=True):
    stage: int
    order: tuple[int, ...]


class StageEnded(Event, frozen=True):
    stage: int
    winners: tuple[int, ...]


class RallyEnded(Event, frozen=True):
    winners: tuple[int, ...]


class Serviced(Event, frozen=True):
    pass


class CarEvent(Event, frozen=True):
    seat: int


class TyresFitted(CarEvent, frozen=True):
    tyres: Tyres


class Mended(CarEvent, frozen=True):
    seconds: int


class AttackRolled(CarEvent, frozen=True):
    hand: Hand
    showing: Hand


class Drove(CarEvent, frozen=True):
    stage: int
    die: int
    face: Face
    source: int
    target: int


class SisuPlayed(CarEvent, frozen=True):
    pass


class CardDrawn(CarEvent, frozen=True):
    card: Card


class GasGivenUp(CarEvent, frozen=True):
    hazard: bool


class LostControl(CarEvent, frozen=True):
    cause: Cause
    seconds: int
    finishing: bool = False
    """Over the line it costs one damage, and no seconds."""


class Spun(CarEvent, frozen=True):
    source: int
    target: int


class WentOff(CarEvent, frozen=True):
    side: Side
    damage: int


class Thrown(CarEvent, frozen=True):
    """The car is thrown from a corner onto its shortcut, or back."""

    source: int
    target: int
    onto_shortcut: bool


class CardTaken(CarEvent, frozen=True):
    gear: int
    seconds: int
    moved: bool


class SplitTimed(CarEvent, frozen=True):
    checkpoint: int
    seconds: int


class Finished(CarEvent, frozen=True):
    seconds: int
    markers: int = 0
    """These are those that were left, and have been taken off the chrono pile."""


class Retired(CarEvent, frozen=True):
    reason: Retirement


class Rejoined(CarEvent, frozen=True):
    """It follows `Retired`. The stage's time is `seconds`, which includes the penalty."""

    stage: int
    seconds: int
