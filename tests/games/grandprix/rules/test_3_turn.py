import pytest

from pacenote.core.errors import IllegalMove
from tests.games.grandprix.table import (
    ANN,
    CY,
    HOLD,
    Table,
)


@pytest.mark.parametrize(("speed", "space"), [("high", 5), ("controlled", 2)])
@pytest.mark.parametrize("dice", [(2, 5), (5, 2)])
def test_3_1_high_speed_is_the_higher_die_and_controlled_the_lower(dice, speed, space):
    assert Table(0).roll(dice).take(speed).state.spaces == (space,)


def test_3_1_a_double_is_one_die_at_controlled_speed_with_no_decision():
    table = Table(0, hazards={2: ("stop", "wear")}).roll((4, 4))
    assert (table.state.spaces, table.state.control) == ((4,), (8,))


def test_3_2_the_car_moves_toward_the_sticker_a_space_at_a_time():
    table = Table(3, hazards={5: "check"}).high(6)
    assert (table.state.phase.turn.sticker, table.state.spaces) == (9, (5,))
    assert table.roll(HOLD).state.spaces == (9,)


def test_3_3_a_step_is_the_pass_then_the_queue_then_the_hazard():
    table = Table(4, 4, 5, hazards={5: "check"}).high(2)
    assert table.state.phase.check.reason == "passing"
    table.roll(HOLD, HOLD)
    assert (table.state.queue(5), table.state.phase.check.reason) == ((CY, ANN), "hazard")


def test_3_3_a_hazard_acts_on_the_stickers_space_but_not_where_the_turn_starts():
    assert Table(2, hazards={2: "wear", 4: "wear"}).high(2).state.control == (8,)


@pytest.mark.parametrize(
    ("step", "why"),
    [
        ("seat 2: high", "the turn of seat 1"),
        ("seat 1: fast", "Write high or controlled"),
        ("roll speed: 1, 2", "Seat 1 must choose a speed"),
    ],
)
def test_3_1_only_the_driver_chooses_and_only_a_speed(step, why):
    with pytest.raises(IllegalMove, match=why):
        Table(0, 0).roll((2, 5)).match.play_text(step)


def test_3_1_the_dice_come_before_the_choice():
    with pytest.raises(IllegalMove, match="The speed roll comes first"):
        Table(0).take("high")
