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
ROLLS = (
    *(tr_later("corner 1"), tr_later("corner 2"), tr_later("corner 3")),
    *(tr_later("corner 4"), tr_later("corner 5"), tr_later("corner 6")),
    *(tr_later("corner 7"), tr_later("corner 8"), tr_later("corner 9")),
    *(tr_later("corner 10"), tr_later("corner 11"), tr_later("corner 12")),
)
"""A record has these names for the rolls, so they are translated only as they are shown."""


def can_give(kind: Kind, faces: tuple[str, ...]) -> bool:
    dice = DICE[kind]
    return len(faces) == len(dice) and all(
        face in die.faces for face, die in zip(faces, dice, strict=True)
    )
