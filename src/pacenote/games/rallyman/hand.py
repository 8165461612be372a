"""A set of dice as one small number, so that sets of such sets fit in one integer's bits.

Bits 0 to 4 are the gear dice 1 to 5. The gas dice, being alike, are counted above them.
"""

from collections.abc import Iterable

Hand = int

GAS = 0
"""It stands for a gas die wherever the gear dice are 1 to 5."""
GEARS = (1, 2, 3, 4, 5)
GAS_DICE = 2
DIE = (32, 1, 2, 4, 8, 16)
"""This is what each die adds to a hand."""
HANDS = range(32 * (GAS_DICE + 1))


def hand_of(dice: Iterable[int]) -> Hand:
    return sum(DIE[die] for die in dice)


def gas_in(hand: Hand) -> int:
    return hand >> 5


def gears_in(hand: Hand) -> int:
    return (hand & 31).bit_count()


def holds(hand: Hand, die: int) -> bool:
    return hand >= 32 if die == GAS else bool(hand & DIE[die])


def dice_in(hand: Hand) -> tuple[int, ...]:
    return tuple(gear for gear in GEARS if hand & DIE[gear]) + (GAS,) * gas_in(hand)


SIZE = tuple(len(dice_in(hand)) for hand in HANDS)


def die_name(die: int) -> str:
    return "gas" if die == GAS else f"die {die}"
