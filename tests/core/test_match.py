import inspect
import re
from collections import Counter

import pytest

from pacenote.core.errors import BadInput
from pacenote.core.match import Dice, Match, Seat
from pacenote.files.courses import shipped_course
from pacenote.games.rallyman.options import Options as RallyOptions
from tests.regatta import WIND, Options, river

ADA, BO, CY, BOT = Seat("Ada"), Seat("Bo"), Seat("Cy"), Seat("Bot", "random")


def regatta(*steps, seats=(ADA, BO, CY), dice=None):
    match = Match(river(), Options(), seats, dice or Dice.seeded(1))
    for step in steps:
        match.play_text(step)
    return match


def rally(*steps, seats=(ADA, BOT)):
    match = Match(shipped_course("first-gear"), RallyOptions(), seats, Dice.seeded(1))
    for step in steps:
        match.play_text(step)
    return match


def shown(match, seat=None):
    return [match.text(step) for step in match.open_steps(seat)]


@pytest.mark.parametrize(
    ("seats", "message"),
    [
        ((), "1 to 4 drivers, not 0"),
        ((ADA,) * 5, "not 5"),
        ((ADA, Seat("ADA")), "seat 2: two drivers"),
        ((Seat(" "),), "seat 1"),
    ],
)
def test_seats_are_checked(seats, message):
    with pytest.raises(BadInput, match=message):
        regatta(seats=seats)


def test_a_seed_repeats_a_race_and_another_seed_does_not():
    def race(seed):
        match = regatta(seats=(BOT, Seat("Other", "random")), dice=Dice.seeded(seed))
        return [match.text(step) for step in match.run()]

    assert race(1) == race("1") != race(2)


def test_running_stops_for_a_person_once_the_bots_have_ordered():
    match = regatta(seats=(ADA, BOT))
    assert [step.given.seat for step in match.run()] == [1]
    assert (match.pending.seats, match.bot_to_move()) == ((0,), None)


def test_with_real_dice_only_a_persons_rolls_are_waited_for():
    match = rally("seat 1: tyres asphalt", seats=(ADA, Seat("Bot", "novice")))
    list(match.run(typed_dice=True))
    match.play_text("seat 1: 1")
    assert (list(match.run(typed_dice=True)), match.person_rolls()) == ([], True)
    for step in ("typed die 1: clear", "seat 1: stop", "seat 1: 2", "typed die 2: clear"):
        match.play_text(step)
    match.play_text("seat 1: stop")
    assert any(match.text(step).startswith("roll") for step in match.run(typed_dice=True))


def test_a_race_without_its_seed_cannot_roll():
    match = regatta("seat 1: row 1", "seat 2: row 1", seats=(ADA, BO), dice=Dice("pinned", None))
    assert match.pending == WIND
    with pytest.raises(BadInput, match="does not hold its dice"):
        match.roll()


def test_rewinding_restores_the_state_and_gives_the_same_dice_again():
    match = rally(seats=(BOT,))
    steps = list(match.run())
    match.rewind(7)
    assert match.state == steps[7].before
    assert list(match.run()) == steps[7:]


def test_a_move_can_be_taken_back_with_the_bots_replies_until_a_die_is_rolled():
    assert rally().take_back_point() is None
    match = rally("seat 1: tyres snow", "seat 2: tyres snow")
    assert match.take_back_point() == 0
    match.play_text("seat 1: 1")
    assert match.take_back_point() == 2
    match.roll()
    assert match.take_back_point() is None


def test_a_sealed_order_can_be_taken_back_only_until_it_is_opened():
    match = regatta("seat 1: row 1", "seat 2: row 2")
    assert match.take_back_point() == 1
    match.play_text("seat 3: row 3")
    assert match.take_back_point() is None


def test_a_sealed_order_is_shown_only_to_its_own_seat_until_the_round_is_over():
    first_round = ["seat 2: row 2", "seat 1: row 1", "seat 3: row 3"]
    match = regatta(*first_round, "seat 3: row 1")
    assert shown(match) == shown(match, 0) == first_round
    assert shown(match, 2) == [*first_round, "seat 3: row 1"]


def test_a_ruling_or_a_resignation_is_shown_at_once_and_opens_nothing():
    match = regatta("seat 1: row 2", "referee: set back 1", "seat 2: resign")
    assert shown(match) == ["referee: set back 1", "seat 2: resign"]


def test_every_attribute_of_a_match_is_read_only():
    """Those that are `Final` are held so by mypy."""
    match = rally()
    final = re.findall(r"self\.(\w+): Final", inspect.getsource(Match))
    assert {name for name in vars(match) if not name.startswith("_")} == set(final)
    for name in "game", "seats", "opening_seats", "dice", "steps", "state", "pending", "papers":
        with pytest.raises(AttributeError, match="no setter"):
            setattr(match, name, getattr(match, name))


def test_a_snapshot_stays_as_it_was():
    match = rally(seats=(BOT, Seat("Other", "random")))
    snapshot = match.snapshot()
    steps = list(match.run())
    assert (len(snapshot.steps), snapshot.finished) == (0, False)
    assert list(snapshot.run()) == steps


def test_a_fork_races_as_a_new_match_with_its_seed_would():
    fresh = rally(seats=(BOT,))
    other, same = fresh.fork(2), fresh.fork(1)
    assert list(same.run()) == list(fresh.run()) != list(other.run())


def test_a_seat_is_handed_to_a_bot_and_back():
    match = rally()
    match.hand_to_bots({0: "club"})
    assert (match.seats, match.own_seats()) == ((Seat("Ada", "club"), BOT), (ADA, BOT))
    match.hand_to_bots({})
    assert match.seats == (ADA, BOT)


def test_nobody_sits_down_under_a_name_that_is_taken():
    match = regatta()
    with pytest.raises(BadInput, match="two drivers are named"):
        match.sit_down(0, "BO", "luck")
    assert (match.opening_seats, match.dice.entropy) == ((ADA, BO, CY), ())


def test_the_random_bot_takes_each_choice_about_as_often():
    match = rally(seats=(BOT,))
    choices = match.rules.choices(match.view(0))
    taken = Counter(match.fork(seed).bot_decision(0).move for seed in range(200 * len(choices)))
    assert len(choices) > 1
    assert all(150 < taken[choice] < 250 for choice in choices)
