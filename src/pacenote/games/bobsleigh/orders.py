from typing import Literal

from msgspec import Struct

MOST_BOBS = 3
NUMBERS = range(1, 7)


class Push(Struct, frozen=True):
    kind: Literal["standard", "cut", "permanent", "ease"] = "standard"
    hundredths: int = 0


class Take(Struct, frozen=True):
    """This is how to take one corner. With no numbers it relies on the fixed ones."""

    numbers: tuple[int, ...]
    """They are in rising order, each once."""
    tight: bool = False


class Orders(Struct, frozen=True):
    push: Push
    corners: tuple[Take, ...]


class Sheet(Struct, frozen=True):
    """This is a player's move: orders by bob number, in rising order. A bob left out is an NMR."""

    bobs: tuple[tuple[int, Orders], ...] = ()
    withdrawn: tuple[int, ...] = ()
    """By post, these bobs' earlier orders for this run are taken back."""


class Postal(Struct, frozen=True):
    """A game master runs this competition: runs wait for `Close`, and players may enter."""


class Close(Struct, frozen=True):
    """No more orders are taken for this run, counted from 1."""

    run: int


class Deadline(Struct, frozen=True):
    """It is for the coming run, as the report should print it."""

    text: str


class Amend(Struct, frozen=True):
    """It corrects a player's orders for a past run, counted from 1. The rolls stand."""

    run: int
    seat: int
    sheet: Sheet


class AmendLines(Struct, frozen=True):
    """It corrects the best lines that the game master typed in for a past run."""

    run: int
    lines: tuple[tuple[int, ...], ...]


GameMasters = Postal | Close | Deadline | Amend | AmendLines


def bob_label(name: str, bob: int) -> str:
    return name if bob == 1 else f"{name}/{bob}"
