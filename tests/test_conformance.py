"""What every registered game must do. A toy game stands in for sealed orders and a referee."""

import json
import os
import subprocess
import sys
from itertools import islice
from math import prod
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from pacenote.core.chance import Roll
from pacenote.core.errors import IllegalMove
from pacenote.core.protocol import (
    Decide,
    Decision,
    Entry,
    Measurement,
    Outcome,
    Resignation,
    Ruling,
)
from pacenote.core.record import read_record, write_record
from pacenote.core.steps import read_step
from pacenote.files.courses import shipped_course
from pacenote.kit.registry import all_games
from tests.conformance import (
    any_game,
    check_sealed_orders,
    fingerprint,
    known_to,
    may_seal_again,
    new_match,
    positions,
)
from tests.regatta import Regatta, river

COURSES = {name: shipped_course(name) for game in all_games() for name in game.courses}
COURSES["regatta"] = river()
SEEDS = range(4)

EVERYDAY = {"regatta", *(game.courses[0] for game in all_games())}

every_course = pytest.mark.parametrize(
    "course",
    [
        pytest.param(course, id=name, marks=() if name in EVERYDAY else pytest.mark.slow)
        for name, course in COURSES.items()
    ],
)


def everywhere(course, one_in=1):
    chance = Random(0)
    for seed in SEEDS:
        for match in positions(new_match(course, seed), seed):
            if match.finished or chance.random() * one_in < 1:
                yield match


def finished(course):
    return [match for match in everywhere(course) if match.finished]


def viewers(match):
    return (None, *range(len(match.seats)))


@every_course
def test_a_race_ends_with_every_seat_ranked(course):
    matches = finished(course)
    assert len(matches) == len(SEEDS)
    for match in matches:
        rows = match.pending.standings
        assert sorted(row.seat for row in rows) == list(range(len(match.seats)))
        places = [row.place for row in rows]
        assert places == sorted(places)
        assert all(place == 1 + places.index(place) for place in places)
        assert not match.rules.running(match.state)


@every_course
def test_the_seats_waited_for_have_something_legal_and_nobody_else_has(course):
    for match in everywhere(course):
        waiting = match.pending.seats if isinstance(match.pending, Decide) else ()
        assert waiting or not isinstance(match.pending, Decide)
        assert set(waiting) <= set(match.rules.running(match.state))
        for seat in viewers(match):
            assert bool(match.rules.choices(match.view(seat))) == (seat in waiting)


@every_course
def test_every_choice_is_accepted_has_a_preview_and_round_trips(course):
    for match in everywhere(course, one_in=10):
        rules = match.rules
        for seat in getattr(match.pending, "seats", ()):
            moves = rules.choices(match.view(seat))
            assert len({rules.write_move(move) for move in moves}) == len(moves)
            for move in moves:
                assert rules.read_move(rules.write_move(move)) == move
                after, _ = rules.apply(match.state, Decision(seat, move))
                assert after != match.state or seat in may_seal_again(match)
            assert 0 <= rules.preview(match.view(seat), moves[:1]).risk <= 1


def falls(roll, most=216):
    """Every way that it can fall or, of a great handful of dice, a few."""
    if prod(len(die.faces) for die in roll.dice) <= most:
        return [faces for faces, _ in roll.outcomes()]
    chance = Random(0)
    return [tuple(chance.choice(die.faces) for die in roll.dice) for _ in range(20)]


@every_course
def test_weights_are_positive_and_every_fall_is_accepted(course):
    for match in everywhere(course, one_in=3):
        if isinstance(roll := match.pending, Roll):
            assert roll.dice
            for die in roll.dice:
                assert len(set(die.faces)) == len(die.faces) == len(die.weights) > 0
                assert all(type(weight) is int and weight > 0 for weight in die.weights)
            for faces in falls(roll):
                assert match.rules.apply(match.state, Outcome(faces))[0] != match.state


def illegal_inputs(match, last_move):
    pending, seats = match.pending, range(-1, len(match.seats) + 1)
    waiting = getattr(pending, "seats", ())
    allowed = {*waiting, *may_seal_again(match)}
    yield from (Decision(seat, last_move) for seat in seats if seat not in allowed)
    yield from (Decision(seat, junk) for seat in allowed for junk in (None, "nonsense"))
    yield from (Resignation(s) for s in seats if s not in match.rules.running(match.state))
    yield Ruling("nonsense")
    yield Measurement("nonsense")
    yield Outcome(())
    faces = tuple(die.faces[0] for die in getattr(pending, "dice", ()))
    yield Outcome((*faces[:-1], "nonsense"))
    yield Outcome((*faces, "clear"))


