"""What holds in every race, on made-up tracks and with drivers resigning at any moment."""

from collections import Counter

import pytest

from pacenote.games.grandprix import events
from pacenote.games.grandprix.state import DiceOff, Over
from tests.games.grandprix.table import random_race

SEEDS = range(150)


@pytest.fixture(scope="module")
def races():
    return [list(random_race(seed, resigning=0.03 * (seed % 2)))[-1] for seed in SEEDS]


def test_every_car_is_running_in_order_or_out(races):
    for match in races:
        for state in map(match.state_at, range(len(match.steps) + 1)):
            out = [gone.seat for gone in state.out]
            assert sorted([*state.order, *out]) == list(range(len(match.seats)))
            spaces = [state.spaces[seat] for seat in state.order]
            assert spaces == sorted(spaces, reverse=True)
            assert all(3 <= state.control[seat] <= 12 for seat in state.order)
            assert set(state.to_move) <= set(state.order)
            assert isinstance(state.phase, DiceOff | Over) or state.driver in state.order


def test_the_events_account_for_every_space_moved(races):
    for match in races:
        spaces = [0] * len(match.seats)
        for event in (event for step in match.steps for event in step.events):
            if isinstance(event, events.Drove | events.Pushed):
                assert spaces[event.seat] == event.source < event.target
                spaces[event.seat] = event.target
        assert tuple(spaces) == match.state.spaces


def test_no_car_has_two_turns_in_a_round(races):
    turns = Counter(
        (number, step.before.round, event.seat)
        for number, match in enumerate(races)
        for step in match.steps
        for event in step.events
        if isinstance(event, events.Rolled)
    )
    assert set(turns.values()) == {1}


def test_only_a_car_over_the_line_has_finished(races):
    for match in races:
        length = match.rules.setup.length
        over = [seat for seat, space in enumerate(match.state.spaces) if space > length]
        assert [row.seat for row in match.pending.standings if row.finished] == over
        assert len(over) == bool(match.state.order)


def test_every_kind_of_event_happens_and_is_told_in_a_sentence(races):
    kinds = set()
    for match in races:
        for step in match.steps:
            kinds.update(type(event) for event in step.events)
            assert [line[-1] in ".!" for line in match.narrate(step)] == [True] * len(step.events)
    assert kinds >= set(events.CarEvent.__subclasses__()) | {events.NobodyWon, events.GridTied}
