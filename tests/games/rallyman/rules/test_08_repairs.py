import pytest

from pacenote.games.rallyman.events import StageStarted
from tests.games.rallyman.table import corner, rally, stage, start, straight

ROAD = straight(30)
CUT = corner(2, shortcut=3)


def test_8_1_a_flat_costs_a_gas_die_at_once():
    table = start(CUT, ROAD).drive("1 shortcut").roll("flat")
    assert table.drive("gas").dice == {"2"}


def test_8_1_dice_already_played_stand():
    table = start(straight(2), CUT, ROAD).drive("1, gas, gas shortcut").roll("flat")
    assert (table.at(), table.dice) == ("3 shortcut", {"2"})


def test_8_1_a_third_flat_retires_the_car_with_no_card():
    table = start(CUT, ROAD).put(flats=2).drive("1 shortcut").roll("flat")
    assert (table.car.retirement, table.car.chrono) == ("flats", 0)


def test_8_1_a_loss_already_charged_stands():
    table = start(straight(2), CUT, ROAD).put(flats=2).drive("1, 2, 3").roll("left").roll("flat")
    assert (table.car.retirement, table.car.chrono) == ("flats", 60)


def test_8_1_a_third_flat_on_the_die_that_lost_control_retires_before_the_charge():
    table = start(straight(2), CUT, ROAD).put(flats=2).drive("1!, 2!, 3 shortcut!").roll("flat")
    assert (table.car.retirement, table.car.chrono) == ("flats", 0)


@pytest.mark.parametrize("gear", [0, 1])
def test_8_2_the_spare_mends_one_flat_for_sixty_seconds_and_the_turn_goes_on(gear):
    table = start(ROAD, seats=2).put(1, gear=gear, flats=2).drive("spare")
    car = table.car
    assert (car.flats, car.spare, car.chrono, car.gear) == (1, False, 60, 0)
    assert (table.seat, table.dice) == (0, {"1"})
    assert "attack 1 gas" in table.legal


def test_8_2_the_spare_needs_a_flat_a_low_gear_and_the_start_of_a_turn():
    assert "spare" not in start(ROAD).legal
    assert "spare" not in start(ROAD).put(flats=1, spare=False).legal
    assert "spare" not in start(ROAD).put(1, flats=1, gear=2).legal
    assert "spare" not in start(ROAD).put(flats=1).drive("1").legal


def test_8_2_the_time_is_an_option():
    assert start(ROAD, spare_seconds=25).put(flats=1).drive("spare").car.chrono == 25


def after_a_stage(assistance, **car):
    sprint = stage(straight(1), assistance=assistance)
    return rally(sprint, stage(ROAD), sisu=True).fit("snow").put(**car).drive("1, 2")


@pytest.mark.parametrize(("move", "flats", "spare"), [("spare", 1, False), ("keep spare", 2, True)])
def test_8_3_between_stages_the_spare_may_mend_one_flat_for_no_time(move, flats, spare):
    table = after_a_stage(False, flats=2)
    assert table.legal == {"spare", "keep spare"}
    car = table.drive(move).car
    assert (car.flats, car.spare, car.chrono, car.total) == (flats, spare, 0, 40)


def test_8_3_the_weather_is_known_before_the_mending():
    table = rally(stage(straight(1), assistance=False), stage(ROAD), weather="variable")
    table.roll("clear").fit().put(flats=1).drive("1, 2").roll("hazard")
    assert (table.state.weather, table.legal) == ((True,), {"spare", "keep spare"})


def test_8_4_assistance_mends_all_restores_the_spare_and_offers_tyres_but_not_sisu():
    table = after_a_stage(True, flats=2, damage=3, spare=False, sisu=False)
    assert table.legal == {"tyres asphalt", "tyres snow"}
    car = table.fit("asphalt").car
    assert (car.flats, car.damage, car.spare, car.sisu, car.tyres) == (0, 0, True, False, "asphalt")


def test_8_4_without_assistance_everything_carries_over():
    table = after_a_stage(False, flats=1, damage=3, spare=False)
    car = table.car
    assert (car.flats, car.damage, car.spare, car.sisu, car.tyres) == (1, 3, False, True, "snow")
    assert len(table.happened(StageStarted)) == 2
