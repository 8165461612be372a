"""Seeded races in which the referee interferes at every turn."""

import json
from functools import cache
from itertools import combinations
from random import Random
from typing import get_args

import pytest

from pacenote.core.chance import Roll
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Decision, Measure, Resignation, Ruling
from pacenote.core.record import read_record, write_record
from pacenote.files.courses import shipped_course
from pacenote.games.cirque import rulings
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.game import GAME
from pacenote.games.cirque.phases import Displacing, Driving, Settling
from pacenote.kit.registry import find_game
from tests.games.cirque.refereeing import cirque_referee

SEEDS = range(18)


@cache
def meddled_with(seed):
    chance, seats = Random(seed), [Seat(f"Pilot {n}") for n in range(2 + seed % 7)]
    options = GAME.options({"lightning": True, "fortune": True, "turn_limit": 9})
    match = Match(shipped_course(GAME.courses[seed // 3 % 3]), options, seats, Dice.seeded(seed))
    while not match.finished:
        if match.steps and chance.random() < 0.002:
            match.play(Resignation(chance.choice(match.rules.running(match.state))))
        elif ruled := cirque_referee(match, seed, chance, meddling=0.25):
            match.play(ruled)
        elif isinstance(match.pending, Roll | Measure):
            match.routine()
        else:
            seat = chance.choice(match.pending.seats)
            match.play(Decision(seat, chance.choice(match.rules.choices(match.view(seat)))))
    return match


@pytest.mark.parametrize("seed", SEEDS)
def test_sheets_stay_within_their_bounds(seed):
    match = meddled_with(seed)
    for step in match.steps:
        state = step.before
        assert len(set(state.deck)) == len(state.deck)
        assert all(state.pilots[seat].racing for seat in state.deck)
        cards = [pilot.card for pilot in state.pilots if pilot.card]
        assert len(set(cards)) == len(cards)
        driving = {
            task.seat for task in state.agenda if isinstance(task, Driving | Settling | Displacing)
        }
        for seat, pilot in enumerate(state.pilots):
            if not pilot.racing:
                continue
            assert 0 <= pilot.energy <= pilot.ceiling
            assert 0 <= pilot.reserve <= match.rules.setup.sheet(pilot).reserve
            assert min(pilot.gained, 3 - pilot.wounds, 2 - pilot.cad_marks) >= 0
            assert state.lightning or seat in driving or not pilot.lifted


@pytest.mark.parametrize("seed", [seed for seed in SEEDS if seed % 3 != 2])
def test_1_1_footprints_never_overlap_whatever_the_referee_rules(seed):
    match = meddled_with(seed)
    tables = {tuple(p for p in step.before.pilots if p.blocks) for step in match.steps}
    assert len(tables) > 10
    for pilots in tables:
        shapes = map(match.rules.table.footprint, pilots)
        assert not any(one.intersects(other) for one, other in combinations(shapes, 2))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_record_replays_without_measuring_anything(seed, monkeypatch):
    match = meddled_with(seed)
    monkeypatch.setattr(Cirque, "table", None)
    assert read_record(json.loads(write_record(match)), find_game).state == match.state


def test_those_races_hold_every_kind_of_ruling():
    given = (step.given for seed in SEEDS for step in meddled_with(seed).steps)
    kinds = {type(each.ruling) for each in given if isinstance(each, Ruling)}
    assert kinds == set(get_args(rulings.Ruled))
