"""What a pilot may decide."""

from typing import Literal

from msgspec import Struct

from pacenote.games.cirque.pack import COMPONENTS, Component, Conveyance

SHARPEST_TURN = 90

Part = Literal[Component, "pilot"]
PARTS: tuple[Part, ...] = (*COMPONENTS, "pilot")


class Enter(Struct, frozen=True):
    conveyance: Conveyance


class Act(Struct, frozen=True):
    action: str
    """This is its name on the sheet."""


class Mend(Struct, frozen=True):
    pass


class Manhandle(Struct, frozen=True):
    """The nose is carried `distance` toward a heading, as far as the model fits."""

    toward: int = 0
    distance: int = 0
    facing: int | None = None
    """None keeps its heading."""


class Right(Struct, frozen=True):
    """Set a crashed conveyance on its wheels."""

    facing: int | None = None


class Turn(Struct, frozen=True):
    at: int
    """It is so far from the start of the move. If the dice run out first, it is made there."""
    degrees: int
    """Right is positive."""


class Plot(Struct, frozen=True):
    turns: tuple[Turn, ...] = ()
    brake_at: int | None = None
    ram: bool = False
    """If it meets a conveyance, ram rather than brake."""


class Attack(Struct, frozen=True):
    target: int
    part: Part


class Pass(Struct, frozen=True):
    """Make no attack, or leave Johnny Lightning's question to others."""


class Answer(Struct, frozen=True):
    choice: int
    """It counts from 0, among the answers offered."""


Move = Enter | Act | Mend | Manhandle | Right | Plot | Attack | Pass | Answer
