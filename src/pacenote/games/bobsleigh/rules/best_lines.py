"""Chapter 4 rolls the best lines."""

from pacenote.core.chance import Die, d6
from pacenote.core.language import tr_later
from pacenote.games.bobsleigh.course import Kind
from pacenote.games.bobsleigh.orders import NUMBERS

DICE: dict[Kind, tuple[Die, ...]] = {
    "standard": (d6(tr_later("a d6")),),
    "easy": (Die.of(tr_later("an average die"), {"2": 1, "3": 2, "4": 2, "5": 1}),),
    "low": (Die.of(tr_later("the lower of 2d6"), {str(n): 13 - 2 * n for n in NUMBERS}),),
    "high": (Die.of(tr_later("the higher of 2d6"), {str(n): 2 * n - 1 for n in NUMBERS}),),
    "combination": (d6(tr_later("the first d6")), d6(tr_later("the second d6"))),
    "slingshot": (d6(tr_later("a d6")),),
}


def can_give(kind: Kind, faces: tuple[str, ...]) -> bool:
    dice = DICE[kind]
    return len(faces) == len(dice) and all(
        face in die.faces for face, die in zip(faces, dice, strict=True)
    )
