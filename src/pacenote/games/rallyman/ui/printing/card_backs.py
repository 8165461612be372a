"""The backs of the gear cards, for players who have only ordinary dice."""

from collections.abc import Sequence
from itertools import accumulate, count, pairwise
from math import gcd


def backs_by_dice(pile: Sequence[int]) -> list[str]:
    """Return the rolls for a spin, left, right and rolling again, with the pile's exact odds.

    Where one die has too few faces, several are read as the digits of one number.
    """
    shares = [cards // gcd(*pile) for cards in pile]
    dice = next(dice for dice in count(1) if 6**dice >= sum(shares))
    each = 6**dice // sum(shares)
    edges = [0, *accumulate(share * each for share in shares), 6**dice]
    return [_rolls(range(first, end), dice) for first, end in pairwise(edges)]


def _rolls(falls: range, dice: int) -> str:
    ends = dict.fromkeys([*falls[:1], *falls[-1:]])
    digits = ("".join(str(fall // 6**n % 6 + 1) for n in reversed(range(dice))) for fall in ends)
    return "–".join(digits) or "–"
