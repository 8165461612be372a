from pacenote.games.grandprix.rules.order import up_next
from tests.games.grandprix.table import ANN, BO, CY, DI, FAIL, HOLD, Table


def drivers(table, turns):
    order = []
    for _ in range(turns):
        order.append(table.state.driver)
        table.roll((2, 2))
    return order


def test_2_1_every_running_car_takes_one_turn_in_a_round():
    table = Table(10, 5, 0)
    assert drivers(table, 6) == [ANN, BO, CY] * 2
    assert table.state.round == 3


def test_2_2_the_highest_control_goes_first_then_the_furthest():
    table = Table(20, 15, 10, 5, controls=(9, 8, 8, 10))
    assert drivers(table, 5) == [ANN, DI, BO, CY, DI]


def test_2_2_position_settles_the_rest():
    assert Table(20, 5, 5).roll((2, 2)).state.driver == BO


def test_2_2_the_next_to_go_is_chosen_afresh():
    table = Table(5, 5, 1).high(2)
    assert up_next(table.state) == BO
    table.roll(HOLD, FAIL, 4)
    assert table.state.driver == CY
