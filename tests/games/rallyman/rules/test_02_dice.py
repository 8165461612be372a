import pytest

from pacenote.core.errors import IllegalMove
from tests.games.rallyman.table import start, straight

ROAD = straight(30)


def test_2_1_each_die_moves_one_space_whatever_it_shows_and_is_used_once():
    table = start(ROAD).drive("1!, 2, gas!")
    assert table.at() == 3
    assert table.dice == {"3", "gas"}
    assert table.drive("gas").dice == {"3"}


@pytest.mark.parametrize(
    ("die", "gear", "hazards"),
    [("1", 1, 1), ("2", 2, 1), ("3", 3, 2), ("4", 4, 2), ("5", 5, 2), ("gas", 5, 1)],
)
def test_2_2_hazard_faces_out_of_six(die, gear, hazards):
    table = start(ROAD).put(1, gear=gear).say(die)
    assert table.odds == [{"clear": 6 - hazards, "hazard": hazards}]


def test_2_2_hazard_faces_are_options():
    table = start(ROAD, gear_hazards=(0, 6, 3, 2, 2), gas_hazards=4).say("attack 1 2 3 gas")
    assert table.odds == [
        {"clear": 6},
        {"hazard": 6},
        {"clear": 3, "hazard": 3},
        {"clear": 2, "hazard": 4},
    ]


@pytest.mark.parametrize(
    ("gear", "gears"), [(1, "12"), (2, "123"), (3, "234"), (4, "345"), (5, "45")]
)
def test_2_3_the_next_gear_is_the_same_one_higher_or_one_lower(gear, gears):
    assert start(ROAD).put(1, gear=gear).dice == {*gears, "gas"}


def test_2_3_a_car_in_third_may_play_4_3_2_1():
    table = start(ROAD).put(1, gear=3).drive("4, 3, 2, 1")
    assert (table.at(), table.car.gear) == (5, 1)


def test_2_3_from_gear_0_only_die_1_may_be_played():
    assert start(ROAD).dice == {"1"}


def test_2_4_gas_keeps_the_gear_and_may_come_first_between_or_last():
    table = start(ROAD).put(1, gear=3).drive("gas")
    assert table.car.gear == 3
    assert table.drive("4, gas").car.gear == 4
    assert table.drive("stop, 5, gas").car.gear == 5


@pytest.mark.parametrize("damage", range(5))
def test_2_5_a_turn_uses_five_gear_dice_less_damage_whichever_they_are(damage):
    table = start(ROAD).put(1, gear=5, damage=damage)
    for die in "54321"[: 5 - damage]:
        table.drive(die)
    assert table.dice == {"gas"}


@pytest.mark.parametrize(
    ("tyres", "flats", "gas"),
    [("asphalt", 0, 2), ("asphalt", 1, 1), ("asphalt", 2, 0), ("snow", 0, 1), ("snow", 2, 0)],
)
def test_2_5_a_turn_uses_two_gas_dice_or_one_on_snow_tyres_less_flats(tyres, flats, gas):
    table = start(ROAD, tyres=tyres).put(1, gear=3, flats=flats)
    for _ in range(gas):
        table.drive("gas")
    assert table.dice == {"2", "3", "4"}


def test_2_6_a_turn_plays_at_least_one_die():
    table = start(ROAD)
    for move in ("stop", "stay"):
        with pytest.raises(IllegalMove):
            table.say(move)
    assert "stop" in table.drive("1").legal


@pytest.mark.parametrize(("gear", "seconds"), [(1, 50), (2, 40), (3, 30), (4, 20), (5, 10)])
def test_2_6_a_turn_ends_with_the_card_of_the_current_gear(gear, seconds):
    assert start(ROAD).put(1, gear=gear).drive("gas, stop").car.chrono == seconds


def test_2_6_card_times_are_an_option():
    assert start(ROAD, card_seconds=(9, 7, 5, 3, 1)).drive("1, 2, stop").car.chrono == 7


def test_2_6_a_turn_ends_by_itself_when_no_die_is_left():
    table = start(ROAD).drive("1, 2, 3, 4, 5, gas, gas")
    assert table.car.chrono == 10
    assert table.dice == {"4", "5", "gas"}
