from collections import Counter
from fractions import Fraction

import pytest

from pacenote.core.chance import Die, Roll
from pacenote.core.errors import IllegalMove

COIN = Die.of("the coin", {"heads": 1, "tails": 1})
CARD = Die.of("the card", {"clean": 5, "joker": 0, "dirt": 3, "flat": 2})
BOTH = Roll("both", 0, (COIN, CARD))


def test_a_face_with_no_weight_is_left_out():
    assert (CARD.faces, CARD.weights) == (("clean", "dirt", "flat"), (5, 3, 2))


@pytest.mark.parametrize("first", [0, 10**70])
def test_consecutive_numbers_give_each_face_by_its_weight(first):
    faces = Counter(CARD.face_at(first + number) for number in range(30))
    assert faces == {"clean": 15, "dirt": 9, "flat": 6}


def test_the_outcomes_of_independent_dice_have_exact_chances():
    outcomes = dict(BOTH.outcomes())
    assert (len(outcomes), sum(outcomes.values())) == (6, 1)
    assert outcomes["tails", "dirt"] == Fraction(3, 20)


def test_a_roll_is_certain_only_if_every_die_has_one_face():
    sure = Die.of("sure", {"yes": 6, "no": 0})
    assert Roll("r", None, (sure, sure)).certain
    assert not Roll("r", None, (sure, COIN)).certain


@pytest.mark.parametrize(
    ("faces", "message"),
    [
        (("heads",), "the coin, the card"),
        (("heads", "dirt", "dirt"), "3 faces were given for a roll of 2"),
        (("heads", "dirty"), "the card cannot show 'dirty'. Write 'dirt'"),
        (("heads", "joker"), "the card cannot show 'joker'"),
    ],
)
def test_faces_that_cannot_come_up_are_refused_with_a_cure(faces, message):
    with pytest.raises(IllegalMove, match=message):
        BOTH.check(faces)
