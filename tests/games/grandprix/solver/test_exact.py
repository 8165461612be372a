"""One car and two, against the known values and a plain expectimax over the engine."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from pacenote.core.chance import Roll
from pacenote.core.errors import BadInput
from pacenote.core.protocol import Decision
from pacenote.files.courses import load_course
from pacenote.games.grandprix.effects import SPEEDS
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.options import Options
from pacenote.games.grandprix.rules.winning import score
from pacenote.games.grandprix.solver import coach, tables
from pacenote.games.grandprix.state import Choosing, DiceOff, Over
from tests.games.grandprix.table import ANN, BO, CY, Table, any_track, random_race, track
from tests.games.grandprix.test_values import CASES, VALUES, Duel
from tests.games.grandprix.walking import after_roll


def duel_on(layout):
    return coach(GrandPrix(layout, Options(), 2))


@pytest.mark.parametrize("name", VALUES)
def test_pole_is_worth_what_is_known(name):
    solution = duel_on(load_course(CASES / name).layout).ask()
    assert [(it.key, it.value) for it in solution.figures] == [
        ("pole_score", pytest.approx(VALUES[name], abs=1e-5))
    ]
    assert not solution.estimate


@pytest.mark.parametrize(
    "seed", [*range(1, 5), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(5, 11))]
)
def test_a_duel_is_worth_what_expectimax_finds(seed):
    layout = any_track(Random(seed), longest=3 if seed < 5 else 5)
    plain = Duel(layout)
    found = duel_on(layout).ask().figures[0].value
    assert found == pytest.approx(plain.turn(plain.rules.opening()), abs=1e-9)


@pytest.mark.parametrize("seed", range(6))
def test_a_lone_car_is_worth_what_expectimax_finds(seed):
    rules = GrandPrix(any_track(Random(seed), longest=9), Options(), 1)

    @cache
    def plain(state):
        if isinstance(state.phase, Over):
            return float(score(state.phase, 0))
        if isinstance(state.phase, Choosing):
            return max(plain(rules.apply(state, Decision(0, speed))[0]) for speed in SPEEDS)
        falls = after_roll(rules, state).items()
        return sum(float(chance) * plain(replace(then, round=1)) for then, chance in falls)

    value = coach(rules).value(rules.opening(), 0)
    assert (value.amount, value.estimate) == (pytest.approx(plain(rules.opening()), abs=1e-9), "")


@pytest.mark.parametrize("seed", range(1, 15))
def test_every_exact_value_follows_from_the_next_ones(seed):
    """For seats that are out too, from the grid's dice on, and after resignations."""
    for match in random_race(seed, most_drivers=3, resigning=0.04 * (seed % 2)):
        guide, state, seats = match.coach, match.state, range(len(match.seats))
        if len(state.order) > 2 or match.finished:
            continue
        values = [guide.value(state, seat) for seat in seats]
        assert not any(value.estimate or value.margin for value in values)
        if isinstance(match.pending, Roll):
            falls = after_roll(match.rules, state)
        else:
            view = match.view(state.driver)
            falls = {match.rules.apply(state, Decision(state.driver, guide.best(view)))[0]: 1}
            for speed, value in guide.rank(view):
                then = guide.value(
                    match.rules.apply(state, Decision(view.seat, speed))[0], view.seat
                )
                assert value.amount == pytest.approx(then.amount, abs=1e-9)
                assert then.amount <= values[view.seat].amount + 1e-9
        means = [sum(p * guide.value(it, seat).amount for it, p in falls.items()) for seat in seats]
        assert [value.amount for value in values] == pytest.approx(means, abs=1e-9)


@pytest.mark.parametrize("seed", range(4))
def test_a_larger_grid_s_values_follow_from_its_dice(seed):
    for match in random_race(100 + seed):
        if not isinstance(match.state.phase, DiceOff):
            break
        falls = after_roll(match.rules, match.state)
        if all(isinstance(then.phase, DiceOff) for then in falls):
            for seat in range(len(match.seats)):
                mean = sum(p * match.coach.value(then, seat).amount for then, p in falls.items())
                assert match.coach.value(match.state, seat).amount == pytest.approx(mean)


def test_a_car_that_is_out_has_half_of_the_chance_that_nobody_wins():
    table = Table(2, 1, 0, length=3, control=3, hazards={3: ("wear", "wear")}).resign(CY).resign(BO)
    assert [table.match.coach.value(table.state, seat).amount for seat in (ANN, BO, CY)] == [
        0.5
    ] * 3


def test_a_duel_too_long_for_memory_is_refused_at_once_and_then_estimated():
    guide = duel_on(track(1000, 12, {500: "check", 990: "stop"}))
    with pytest.raises(BadInput, match=f"too much memory.*{tables.LONGEST_DUEL} spaces"):
        guide.ask()
    assert not guide.ready()
    value = guide.value(guide.rules.opening(), ANN)
    assert (value.estimate, value.amount) == ("a sample of races", pytest.approx(0.5))
    assert guide.ready()


@pytest.mark.parametrize(("stage", "tyres"), [(1, None), (None, "snow")])
def test_stages_and_tyres_are_refused(stage, tyres):
    with pytest.raises(BadInput, match="has no"):
        duel_on(track(3)).ask(stage=stage, tyres=tyres)
