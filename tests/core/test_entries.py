"""People who join after set-up, with postal Bobsleigh as the game that takes them."""

import json

import pytest

from pacenote.core.errors import BadInput, IllegalMove
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Entry
from pacenote.core.record import write_record
from pacenote.files.records import parse_record
from tests.hosts import bob_match, new_match


def postal(*steps, seats=()):
    match = bob_match(seats)
    for step in ("referee: postal", *steps):
        match.play_text(step)
    return match


def test_a_record_lists_every_seat_and_replays_the_entries():
    match = postal("entry:  Zoë ", "seat 2: 3S 3S", "entry: Bo: the 2nd", seats=["Ann"])
    text = write_record(match, private=True)
    assert [seat["name"] for seat in json.loads(text)["seats"]] == ["Ann", "Zoë", "Bo: the 2nd"]
    again = parse_record(text.encode())
    assert (again.state, again.opening_seats) == (match.state, (Seat("Ann"),))


def test_an_entry_opens_no_sealed_orders():
    match = postal("entry: Ann", "seat 1: 6T 6T", "entry: Bo")
    assert "6T" not in write_record(match)
    assert parse_record(write_record(match).encode()).names == ("Ann", "Bo")


def test_a_correction_that_brings_a_player_back_opens_no_sealed_orders():
    first_run = ["seat 1: 3S 3S", "seat 2: 1T 1T", "referee: close run 1"]
    first_run += ["typed corner 1: 5", "typed corner 2: 5"]
    match = postal(*first_run, "seat 1: 6T 6T", seats=["Ann", "Bo"])
    assert match.pending.seats == (0,)
    match.play_text("referee: amend run 1 seat 2 to 4S 4S")
    assert match.pending.seats == (0, 1)
    assert "6T" not in write_record(match)


def test_seats_that_differ_from_the_entries_are_refused():
    record = json.loads(write_record(postal("entry: Ann")))
    record["seats"][0]["name"] = "Bo"
    with pytest.raises(BadInput, match="not the drivers who entered"):
        parse_record(json.dumps(record).encode())


def test_a_refused_or_rewound_entry_leaves_no_seat():
    match = postal("entry: Ann")
    with pytest.raises(IllegalMove, match="two drivers are named"):
        match.play(Entry("ANN"))
    match.rewind(1)
    assert match.names == ()
    match.play(Entry("Ann"))
    assert match.names == ("Ann",)


def test_entries_stop_at_the_games_limit():
    match = postal(seats=[f"Player {number}" for number in range(500)])
    with pytest.raises(IllegalMove, match="500 drivers at most"):
        match.play(Entry("One more"))


def test_a_game_that_takes_no_entries_refuses_them_and_needs_its_seats():
    match = new_match()
    with pytest.raises(IllegalMove, match="late entries"):
        match.play(Entry("Bo"))
    assert match.names == ("Ann",)
    with pytest.raises(BadInput, match="1 to 4 drivers"):
        Match(match.course, match.options, [], Dice.seeded(1), entries_follow=True)
