import pytest

from tests.games.bobsleigh.ice import Ice

CRASH = ("crash", 0)
TABLE = [
    (0, (0, 0), (-1, 0)),
    (1, (0, 0), (1, 0)),
    (2, (1, 0), (2, 0)),
    (3, (2, 0), (3, 1)),
    (4, (3, 1), (5, 2)),
    (5, (5, 2), CRASH),
    (6, CRASH, CRASH),
    (10, CRASH, CRASH),
]


def first_corner(kind, take, line):
    ice = Ice(f"{kind} standard").race(f"{line} 3", f"{take} 3S")
    return ice.adjustments()[0], ice.last().corners[0].carry


def test_5_1_the_distance_is_to_the_nearest_covered_number():
    assert Ice().race("4", "16S").last().corners[0].distance == 2


@pytest.mark.parametrize(("line", "distance"), [("1+6", 2), ("6+6", 2), ("2+5", 0), ("2+3", 1)])
def test_5_1_a_combination_sums_the_distance_of_each_line(line, distance):
    assert Ice("combination").race(line, "25S").last().corners[0].distance == distance


def test_5_1_a_carry_is_added_once_even_in_a_combination():
    assert Ice("standard combination").race("6 2+2", "1S 2S").adjustments() == [5, 1]


def test_5_1_a_carry_can_cause_a_crash():
    assert Ice("standard standard").race("6 5", "1S 1S").adjustments() == [5, "crash"]


@pytest.mark.parametrize(("distance", "safe", "tight"), TABLE)
def test_5_2_the_table(distance, safe, tight):
    line = f"{1 + distance // 2}+{1 + distance - distance // 2}"
    assert first_corner("combination", "1S", line) == safe
    assert first_corner("combination", "1T", line) == tight


@pytest.mark.parametrize(
    ("take", "read"),
    [
        ("1S", [(0, 0), (0, 0), (2, 0), (3, 0), (4, 1), (6, 2)]),
        ("1T", [(-2, 0), (2, 0), (3, 0), (4, 1), (6, 2), CRASH]),
    ],
)
def test_5_3_a_slingshot_enlarges_gains_and_penalties_but_not_zero_or_carries(take, read):
    assert [first_corner("slingshot", take, line) for line in range(1, 7)] == read


def test_5_4_a_carry_affects_the_next_corner_only():
    assert Ice("standard standard standard").race("6 3 3", "1S 3T 3T").adjustments() == [5, 2, -1]


def test_5_4_a_carry_out_of_the_last_corner_is_lost():
    assert Ice().race("6", "1S").race("3", "3T").adjustments() == [-1]


def test_5_5_only_an_exact_hit_is_fixed_and_it_stays_fixed():
    ice = Ice("standard standard").race("3 4", "35S 35S")
    assert ice.bob().fixed == ((3,), ())
    assert ice.race("1 1", "1S 3S").race("6 6", "-S 3S").bob().fixed == ((1, 3), ())


def test_5_5_a_combination_can_fix_two_numbers():
    assert Ice("combination").race("5+2", "245S").bob().fixed == ((2, 5),)


def test_5_5_a_hit_is_fixed_whatever_was_carried():
    assert Ice("standard standard").race("6 3", "1S 3S").bob().fixed == ((), (3,))


def test_5_5_in_the_corner_of_a_crash_but_not_after_it():
    ice = Ice("combination standard", crash="penalty").race("1+6 3", "1T 3S")
    assert (ice.adjustments(), ice.bob().fixed) == (["crash"], ((1,), ()))
