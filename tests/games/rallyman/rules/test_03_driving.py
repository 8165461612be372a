import pytest

from pacenote.core.errors import IllegalMove
from pacenote.games.rallyman.events import LostControl
from tests.games.rallyman.table import corner, start, straight

ROAD = straight(30)


def lost(table):
    return bool(table.happened(LostControl))


def test_3_1_a_die_and_its_route_are_named_then_rolled_then_moved():
    table = start(corner(1, shortcut=1), ROAD)
    assert table.dice == {"1", "1 shortcut"}
    assert table.say("1").at() == 0
    assert table.roll("clear").at() == "1 inside"
    assert table.legal == {"2", "gas", "stop"}


def test_3_2_the_third_hazard_of_a_turn_loses_control():
    table = start(ROAD).drive("1!, 2!, 3")
    assert not lost(table)
    assert lost(table.drive("gas!"))


def test_3_2_hazards_do_not_carry_into_the_next_turn():
    assert not lost(start(ROAD).drive("1!, 2!, stop, 3!, 4!"))


@pytest.mark.parametrize(("tyres", "loses"), [("asphalt", True), ("snow", False)])
def test_3_2_on_snow_asphalt_tyres_lose_control_at_two(tyres, loses):
    assert lost(start(straight(9, snow=True), tyres=tyres).drive("1!, 2!")) == loses


def test_3_2_snow_tyres_lose_control_at_three_on_any_surface():
    for snow in (True, False):
        assert lost(start(straight(9, snow=snow), tyres="snow").drive("1!, 2!, 3!"))


def test_3_2_the_surface_is_that_of_the_space_where_the_die_lands():
    assert lost(start(straight(1), straight(5, snow=True)).drive("1!, 2!"))
    assert not lost(start(straight(1, snow=True), straight(5)).drive("1!, 2!"))


def test_3_2_only_a_die_that_shows_a_hazard_loses_control():
    table = start(straight(2), straight(5, snow=True)).drive("1!, 2!, 3")
    assert not lost(table)
    assert lost(table.drive("4!"))


def test_3_2_the_die_that_finishes_has_the_surface_of_the_last_space():
    assert lost(start(straight(1), straight(1, snow=True)).drive("1!, 2, 3!"))
    assert not lost(start(straight(1, snow=True), straight(1)).drive("1!, 2, 3!"))


def test_3_3_secured_dice_cost_one_two_and_three_and_are_not_rolled():
    table = start(ROAD).put(markers=7)
    held = [table.say(f"{die} secured").car.markers for die in "123"]
    assert (held, table.at()) == ([6, 4, 1], 3)


def test_3_3_the_price_counts_secured_dice_only_and_starts_again_each_turn():
    table = start(ROAD).put(markers=9).drive("1!, 2!, 3 secured, 4, gas secured, stop")
    assert (table.car.markers, lost(table)) == (6, False)
    assert table.drive("5 secured").car.markers == 5


def test_3_3_only_markers_already_held_can_pay():
    table = start(ROAD).put(markers=2).drive("1 secured")
    with pytest.raises(IllegalMove, match=r"costs 2 s.*hold 1"):
        table.say("2 secured")


def test_3_3_securing_is_an_option():
    assert start(ROAD, securing=False, time_attack=False).put(markers=9).legal == {"1"}
