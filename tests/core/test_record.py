import json

import pytest

from pacenote.core.errors import BadInput, IllegalMove
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.record import read_record, write_record
from pacenote.files.courses import shipped_course
from pacenote.kit.registry import find_game


@pytest.fixture
def match():
    options = find_game("rallyman").options({"weather": "variable"})
    seats = [Seat("Ann", "random"), Seat("Bo", "random")]
    return Match(shipped_course("first-gear"), options, seats, Dice.seeded("secret"), "2026-01-31")


@pytest.fixture
def record(match):
    list(match.run())
    return json.loads(write_record(match))


def test_a_record_replays_without_its_seed(match, record):
    del record["dice"]["seed"]
    again = read_record(record, find_game)
    assert (again.state, again.seats, again.options) == (match.state, match.seats, match.options)
    assert again.finished


def test_the_seed_is_private_until_the_race_is_over(match):
    assert "secret" not in write_record(match)
    private = json.loads(write_record(match, private=True))
    assert (private["private"], private["dice"]["seed"]) == (True, "secret")
    list(match.run())
    finished = json.loads(write_record(match, private=True))
    assert (finished["private"], finished["dice"]["seed"]) == (False, "secret")


@pytest.mark.parametrize(
    "step", ["seat 9: 1", "roll die 1: seven", "referee: go", "win", "", 3, None]
)
def test_the_first_illegal_step_is_named(record, step):
    record["steps"][7] = record["steps"][9] = step
    with pytest.raises(IllegalMove, match=r"^step 8 .*use the original"):
        read_record(record, find_game)


def test_nothing_may_follow_the_finish(record):
    record["steps"].append("seat 1: 1")
    with pytest.raises(IllegalMove, match=f"^step {len(record['steps'])} "):
        read_record(record, find_game)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 3, "steps": None, "new": 1}, "^format: .*Upgrade Pacenote"),
        ({"rules": 99}, "^rules: .*Upgrade Pacenote"),
        ({"rules": 0}, "^rules: .*use the original"),
        ({"game": "chess"}, "^game: there is no game 'chess'"),
        ({"course": "first-gear"}, "^course: 'first-gear' is not a table"),
        ({"options": {"sisu": 3}}, "^options, sisu: "),
        ({"steps": "seat 1: 1"}, "^steps: .* is not a list"),
        ({"seats": []}, "^seats: "),
        ({"format": None}, "not the record of a race"),
    ],
)
def test_a_fault_outside_the_steps(record, change, message):
    with pytest.raises(BadInput, match=message):
        read_record(record | change, find_game)
