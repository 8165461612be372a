import pytest

from tests.games.grandprix.table import (
    ANN,
    BO,
    Table,
)


def test_4_clear_does_nothing_and_each_speed_has_its_own_effect():
    table = Table(0, hazards={1: ("stop", "clear"), 2: ("wear", "clear")})
    state = table.roll((6, 3)).take("controlled").state
    assert (state.spaces, state.control) == ((3,), (9,))


@pytest.mark.parametrize(
    ("effect", "holds", "fails"),
    [("check", (4, 5), (5, 5)), ("check-2", (3, 4), (4, 4)), ("check+1", (5, 5), (5, 6))],
)
def test_4_a_check_is_against_control_plus_or_minus_its_number(effect, holds, fails):
    assert Table(0, hazards={1: effect}).high(3).roll(holds).state.spaces == (3,)
    assert Table(0, hazards={1: effect}).high(3).roll(fails).due == ("failure", ANN)


def test_4_wear_costs_1_control_and_the_car_goes_on():
    state = Table(0, hazards={1: "wear"}).high(3).state
    assert (state.spaces, state.control) == ((3,), (8,))


def test_4_stop_ends_the_turn_in_its_space():
    table = Table(0, 9, hazards={2: "stop"}).high(6)
    assert (table.state.spaces, table.state.control, table.due) == ((2, 9), (9, 9), ("speed", BO))
