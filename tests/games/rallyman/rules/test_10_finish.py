import pytest

from pacenote.games.rallyman.events import StageStarted
from tests.games.rallyman.table import corner, rally, stage, start, straight


def test_10_1_the_die_that_moves_beyond_the_last_space_finishes_and_ends_the_turn():
    table = start(straight(2)).drive("1, 2")
    assert table.car.status == "running"
    assert table.drive("3").standings[0].seconds == 30


def test_10_1_a_stage_may_end_with_a_corner():
    table = start(straight(1), corner(1, slide=2, slide_spaces=2)).drive("1, 2, gas")
    assert table.car.status == "running"
    assert table.drive("3").car.status == "finished"


def test_10_1_a_finished_car_blocks_nobody():
    table = start(straight(1, narrow=True), seats=3).drive("1, 2, 1, 2, 1, 2")
    assert [row.seconds for row in table.standings] == [40] * 3


def test_10_2_losing_control_over_the_line_costs_the_ordinary_card_and_one_damage():
    table = start(straight(2, damage=(2, 2))).drive("1!, 2!, 3!")
    assert (table.standings[0].seconds, table.car.damage) == (30, 1)


@pytest.mark.parametrize(("assistance", "status"), [(True, "running"), (False, "retired")])
def test_10_2_a_fifth_damage_retires_at_the_next_start_unless_assistance_comes(assistance, status):
    table = rally(stage(straight(2), assistance=assistance), stage(straight(9)), seats=2).fit()
    table.put(damage=4).drive("1!, gas!, gas!")
    assert table.car.status == "finished"
    table.drive("1, gas, gas").fit()
    assert (table.car.status, table.car.total) == (status, 50)
    assert table.happened(StageStarted)[-1].order == ((0, 1) if assistance else (1,))


def test_10_2_a_fifth_damage_at_the_last_finish_does_not_matter():
    assert start(straight(2)).put(damage=4).drive("1!, gas!, gas!").standings[0].finished


def test_10_3_stage_time_is_the_pile_minus_the_markers_left_which_do_not_carry_over():
    table = rally(stage(straight(3)), stage(straight(9))).fit()
    table.attack("1 2 3").drive("1, 2, 3, 4 secured").fit()
    assert (table.car.total, table.car.markers, table.car.chrono) == (30 + 20 - 2, 0, 0)
