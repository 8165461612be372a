from typing import Literal

from pacenote.core.protocol import Event
from pacenote.games.grandprix.effects import Effect, Speed
from pacenote.games.grandprix.state import Reason

Dice = tuple[int, int]
Fate = Literal["crash", "stop", "drop back", "wobble", "surge", "push"]


class CarEvent(Event, frozen=True):
    seat: int


class GridRolled(CarEvent, frozen=True):
    dice: Dice


class GridTied(Event, frozen=True):
    seats: tuple[int, ...]


class GridSet(Event, frozen=True):
    order: tuple[int, ...]


class RoundBegan(Event, frozen=True):
    number: int


class Rolled(CarEvent, frozen=True):
    dice: Dice


class StickerPlaced(CarEvent, frozen=True):
    speed: Speed
    spaces: int
    sticker: int


class Drove(CarEvent, frozen=True):
    source: int
    target: int
    free: bool = False


class HazardMet(CarEvent, frozen=True):
    """The car meets a marker whose effect at this speed is not `clear`."""

    space: int
    effect: Effect
    control: int
    """It is after any wear."""


class PassBegan(CarEvent, frozen=True):
    rivals: tuple[int, ...]


class Checked(CarEvent, frozen=True):
    reason: Reason
    dice: Dice
    target: int
    passed: bool
    gained: bool


class Failed(CarEvent, frozen=True):
    """This is the die after a failed check."""

    face: int
    fate: Fate
    control: int


class Pushed(CarEvent, frozen=True):
    source: int
    target: int


class Stopped(CarEvent, frozen=True):
    space: int
    short: int
    """It counts the spaces to the Sticker."""
    marker_at: Speed | None
    """The space's marker stops a car at this speed. Without one, a check was failed."""


class Crashed(CarEvent, frozen=True):
    space: int
    worn_out: bool
    """Its Control fell to 2."""


class Resigned(CarEvent, frozen=True):
    pass


class Won(CarEvent, frozen=True):
    pass


class NobodyWon(Event, frozen=True):
    pass
