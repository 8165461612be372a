"""Chance as the rules declare it. The rules never roll: they say what may come up."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import product
from math import prod

from msgspec import Struct

from pacenote.core.errors import IllegalMove, nearest, quoted
from pacenote.core.language import figure, tr, translated


class Die(Struct, frozen=True):
    """A die is anything that comes up one of several ways, such as a card or a lot."""

    name: str
    faces: tuple[str, ...]
    weights: tuple[int, ...]

    @classmethod
    def of(cls, name: str, weights: Mapping[str, int]) -> "Die":
        """Return a die with these faces, less those that cannot come up."""
        possible = {face: weight for face, weight in weights.items() if weight > 0}
        return cls(name, tuple(possible), tuple(possible.values()))

    def face_at(self, number: int) -> str:
        """Return the face for a uniformly random number, which should dwarf the weights."""
        number %= sum(self.weights)
        index = 0
        while (number := number - self.weights[index]) >= 0:
            index += 1
        return self.faces[index]


D6_FACES = tuple("123456")


def d6(name: str) -> Die:
    return Die(name, D6_FACES, (1,) * 6)


class Roll(Struct, frozen=True):
    """The rules wait for these dice, which are independent of each other."""

    what: str
    seat: int | None
    dice: tuple[Die, ...]
    shuffled: bool = False
    """It marks a card or a lot, which the program draws even at a table with real dice."""

    @property
    def certain(self) -> bool:
        return all(len(die.faces) == 1 for die in self.dice)

    def outcomes(self) -> Iterator[tuple[tuple[str, ...], Fraction]]:
        """Yield every way that the roll can fall, with its exact chance."""
        total = prod(sum(die.weights) for die in self.dice)
        sides = (zip(die.faces, die.weights, strict=True) for die in self.dice)
        for fall in product(*sides):
            yield tuple(face for face, _ in fall), Fraction(prod(w for _, w in fall), total)

    def check(self, faces: tuple[str, ...]) -> None:
        if len(faces) != len(self.dice):
            raise IllegalMove(
                tr(
                    "{given} faces were given for a roll of {dice}",
                    given=len(faces),
                    dice=len(self.dice),
                ),
                tr(
                    "Give one for each of: {dice}",
                    dice=", ".join(translated(die.name) for die in self.dice),
                ),
            )
        for index, die in enumerate(self.dice):
            if (face := faces[index]) not in die.faces:
                raise IllegalMove(
                    tr("{die} cannot show {face}", die=translated(die.name), face=quoted(face)),
                    nearest(face, die.faces),
                )


def percent(chance: Fraction) -> str:
    """Write a chance, never rounding a small one down to none or a large one up to certainty."""
    if chance in (0, 1):
        return figure(float(chance), ".0%")
    if not 0.001 <= chance <= 0.999:
        return f"<{figure(0.001, '.1%')}" if chance < 0.5 else f">{figure(0.999, '.1%')}"
    return figure(float(chance), ".1%")
