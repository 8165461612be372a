import pytest

from pacenote.core.chance import Roll
from pacenote.core.errors import IllegalMove
from pacenote.core.protocol import Resignation
from tests.games.grandprix.table import (
    ANN,
    BO,
    CY,
    FAIL,
    HOLD,
    Table,
    new_match,
    track,
)


def test_9_1_a_lone_car_does_not_roll_for_the_grid():
    assert new_match(track(), 1).pending.what == "speed"


def test_9_2_a_check_that_cannot_fail_is_still_rolled():
    assert Table(0, control=11, hazards={1: "check+3"}).high(2).due == ("check", ANN)


def test_9_3_resigned_and_crashed_cars_rank_together():
    table = Table(4, 4, 0).resign(CY).high(2).roll(FAIL, 1).resign(BO)
    reasons = [(seat, reason) for seat, _, reason in table.standings]
    assert reasons == [(BO, "resigned"), (ANN, "crashed"), (CY, "resigned")]


def test_9_3_a_driver_may_resign_during_the_dice_off():
    match = new_match(track(), 3)
    match.play_text("roll grid: 1, 2")
    match.play(Resignation(BO))
    match.play_text("roll grid: 3, 3")
    assert (match.state.order, match.state.driver) == ((CY, ANN), CY)


def test_9_3_nobody_resigns_twice():
    with pytest.raises(IllegalMove, match="seat 2 is not in the race"):
        Table(0, 0).resign(BO).resign(BO)


def test_9_4_the_drivers_resignation_ends_the_turn():
    assert Table(4, 4).high(2).roll(HOLD).resign(ANN).due == ("speed", BO)


def test_9_4_a_car_that_resigns_takes_no_check():
    assert Table(4, 4, 4).high(2).roll(HOLD).resign(BO).due == ("check", CY)
    assert Table(4, 4, 4).high(2).resign(BO).roll(HOLD).due == ("check", CY)


def test_9_4_with_nobody_left_to_pass_there_is_no_check_unless_it_has_failed():
    assert Table(4, 4).high(2).resign(BO).state.spaces[ANN] == 6
    assert Table(4, 4).high(2).roll(FAIL).resign(BO).due == ("failure", ANN)


def test_9_5_a_stop_on_the_sticker_arrives_and_one_before_it_is_short():
    table = Table(0, hazards={3: ("stop", "stop")}).roll((5, 3))
    high, controlled = table.rules.outlooks(table.state)
    assert (high.stopped, controlled.arrives) == (1, 1)


def test_9_6_bikes_race_as_cars_do():
    bots = ("club", "novice")
    cars, bikes = (new_match(track(), bots=bots, vehicle=kind) for kind in ("cars", "bikes"))
    assert list(cars.run()) == list(bikes.run())


def test_every_die_is_one_real_d6():
    match = new_match(track(control=6), 4, bots=("random",) * 4)
    rolls = [step.pending for step in match.run() if isinstance(step.pending, Roll)]
    counts = {roll.what: len(roll.dice) for roll in rolls}
    assert counts == {"grid": 2, "speed": 2, "check": 2, "failure": 1}
    dice = {(die.faces, die.weights) for roll in rolls for die in roll.dice}
    assert dice == {(tuple("123456"), (1,) * 6)}
