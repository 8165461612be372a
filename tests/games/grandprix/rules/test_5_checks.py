import pytest

from tests.games.grandprix.table import (
    ANN,
    BO,
    CY,
    DI,
    DOUBLE_ONE,
    FAIL,
    HOLD,
    Table,
)


def test_5_1_a_check_uses_the_control_of_this_moment():
    table = Table(0, hazards={1: "wear", 2: "check"}).high(3)
    assert table.roll((4, 5)).due == ("failure", ANN)


@pytest.mark.parametrize(("control", "after"), [(3, 4), (11, 12), (12, 12)])
def test_5_1_double_one_always_passes_and_adds_control_up_to_12(control, after):
    state = Table(0, control=control, hazards={1: "check-10"}).high(3).roll(DOUBLE_ONE).state
    assert (state.spaces, state.control) == ((3,), (after,))


@pytest.mark.parametrize(
    ("face", "space", "control", "running"),
    [
        (1, 1, 9, ()),
        (2, 1, 8, (0,)),
        (3, 1, 8, (0,)),
        (4, 3, 8, (0,)),
        (5, 3, 8, (0,)),
        (6, 4, 9, (0,)),
    ],
)
def test_5_2_the_drivers_column_takes_no_modifier(face, space, control, running):
    state = Table(0, hazards={1: "check-2"}).high(3).roll(FAIL, face).state
    assert (state.spaces, state.control, state.order) == ((space,), (control,), running)


@pytest.mark.parametrize(
    ("face", "space", "control", "queue"),
    [
        (1, 4, 9, (CY, ANN)),
        (2, 4, 8, (CY, ANN, BO)),
        (3, 4, 8, (CY, ANN, BO)),
        (4, 4, 8, (BO, CY, ANN)),
        (5, 4, 8, (BO, CY, ANN)),
        (6, 5, 9, (CY, ANN)),
    ],
)
def test_5_2_the_column_of_a_driver_being_passed(face, space, control, queue):
    state = Table(4, 4, 4, 5).high(3).roll(HOLD, FAIL, face).state
    assert (state.spaces[BO], state.control[BO], state.queue(4)) == (space, control, queue)
    assert state.queue(5) == ((DI, BO) if face == 6 else (DI,))
    assert (BO in state.order) == (face != 1)


def test_5_3_a_free_space_has_no_hazard_and_no_passing_check():
    table = Table(0, 2, hazards={1: "check", 3: "wear"}).high(2).roll(FAIL, 6)
    assert (table.state.spaces, table.state.control, table.due) == ((3, 2), (9, 9), ("speed", BO))


def test_5_3_a_push_meets_no_hazard_and_does_not_use_the_turn():
    table = Table(4, 4, hazards={5: ("wear", "wear")}).roll((1, 1), HOLD, FAIL, 6)
    assert (table.state.spaces, table.state.control, table.due) == ((5, 5), (8, 9), ("speed", BO))


def test_5_3_free_spaces_come_after_the_original_stickers_hazard():
    table = Table(0, hazards={1: "check", 3: "check"}).high(3).roll(FAIL, 6)
    assert (table.state.spaces, table.due) == ((3,), ("check", ANN))
    assert table.roll(FAIL, 6).state.spaces == (5,)


def test_5_3_free_spaces_are_lost_if_stopped_even_on_the_sticker():
    assert Table(0, hazards={1: "check", 3: "stop"}).high(3).roll(FAIL, 6).state.spaces == (3,)


@pytest.mark.parametrize(("effect", "rolls"), [("wear", ()), ("check", (FAIL, 4))])
def test_5_4_control_of_2_is_a_crash_and_the_car_leaves_the_track(effect, rolls):
    table = Table(1, 0, controls=(3, 9), hazards={2: effect}).high(4).roll(*rolls)
    assert table.state.order == (BO,)
    assert table.roll((5, 5)).due == ("speed", BO)
