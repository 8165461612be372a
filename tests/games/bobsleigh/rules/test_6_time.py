import pytest

from pacenote.core.errors import IllegalMove
from tests.games.bobsleigh.ice import Ice

THREE = "standard standard standard"


@pytest.mark.parametrize(
    ("options", "times"),
    [
        ({}, [500, 497, 498]),
        ({"pace": "push"}, [500, 497, 498]),
        ({"pace": "momentum"}, [500, 499, 499]),
        ({"pace": "flat"}, [502, 499, 500]),
    ],
)
def test_6_1_a_run_is_the_push_and_its_corners_at_each_pace(options, times):
    descent = Ice(THREE, **options).race("6 3 4", "P2 3S 3T 3S").last()
    assert [taken.time for taken in descent.corners] == times
    assert descent.time == 498 + sum(times)


def test_6_2_a_crashed_bob_has_no_time_and_takes_no_more_runs():
    ice = Ice(seats=("Ann", "Bo")).race("6", "1T", "1T; bob 2 3S")
    assert (ice.last().time, ice.pending.seats) == (None, (1,))
    with pytest.raises(IllegalMove, match="no bob in the competition"):
        ice.send("3S")
    with pytest.raises(IllegalMove, match="out of the competition"):
        ice.send("3S; bob 2 3S", 1)
    ice.race("3", None, "bob 2 3S")
    assert [len(bob.descents) for bob in (ice.bob(), ice.bob(1), ice.bob(1, 2))] == [1, 1, 2]


def test_6_2_the_crashed_rank_last_by_runs_completed_and_then_time():
    ice = Ice(seats=("First out", "Slow", "Quick", "Finisher"), runs=2)
    ice.race("6", "1T", "2S", "5S", "E20 3S").race("6", None, "1T", "1T", "E20 3S")
    assert ice.places() == [("Finisher", 1), ("Quick", 2), ("Slow", 3), ("First out", 4)]
    assert [row.seconds for row in ice.pending.standings] == [20.84, None, None, None]


@pytest.mark.parametrize(
    ("pace", "time"),
    [("push", 498 + 500 + 498 * 2), ("momentum", 498 + 500 * 3), ("flat", 498 + 502 + 500 * 2)],
)
def test_6_2_a_penalty_is_ten_seconds_with_no_adjustment_from_the_crash_on(pace, time):
    ice = Ice(THREE, crash="penalty", pace=pace).race("6 6 3", "P2 3S 1T 3T")
    assert ice.last().time == time + 1000
    assert ice.race("3 3 3", "3S 3S 3S").bob().total == time + 1000 + 2000
