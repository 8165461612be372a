import pytest

from pacenote.core.errors import IllegalMove
from tests.games.bobsleigh.ice import Ice

TWO = ("Ann", "Bo")


def test_8_1_a_player_stands_where_their_best_bob_does():
    ice = Ice(seats=TWO, runs=1).race("6", "1T; bob 2 6T; bob 3 6S", "4S")
    assert ice.places() == [("Ann", 1), ("Bo", 2)]
    assert ice.told()[-1] == "Ann/2 wins, in 9.99 s."


def test_8_2_resigning_in_a_run_stops_the_bob_there():
    ice = Ice("standard standard", TWO, runs=2).race("3 3", "3T 3T", "3S 3S")
    ice.race("3", "3T 3T", "3S 3S").send("resign").rolled("3")
    assert (len(ice.last().corners), ice.last().time) == (1, None)
    assert [(row.seat, row.reason) for row in ice.pending.standings] == [(1, ""), (0, "resigned")]


def test_8_2_the_run_begins_when_the_last_seat_waited_for_resigns():
    ice = Ice(seats=TWO).send("3S").send("resign", 1).rolled("3")
    assert (ice.last().time, ice.bob(1).descents, ice.pending.seats) == (1000, (), (0,))


def test_8_2_orders_sealed_before_resigning_are_not_raced():
    ice = Ice(seats=TWO).send("3S; bob 2 3S").send("resign").race("3", None, "3S")
    assert [bob.descents for bob in ice.state.teams[0].bobs] == [()]
    with pytest.raises(IllegalMove):
        ice.send("3S")


@pytest.mark.parametrize("lines", ["", "3"])
def test_8_2_the_competition_ends_when_the_last_player_resigns(lines):
    ice = Ice("standard standard").race(lines, "3S 3S").send("resign")
    assert ice.finished
    assert ice.told()[-1] == "No bob finishes the competition."


def test_8_2_it_ends_after_a_run_in_which_the_last_bob_crashes():
    ice = Ice("standard standard").race("6", "1T 3S")
    assert not ice.finished
    assert ice.rolled("3").finished


def test_8_3_an_expected_time_counts_a_crash_as_a_penalty():
    ice = Ice()
    forecast = ice.rules.preview(ice.view(0), [ice.rules.read_move("1T")])
    assert forecast.risk * 6 == 1
    assert forecast.bobs[0][1].time * 6 == 6000 - 1 + 1 + 2 + 3 + 5 + 1000


def test_8_4_averages_time_a_crash_as_a_penalty_and_missed_runs_as_standard():
    ice = Ice("standard standard").race("4 4", "3T 3S").race("6 3", "P1 1T 3S")
    assert ice.pending.standings[0].scored_seconds == (1501 + 499 * 3 + 1000 + 1500 * 2) / 100


def test_8_4_a_resignation_is_timed_like_a_crash():
    assert Ice().race("3", "3T").send("resign").pending.standings[0].scored_seconds == 49.99
