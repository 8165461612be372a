import pytest

from pacenote.core.errors import IllegalMove
from tests.games.bobsleigh.ice import Ice


def test_3_1_each_number_costs_a_point_on_either_line():
    ice = Ice("standard standard", points=5)
    with pytest.raises(IllegalMove, match="cost 6 points"):
        ice.send("123S 456T")
    assert ice.race("1 6", "123S 56T").adjustments() == [0, -1]


@pytest.mark.parametrize(
    ("orders", "why"),
    [
        ("3S -T", "corner 2, 'Bend 2', has no number"),
        ("3S 7S", "not an order"),
        ("3S 0S", "not an order"),
        ("3S 3", "not an order"),
        ("3S", "1 corner is given, and the course has 2"),
        ("3S 3S 3S", "3 corners are given"),
    ],
)
def test_3_1_every_corner_needs_a_number_from_one_to_six_and_a_line(orders, why):
    with pytest.raises(IllegalMove, match=why):
        Ice("standard standard").send(orders)


@pytest.mark.parametrize("orders", ["-T", "1T", "15T"])
def test_3_2_a_fixed_number_is_covered_free_and_enough(orders):
    ice = Ice(points=1).race("5", "5S")
    assert ice.race("5", orders).adjustments() == [-1]


def test_3_2_a_number_is_fixed_only_at_its_own_corner():
    with pytest.raises(IllegalMove, match="corner 2"):
        Ice("standard standard").race("5 1", "5S 5S").send("-S -S")
