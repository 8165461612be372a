import pytest

from pacenote.core.errors import IllegalMove
from pacenote.games.rallyman.events import CardTaken, GasGivenUp, LostControl
from tests.games.rallyman.table import bump, corner, start, straight

ROAD = straight(30)


def attacks(table):
    return {move.removeprefix("attack ") for move in table.legal if move.startswith("attack")}


def test_4_1_the_dice_are_rolled_together_and_each_gains_a_marker_at_once():
    table = start(ROAD).say("attack 1 2 3 gas")
    assert (table.car.markers, len(table.odds)) == (4, 4)


def test_4_1_the_markers_stay_whatever_follows():
    table = start(ROAD).attack("1! 2! 3! 4").drive("1, 2, 3").roll("spin")
    assert (table.car.markers, table.car.chrono) == (4, 60)


def test_4_1_an_attack_takes_two_dice_or_more_and_replaces_driving_die_by_die():
    table = start(ROAD)
    assert "1" not in attacks(table)
    assert {"1 2", "1 gas", "1 2 3 4 5 gas gas"} <= attacks(table)
    assert not attacks(table.drive("1"))


def test_4_1_no_die_of_an_attack_can_be_secured():
    assert start(ROAD).put(markers=9).attack("1! 2").legal == {"1"}


def test_4_1_time_attack_is_an_option():
    assert not attacks(start(ROAD, time_attack=False))


def test_4_2_a_clean_line_obeys_section_2():
    table = start(ROAD, tyres="snow").put(1, gear=1, damage=3)
    assert attacks(table) == {"1 2", "2 3", "1 gas", "2 gas", "1 2 gas", "2 3 gas"}


def test_4_2_a_clean_line_obeys_traffic():
    table = start(straight(9, narrow=True), seats=2).put(3, seat=1)
    assert attacks(table) == {"1 2", "1 gas"}


def test_4_2_a_clean_line_is_never_too_fast_for_a_corner():
    assert attacks(start(straight(1), corner(1), ROAD)).isdisjoint({"1 2", "1 2 3"})
    assert "1 2" in attacks(start(straight(1), corner(1, shortcut=2), ROAD))


def test_4_2_a_clean_line_may_be_one_over_a_bump_but_not_two():
    assert "1 2 3" in attacks(start(straight(2), bump(2), ROAD))
    assert "1 2 3" not in attacks(start(straight(2), bump(1), ROAD))


def test_4_2_a_clean_line_does_not_finish_before_its_last_die():
    table = start(straight(2))
    assert max(len(hand.split()) for hand in attacks(table)) == 3
    with pytest.raises(IllegalMove, match="no clean line"):
        table.say("attack 1 2 3 4")


def test_4_2_hazards_play_no_part_in_a_clean_line():
    table = start(straight(1), bump(1), ROAD).attack("1! 2! gas!").drive("1")
    assert table.legal == {"2", "gas hazard"}


def test_4_3_each_die_is_the_next_step_of_some_clean_line():
    table = start(ROAD).put(1, gear=3).attack("2 3 4")
    assert table.legal == {"2", "4"}


def test_4_3_there_is_no_stopping_early():
    table = start(ROAD).attack("1 2 3").drive("1, 2")
    assert table.legal == {"3"}
    assert table.drive("3").car.chrono == 30


@pytest.mark.parametrize(("line", "place"), [("1, gas hazard, 2", 3), ("1, 2, 3, gas hazard", 4)])
def test_4_3_the_driver_chooses_where_a_loss_of_control_falls(line, place):
    table = start(ROAD).attack("1! 2! 3 gas!").drive(line)
    assert (len(table.happened(LostControl)), table.at()) == (1, place)


def test_4_3_the_driver_chooses_between_two_gas_dice():
    table = start(ROAD).put(1, gear=2).attack("gas gas!")
    assert table.legal == {"gas", "gas hazard"}
    assert table.drive("gas").legal == {"gas hazard"}


def flat_in_attack(dice, *after, **car):
    table = start(corner(1, shortcut=1), *after, ROAD).put(**car)
    return table.attack(dice).drive("1 shortcut").roll("flat")


@pytest.mark.parametrize(("given", "left"), [("gas hazard", "gas"), ("gas", "gas hazard")])
def test_4_4_after_a_flat_the_driver_gives_up_a_gas_die_with_a_hazard_or_not(given, left):
    table = flat_in_attack("1 gas gas!")
    assert table.legal == {"give up gas", "give up gas hazard"}
    assert table.drive(f"give up {given}").legal == {left}
    assert table.car.markers == 3


def test_4_4_no_gas_die_is_given_up_while_those_in_hand_are_allowed():
    table = flat_in_attack("1 gas")
    assert (table.happened(GasGivenUp), table.legal) == ([], {"gas"})


def test_4_4_gas_dice_already_played_count_against_what_is_allowed():
    table = start(straight(1), corner(1, shortcut=1), ROAD).attack("1 2 gas gas")
    assert table.drive("1, gas shortcut").roll("flat").legal == {"2"}


def test_4_4_the_turn_ends_there_if_no_clean_line_is_left():
    table = flat_in_attack("1 2 gas", corner(1), flats=1)
    assert table.at() == "1 shortcut"
    assert table.happened(CardTaken) == [CardTaken(0, 1, 50, True)]
