import pytest

from pacenote.core.errors import BadInput, IllegalMove
from pacenote.files.courses import parse_course
from tests.games.bobsleigh.ice import Ice

THREE = ("Ann", "Bo", "Cy")


def course_of(corners):
    rows = '{ name = "A", kind = "easy" },' * corners
    return parse_course(f'format = 1\ngame = "bobsleigh"\nname = "X"\ncorners = [{rows}]'.encode())


@pytest.mark.parametrize("corners", [1, 12])
def test_1_1_a_course_holds_one_to_twelve_corners(corners):
    ice = Ice(course_of(corners)).race("3 " * corners, "3S " * corners)
    assert ice.last().time == 500 * (corners + 1)


@pytest.mark.parametrize("corners", [0, 13])
def test_1_1_other_lengths_are_refused(corners):
    with pytest.raises(BadInput, match="corners"):
        course_of(corners)


def test_1_2_there_are_four_runs_and_their_times_add_up():
    ice = Ice()
    for line in "3456":
        assert not ice.finished
        ice.race(line, "3S")
    assert ice.pending.standings[0].seconds == 40.03


def test_1_2_orders_are_secret_until_the_run():
    one, other = (Ice(seats=THREE).send(orders) for orders in ("3S", "P2 16T; bob 2 4S"))
    assert one.view(0) != other.view(0)
    assert [one.view(seat) for seat in (None, 1)] == [other.view(seat) for seat in (None, 1)]


def test_1_2_the_lowest_total_wins_and_equal_totals_share_the_place():
    ice = Ice(seats=(*THREE, "Di"), runs=1).race("3", "6S", "3T", "13T", "3S")
    assert ice.places() == [("Bo", 1), ("Cy", 1), ("Di", 3), ("Ann", 4)]


@pytest.mark.parametrize(
    ("most", "over"),
    [
        ("P3 123456S 12S", "P3 123456S 123S"),
        ("bob 2 P3 1234S 1S", "bob 2 P3 1234S 12S"),
        ("bob 3 P3 1234S 1S", "bob 3 P3 1234S 12S"),
    ],
)
def test_1_3_a_first_bob_has_15_points_and_the_others_12(most, over):
    ice = Ice("standard standard")
    with pytest.raises(IllegalMove, match="Spend 1 fewer"):
        ice.send(over)
    assert ice.race("1 1", most).state.run == 1


def test_1_3_more_bobs_are_entered_before_the_first_run_and_only_three():
    with pytest.raises(IllegalMove, match="no bob 4"):
        Ice().send("3S; bob 4 3S")
    with pytest.raises(IllegalMove, match="not entered before the first run"):
        Ice().race("3", "3S").send("3S; bob 2 3S")


def test_1_3_every_bob_has_its_own_push_and_fixed_numbers():
    ice = Ice().race("3", "P1! 4S; bob 2 3S").race("6", "6S; bob 2 -S")
    assert [(ice.last(0, n).push, ice.bob(0, n).fixed) for n in (1, 2)] == [
        (499, ((6,),)),
        (500, ((3,),)),
    ]


def test_1_3_unspent_points_are_lost():
    with pytest.raises(IllegalMove, match="cost 16 points, and the bob has 15"):
        Ice().race("6", "3S").send("P4 3S")


@pytest.mark.parametrize("key", ["points", "extra_points"])
def test_1_3_fewer_points_than_corners_is_refused_at_set_up(key):
    Ice("easy easy easy", **{key: 3})
    with pytest.raises(BadInput, match="2 points cannot cover 3 corners"):
        Ice("easy easy easy", **{key: 2})
