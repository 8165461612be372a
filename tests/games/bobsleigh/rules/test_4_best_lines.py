from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from pacenote.core.errors import IllegalMove
from tests.games.bobsleigh.ice import Ice

D6 = range(1, 7)
THROWS = {
    "standard": [(n,) for n in D6],
    "easy": [(n,) for n in (2, 3, 3, 4, 4, 5)],
    "low": [(min(pair),) for pair in product(D6, D6)],
    "high": [(max(pair),) for pair in product(D6, D6)],
    "combination": list(product(D6, D6)),
    "slingshot": [(n,) for n in D6],
}


@pytest.mark.parametrize(("kind", "throws"), THROWS.items())
def test_4_each_kind_has_its_dice(kind, throws):
    roll = Ice(kind).send("3S").pending
    assert {tuple(map(int, faces)): chance for faces, chance in roll.outcomes()} == {
        line: Fraction(count, len(throws)) for line, count in Counter(throws).items()
    }


def test_4_lines_are_rolled_afresh_each_run_and_once_for_all_bobs():
    ice = Ice(seats=("Ann", "Bo")).race("1", "3S; bob 2 4S", "1S").race("6", "3S", "1S")
    assert ice.rolls == 2
    distances = [
        [descent.corners[0].distance for descent in bob.descents]
        for bob in (ice.bob(0, 1), ice.bob(0, 2), ice.bob(1))
    ]
    assert distances == [[2, 3], [3, 2], [0, 5]]


@pytest.mark.parametrize(("kind", "line"), [("easy", "6"), ("combination", "3"), ("low", "3+4")])
def test_4_a_line_that_the_corner_cannot_give_is_refused(kind, line):
    with pytest.raises(IllegalMove):
        Ice(kind).race(line, "3S")
