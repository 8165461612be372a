"""Playing for a target, held to a plain search of the rules engine."""

from random import Random

import pytest
from msgspec.structs import replace

import pacenote
from pacenote.core.errors import BadInput
from pacenote.core.protocol import Decision
from pacenote.games.rallyman.notation import write_move
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.position import state_at, write_position
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.rules.choices import legal_moves
from pacenote.games.rallyman.solver import stage as stage_solver
from pacenote.games.rallyman.solver.coach import RallyCoach, RallyQuestion
from pacenote.games.rallyman.solver.target import kernels, rally
from tests.games.rallyman import table
from tests.games.rallyman.chance_search import TRUSTED, ChanceSearch
from tests.games.rallyman.solver.test_against_the_engine import alone, slow
from tests.games.rallyman.solver.test_positions import FARM_LANE, any_position, asked
from tests.games.rallyman.table import corner, read_rally, stage, straight

ODD_CARDS = {"card_seconds": (23, 19, 12, 14, 3), "loss_seconds": 31, "spare_seconds": 7}
FREE_CARDS = {"card_seconds": (15, 10, 0, 5, 0), "loss_seconds": 0, "spare_seconds": 0}


def small(seed, parts, stages):
    """Return an odd rally for one car. Most have card times that do not come in tens."""
    setup = alone(seed, parts, stages, rejoin=(0, 45)[seed // 4 % 2]).setup
    cards = ({}, ODD_CARDS, {}, FREE_CARDS)[seed % 4]
    return Rallyman(setup.rally, replace(setup.options, **cards), 1)


def assert_curve(rules, search, state, **question):
    points = RallyCoach(rules).curve(RallyQuestion(**question)).points
    drawn, chance = {point.target: point.chance for point in points}, 0
    for target in TRUSTED:
        chance = drawn.get(target, chance)
        assert chance == pytest.approx(search.chance(state, target), abs=1e-9), target
    return [target for target in drawn if target in TRUSTED]


def assert_as_the_engine(rules, chance):
    search = ChanceSearch(rules)
    targets = assert_curve(rules, search, rules.opening())
    for target in chance.choices(targets, k=3):
        expected = search.chance(rules.opening(), target)
        assert asked(rules, target=target)["chance"] == pytest.approx(expected, abs=1e-9)
    for tyres in ("asphalt", "snow") * 2:
        position = any_position(rules, chance)
        state = state_at(rules.setup, position, tyres)
        question = {"position": write_position(position), "tyres": tyres}
        target = chance.choice(assert_curve(rules, search, state, **question)[:40] or [100])
        best, found = search.chance(state, target), asked(rules, target=target, **question)
        costs = {
            write_move(move): best - search.chance(rules.apply(state, Decision(0, move))[0], target)
            for move in legal_moves(rules.setup, state)
        }
        assert found["chance"] == pytest.approx(best, abs=1e-9)
        assert {m["move"]: m["cost"] for m in found["moves"]} == pytest.approx(costs, abs=1e-9)


@pytest.mark.parametrize(
    "seed", [*range(301, 305), 307, *map(slow, (300, 305, 306, *range(308, 324)))]
)
def test_a_short_stage_has_the_chances_that_a_plain_search_finds(seed):
    assert_as_the_engine(small(seed, parts=2, stages=1), Random(seed))


@pytest.mark.parametrize("seed", [401, *range(403, 408), *map(slow, (400, 402, *range(408, 424)))])
def test_a_short_rally_has_the_chances_that_a_plain_search_finds(seed):
    assert_as_the_engine(small(seed, parts=1, stages=3), Random(seed))


@pytest.mark.parametrize("rejoin", [0, slow(45)])
@pytest.mark.parametrize("assistance", [False, slow(True)])
def test_flats_damage_and_the_spare_carry_into_the_next_stage(assistance, rejoin):
    cut = corner(1, shortcut=3, damage=(2, 2), snow=True)
    first = stage(straight(1), cut, cut, assistance=assistance)
    options = {"gear_hazards": (3, 4, 4, 4, 4), "loss_cards": ((1, 1, 1),) * 5, **ODD_CARDS}
    rules = table.rally(first, stage(straight(1), cut), rejoin_seconds=rejoin, **options).rules
    assert_as_the_engine(rules, Random(rejoin))


def test_it_makes_no_difference_where_one_tape_ends_and_the_next_begins(monkeypatch):
    def curve():
        rules = Rallyman(
            replace(read_rally(FARM_LANE), name=f"{stage_solver.STRETCH}"), Options(), 1
        )
        question = RallyQuestion(tyres="snow", position="space=6,gear=2,markers=3", target=70)
        return [point.chance for point in RallyCoach(rules).curve(question).points]

    whole = curve()
    monkeypatch.setattr(stage_solver, "STRETCH", 4)
    assert curve() == pytest.approx(whole, abs=1e-12)


def test_the_curve_runs_from_the_first_chance_to_certainty_or_to_the_time_asked():
    coach = RallyCoach(Rallyman(read_rally(FARM_LANE), Options(sisu=False), 1))
    points = coach.curve(RallyQuestion(tyres="asphalt")).points
    assert points[0] == (42, pytest.approx(0.529112, abs=1e-6), "asphalt")
    assert points[-2].chance < points[-1].chance == 1
    assert coach.curve(RallyQuestion(tyres="asphalt", target=60)).points == points[:19]
    assert coach.curve(RallyQuestion(target=41)).points == ()


@pytest.mark.parametrize(("target", "chance"), [(-5, 0), (41.9, 0), (999_999, 1)])
def test_a_target_out_of_reach_or_out_of_doubt_needs_no_solving(target, chance, monkeypatch):
    monkeypatch.delattr(kernels, "work_out")
    assert pacenote.solve(FARM_LANE, target=target).chance == chance


def test_a_retirement_misses_every_target():
    doomed = {"position": "space=14,gear=5", "target": 10_000}
    assert pacenote.solve(FARM_LANE, **doomed).chance == 0
    assert pacenote.solve(FARM_LANE, options={"rejoin_seconds": 600}, **doomed).chance == 1


@pytest.mark.parametrize("target", ["soon", "nan", "inf", 1e30, True])
def test_a_target_is_a_time(target):
    with pytest.raises(BadInput, match="target"):
        pacenote.solve(FARM_LANE, target=target)


def test_an_unshuffled_deck_makes_the_chance_an_estimate():
    solved = pacenote.solve(FARM_LANE, options={"reshuffle": False}, target=50)
    assert (solved.exact, solved.estimate) == (False, "an unshuffled deck")


def test_a_solve_that_would_not_fit_is_refused_before_any_chance_is_worked_out(monkeypatch):
    monkeypatch.setattr(rally, "MOST_BYTES", 2**20)
    monkeypatch.delattr(kernels, "work_out")
    with pytest.raises(BadInput, match=r"more than 1 MB of memory\. Give a quicker target"):
        pacenote.solve(FARM_LANE, target=110)


def test_too_many_skies_are_refused(monkeypatch):
    monkeypatch.setattr(rally, "MOST_ZONES", 0)
    with pytest.raises(BadInput, match="weather=fixed"):
        pacenote.solve(FARM_LANE, options={"weather": "variable"}, target=50)
