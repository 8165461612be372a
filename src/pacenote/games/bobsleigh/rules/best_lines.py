"""Chapter 4: best lines."""

from pacenote.core.chance import Die
from pacenote.games.bobsleigh.course import Kind
from pacenote.games.bobsleigh.orders import NUMBERS

_D6 = {str(number): 1 for number in NUMBERS}

DICE: dict[Kind, tuple[Die, ...]] = {
    "standard": (Die.of("a d6", _D6),),
    "easy": (Die.of("an average die", {"2": 1, "3": 2, "4": 2, "5": 1}),),
    "low": (Die.of("the lower of 2d6", {str(n): 13 - 2 * n for n in NUMBERS}),),
    "high": (Die.of("the higher of 2d6", {str(n): 2 * n - 1 for n in NUMBERS}),),
    "combination": (Die.of("the first d6", _D6), Die.of("the second d6", _D6)),
    "slingshot": (Die.of("a d6", _D6),),
}
