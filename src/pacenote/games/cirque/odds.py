"""Exact chances, found by putting every fall of the dice to the rules' own functions."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import product

from pacenote.games.cirque.events import Balance, Faces
from pacenote.games.cirque.facts import Quadrant
from pacenote.games.cirque.rules import bad_things, balance, ramming, sportsman

FACES = range(1, 7)


def _chance(dice: int, happens: Callable[[Faces], bool]) -> Fraction:
    return Fraction(sum(map(happens, product(FACES, repeat=dice))), 6**dice)


@cache
def check(hard: bool, check_die: str, result: Balance = "failed") -> Fraction:
    """Return the chance that a balance check has this result."""
    return _chance(
        balance.CHECK_DICE, lambda faces: balance.outcome(faces, hard, check_die) == result
    )


@cache
def failed_save() -> Fraction:
    return _chance(bad_things.SAVE_DICE, lambda faces: not bad_things.saved(faces))


@cache
def _hands(dice: int) -> Counter[Faces]:
    """Count the ways to show each set of faces. A pack may ask for 24 dice, too many to list."""
    if not dice:
        return Counter({(): 1})
    hands: Counter[Faces] = Counter()
    for hand, ways in _hands(dice - 1).items():
        for face in FACES:
            hands[tuple(sorted({*hand, face}))] += ways
    return hands


@cache
def prevails(dice: int, against: int) -> Fraction:
    """Return the chance that a ram or an attack succeeds or, reversed, that it is struck back."""
    falls = product(_hands(dice).items(), _hands(against).items())
    ways = sum(n * m for (own, n), (other, m) in falls if ramming.prevails(own, other))
    return Fraction(ways, 6 ** (dice + against))


@cache
def seen(quadrant: Quadrant | None) -> Fraction:
    """Return the chance that a Cad check brings a mark. With no quadrant, no referee has a view."""
    return _chance(1, lambda faces: quadrant is not None and sportsman.sees(faces[0], quadrant))
