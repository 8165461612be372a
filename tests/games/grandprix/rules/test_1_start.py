from pacenote.core.protocol import Outcome
from tests.games.grandprix.table import ANN, BO, CY, DI, Table, new_match, track


def roll_off(match, *rolls):
    rollers = []
    for dice in rolls:
        assert match.pending.what == "grid"
        rollers.append(match.pending.seat)
        match.play(Outcome(tuple(dice)))
    return rollers


def test_1_1_cars_start_on_space_0_with_the_courses_control():
    state = new_match(track(control=11), 3).state
    assert (state.spaces, state.control) == ((0, 0, 0), (11, 11, 11))


def test_1_2_the_highest_roll_takes_pole_and_the_rest_follow():
    match = new_match(track(), 3)
    roll_off(match, "12", "66", "34")
    assert (match.state.order, match.state.driver) == ((BO, CY, ANN), BO)


def test_1_2_drivers_who_tie_roll_again_among_themselves_only():
    match = new_match(track(), 4)
    rollers = roll_off(match, "22", "55", "13", "46", "11", "11", "11", "12", "66", "56")
    assert rollers == [ANN, BO, CY, DI, BO, DI, BO, DI, ANN, CY]
    assert match.state.order == (DI, BO, ANN, CY)


def test_1_2_a_grid_by_seats_needs_no_roll():
    match = new_match(track(), 3, grid="seats")
    assert (match.state.order, match.pending.what) == ((ANN, BO, CY), "speed")


def test_1_3_a_space_never_fills_and_queues_in_order_of_arrival():
    table = Table(*[0] + [3] * 7).high(3)
    assert table.state.queue(3) == (1, 2, 3, 4, 5, 6, 7, ANN)
