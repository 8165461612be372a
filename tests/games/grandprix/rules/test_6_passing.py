import pytest

from tests.games.grandprix.table import (
    ANN,
    BO,
    CY,
    DI,
    FAIL,
    HOLD,
    Table,
)


@pytest.mark.parametrize("start", [2, 4])
def test_6_1_leaving_a_space_behind_another_car_is_a_pass(start):
    table = Table(start, 4).high(4)
    assert (table.state.spaces, table.due) == ((4, 4), ("check", ANN))


def test_6_1_ending_in_an_occupied_space_is_no_pass_and_nor_is_leaving_in_front():
    table = Table(2, 4).high(2)
    assert table.due == ("speed", BO)
    assert table.high(3).state.spaces == (4, 7)


def test_6_2_the_passing_driver_takes_one_check_however_many_cars():
    table = Table(4, 4, 4, 4).high(2).roll(HOLD, HOLD, HOLD, HOLD)
    assert [step.pending.seat for step in table.match.steps[2:]] == [ANN, BO, CY, DI]
    assert table.state.spaces[ANN] == 6


def test_6_2_a_stopped_car_keeps_its_place_in_the_queue():
    state = Table(4, 4, 4).high(2).roll(FAIL, 2, FAIL, 2, HOLD).state
    assert state.queue(4) == (CY, ANN, BO)


def test_6_3_the_passed_check_even_when_the_passing_car_was_stopped():
    assert Table(4, 4).high(2).roll(FAIL, 3).due == ("check", BO)


@pytest.mark.parametrize(("control", "face"), [(9, 1), (3, 2), (3, 5)])
def test_6_3_nobody_checks_if_the_passing_car_crashes(control, face):
    assert Table(4, 4, controls=(control, 9)).high(2).roll(FAIL, face).due == ("speed", BO)


def test_6_4_a_pushed_car_must_be_passed_again():
    table = Table(4, 4).high(3).roll(HOLD, FAIL, 6)
    assert (table.state.queue(5), table.due) == ((BO, ANN), ("check", ANN))
    assert table.roll(HOLD, HOLD).state.spaces == (7, 5)
