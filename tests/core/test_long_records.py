"""A very long race keeps few of its states, and nobody can tell."""

import json
import tracemalloc

import pytest

from pacenote.core import history
from pacenote.core.errors import IllegalMove
from pacenote.core.protocol import Hint
from pacenote.core.record import read_record, write_record
from pacenote.games.bobsleigh.rules import game_master
from pacenote.kit.registry import all_games, find_game
from tests.consulting import quick_match, raced
from tests.hosts import bob_match


@pytest.fixture
def sparing(monkeypatch):
    return lambda: monkeypatch.setattr(history, "STATES_KEPT", 1)


@pytest.mark.parametrize("game", [game.name for game in all_games()])
def test_states_that_are_worked_out_again_are_the_same(game, sparing):
    whole = raced(quick_match(game, ("Ann", "Bo")), "random", steps=70)
    if not whole.finished:
        whole.play(Hint(whole.pending.seats[0]))
    raced(whole, "random", steps=200)
    sparing()
    spare = read_record(json.loads(write_record(whole, private=True)), find_game)
    for step, same in zip(reversed(whole.steps), reversed(spare.steps), strict=True):
        assert (step.before, step.pending, tuple(step.events)) == (
            same.before,
            same.pending,
            tuple(same.events),
        )
    spare.rewind(13)
    assert spare.state == whole.state_at(13)


def test_an_order_that_is_sent_again_keeps_no_copy_of_the_whole_field(sparing):
    sparing()
    match, orders = bob_match([f"Player {n}" for n in range(500)]), 3000
    match.play_text("referee: postal")
    tracemalloc.start()
    for number in range(orders):
        match.play_text(f"seat {number % 7 + 1}: {number % 6 + 1}S 3T")
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept / orders < 500 * 8 / 10


@pytest.mark.parametrize(
    ("limit", "ruling"),
    [("MOST_CORRECTED_ORDERS", "seat 1 to 4S 4S"), ("MOST_CORRECTED_LINES", "lines to 4 4")],
)
def test_corrections_have_a_limit(monkeypatch, limit, ruling):
    monkeypatch.setattr(game_master, limit, 2)
    match, amend = bob_match(["Ann"]), f"referee: amend run 1 {ruling}"
    run = "referee: postal", "referee: close run 1", "typed corner 1: 3", "typed corner 2: 3"
    for step in (*run, amend, amend):
        match.play_text(step)
    with pytest.raises(IllegalMove, match="takes 2 corrections"):
        match.play_text(amend)
