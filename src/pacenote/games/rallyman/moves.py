"""What a driver can decide."""

from typing import Literal

from msgspec import Struct

from pacenote.games.rallyman.hand import Hand

Tyres = Literal["asphalt", "snow"]
TYRES: tuple[Tyres, ...] = ("asphalt", "snow")


class Play(Struct, frozen=True, cache_hash=True, gc=False):
    """Play one die: a gear, or `GAS`."""

    die: int
    shortcut: bool = False
    secured: bool = False
    hazard: bool = False
    """In a time attack, it picks the gas die that shows a hazard rather than a clear one."""


class Attack(Struct, frozen=True):
    hand: Hand


class Stop(Struct, frozen=True):
    pass


class Stay(Struct, frozen=True):
    pass


class Spare(Struct, frozen=True):
    use: bool = True


class Sisu(Struct, frozen=True):
    use: bool = True


class GiveUpGas(Struct, frozen=True):
    hazard: bool


class FitTyres(Struct, frozen=True):
    tyres: Tyres


Move = Play | Attack | Stop | Stay | Spare | Sisu | GiveUpGas | FitTyres
