import pytest

from pacenote.core.errors import BadInput
from pacenote.games.rallyman.events import LostControl
from tests.games.rallyman.table import bump, corner, start, straight


def over(note, gear, face=""):
    """Where a gas die over a bump at place 2 lands, and what lost control there."""
    table = start(straight(1), bump(note), straight(9)).put(1, gear=gear).drive("gas" + face)
    return table.at(), [loss.cause for loss in table.happened(LostControl)]


def test_6_below_the_note_the_car_lands_on_the_bump():
    assert over(3, 1) == over(3, 2) == over(3, 2, "!") == (2, [])


def test_6_at_the_note_the_car_lands_one_space_past_it():
    assert over(3, 3) == over(3, 3, "!") == (3, [])


def test_6_one_over_lands_two_past_and_loses_control_if_that_die_shows_a_hazard():
    assert over(3, 4) == (4, [])
    assert over(3, 4, "!") == (4, ["jump"])


def test_6_one_over_is_safe_from_earlier_hazards_and_when_secured():
    for last in ("3", "3 secured"):
        table = start(straight(2), bump(2), straight(9)).put(markers=1).drive(f"1!, 2!, {last}")
        assert (table.at(), table.happened(LostControl)) == (5, [])


@pytest.mark.parametrize(("note", "gear"), [(3, 5), (1, 3), (1, 5)])
def test_6_two_or_more_over_lands_three_past_and_loses_control(note, gear):
    assert over(note, gear) == (5, ["bump"])


@pytest.mark.parametrize(("note", "place"), [(4, 3), (3, 4)])
def test_6_at_or_below_the_note_control_is_as_in_3_2(note, place):
    table = start(straight(2), bump(note), straight(9)).drive("1!, 2!, 3!")
    assert (table.at(), table.happened(LostControl)[0].cause) == (place, "hazards")


def test_6_a_die_that_leaves_a_bump_moves_one_space():
    assert start(bump(2), straight(9)).drive("1, 2").at() == 2


def test_6_three_straight_spaces_follow_every_bump():
    with pytest.raises(BadInput, match="2 straight spaces"):
        start(bump(2), straight(2), corner(1))
