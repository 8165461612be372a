"""Chapter 4 rolls the best lines."""

from pacenote.core.chance import Die, d6
from pacenote.games.bobsleigh.course import Kind
from pacenote.games.bobsleigh.orders import NUMBERS

DICE: dict[Kind, tuple[Die, ...]] = {
    "standard": (d6("a d6"),),
    "easy": (Die.of("an average die", {"2": 1, "3": 2, "4": 2, "5": 1}),),
    "low": (Die.of("the lower of 2d6", {str(n): 13 - 2 * n for n in NUMBERS}),),
    "high": (Die.of("the higher of 2d6", {str(n): 2 * n - 1 for n in NUMBERS}),),
    "combination": (d6("the first d6"), d6("the second d6")),
    "slingshot": (d6("a d6"),),
}


def can_give(kind: Kind, faces: tuple[str, ...]) -> bool:
    dice = DICE[kind]
    return len(faces) == len(dice) and all(
        face in die.faces for face, die in zip(faces, dice, strict=True)
    )