@every_course
def test_illegal_input_is_refused_and_changes_nothing(course):
    for match in everywhere(course, one_in=8):
        moves = [step.given.move for step in match.steps if isinstance(step.given, Decision)]
        before = match.state, hash(match.state), match.pending, len(match.steps), match.rolls
        for given in illegal_inputs(match, moves[-1] if moves else None):
            with pytest.raises(IllegalMove, match=r"\w"):
                match.play(given)
        after = match.state, hash(match.state), match.pending, len(match.steps), match.rolls
        assert after == before


@every_course
def test_states_and_views_are_hashable_values_and_applying_is_pure(course):
    for match in finished(course):
        for number, step in enumerate(match.steps, 1):
            state, events = match.rules.apply(step.before, step.given)
            assert {state} == {match.state_at(number)}
            assert list(events) == list(step.events)
            assert {match.rules.view(state, 0)} == {match.rules.view(match.state_at(number), 0)}


@every_course
def test_every_step_round_trips_as_one_line_and_can_be_narrated(course):
    for match in finished(course):
        for step in match.steps:
            assert read_step(match.rules, step.pending, match.text(step)) == step.given
            assert all(line.isprintable() for line in (match.text(step), *match.narrate(step)))


@every_course
def test_a_record_replays_to_the_same_state(course):
    for match in everywhere(course, one_in=600):
        record = write_record(match, private=True)
        copy = read_record(json.loads(record), any_game)
        assert (copy.state, write_record(copy, private=True)) == (match.state, record)
        public = read_record(json.loads(write_record(match)), any_game)
        assert len(public.steps) == len(match.open_steps())


@pytest.mark.slow
@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_replay_and_bots_do_not_depend_on_the_hash_seed(hash_seed):
    courses = [COURSES["regatta"], *(COURSES[game.default_course] for game in all_games())]
    records = [write_record(match) for course in courses for match in finished(course)[:2]]
    elsewhere = subprocess.run(
        [sys.executable, "-m", "tests.conformance"],
        input=json.dumps(records),
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        cwd=Path(__file__).parents[1],
        capture_output=True,
        text=True,
        check=True,
    )
    assert json.loads(elsewhere.stdout) == [fingerprint(record) for record in records]


@every_course
def test_the_seed_is_kept_back_until_the_race_is_over(course):
    for match in everywhere(course, one_in=600):
        for seat in viewers(match):
            assert (match.dice.seed in repr(known_to(match, seat))) == match.finished


@every_course
def test_no_sealed_order_leaks(course):
    rounds = (m for m in everywhere(course) if getattr(m.pending, "sealed", False))
    contested = (match for match in rounds if len(match.pending.seats) > 1)
    compared = sum(map(check_sealed_orders, islice(contested, 0, None, 3)))
    sealing = any(getattr(match.pending, "sealed", False) for match in everywhere(course))
    assert bool(compared) == sealing


class ShowsOrders(Regatta):
    def view(self, state, seat):
        return replace(super().view(state, seat), orders=state.orders)


class HintsInItsOrder(Regatta):
    """Subtler: the seats that it still waits for are listed backwards after a sealed 3."""

    def _waiting(self, state):
        return super()._waiting(state)[:: -1 if 3 in dict(state.orders).values() else 1]


@pytest.mark.parametrize("leaky", [ShowsOrders, HintsInItsOrder])
def test_the_leak_check_fails_on_a_game_that_leaks(leaky):
    with pytest.raises(AssertionError, match="a sealed order leaks"):
        check_sealed_orders(new_match(river(leaky), 0))


@pytest.mark.parametrize(
    ("course", "more"),
    [("regatta", set()), ("silver-horn", {Entry}), ("emerald-hell", {Entry, Measurement})],
)
def test_the_races_of_a_game_with_a_referee_hold_every_kind_of_input(course, more):
    kinds = {type(step.given) for match in finished(COURSES[course]) for step in match.steps}
    assert kinds == {Decision, Outcome, Resignation, Ruling} | more


@every_course
def test_every_bot_plays_only_legal_moves_and_the_same_ones_again(course):
    bots = tuple(course.definition.bots)
    for seed in range(len(bots)):
        match = new_match(course, seed, bots[seed:] + bots[:seed])
        list(match.run())
        assert match.finished
    again = new_match(course, seed, bots[seed:] + bots[:seed])
    assert list(again.run()) == match.steps
