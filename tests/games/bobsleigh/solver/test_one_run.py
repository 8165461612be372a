"""A last run is exact: against the known values, and against trying every order in the engine."""

import json
from collections import Counter, defaultdict
from itertools import combinations, product
from pathlib import Path
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from pacenote.core.errors import BadInput, IllegalMove
from pacenote.core.protocol import Decision, Outcome, Result
from pacenote.files.courses import load_course
from pacenote.games.bobsleigh.game import GAME
from pacenote.games.bobsleigh.orders import NUMBERS, Orders, Push, Sheet, Take
from pacenote.games.bobsleigh.solver import chart, coach
from pacenote.games.bobsleigh.solver.search import cheapest
from pacenote.games.bobsleigh.state import Bob, Team
from tests.games.bobsleigh.ice import KINDS, Ice, track

CASES = Path(__file__).parents[3] / "cases"
KNOWN = json.loads((CASES / "bobsleigh-values.json").read_bytes())
PUSHES = [Push(), Push("cut", 1), Push("cut", 2), Push("permanent", 1), Push("ease", 1)]


@pytest.mark.parametrize("case", KNOWN, ids=lambda case: str(case.get("set")))
def test_the_best_run_is_the_known_one_and_its_orders_give_it(case):
    layout = load_course(CASES / case["course"]).layout
    rules = GAME.rules(layout, GAME.options(case.get("set", {})), 1)
    solution = coach(rules).ask()
    found = {figure.key: figure.value for figure in solution.figures}
    assert found["expected_seconds"] == pytest.approx(case["expect"]["expected_seconds"], abs=1e-5)
    odds = rules.preview(rules.view(rules.opening(), 0), [rules.read_move(found["orders"])])
    assert odds.bobs[0][1].time / 100 == pytest.approx(found["expected_seconds"], abs=1e-9)
    assert not solution.estimate


def walked(rules, state):
    if isinstance(roll := rules.pending(state), Result):
        return roll.standings[0].scored_seconds
    falls = Counter()
    for faces, chance in roll.outcomes():
        falls[tuple(sorted(faces))] += float(chance)
    return sum(p * walked(rules, rules.apply(state, Outcome(it))[0]) for it, p in falls.items())


def every_sheet(rules, state, most):
    """Each legal sheet that buys up to so many numbers at a corner, and its mean in the engine."""
    menus = [
        [
            Take(named, tight)
            for size in range(most + 1)
            for named in combinations([n for n in NUMBERS if n not in fixed], size)
            for tight in (False, True)
        ]
        for fixed in state.teams[0].bobs[0].fixed
    ]
    for push, *takes in product(PUSHES, *menus):
        sheet = Sheet(((1, Orders(push, tuple(takes))),))
        try:
            sent = rules.apply(state, Decision(0, sheet))[0]
        except IllegalMove:
            continue
        yield sheet, walked(rules, sent)


@pytest.mark.parametrize(
    "seed", [*range(6), *(pytest.param(seed, marks=pytest.mark.slow) for seed in (7, 8, 12))]
)
def test_the_best_orders_are_the_best_of_all_that_the_engine_allows(seed):
    chance = Random(seed)
    kinds = [KINDS[seed % 6], *([chance.choice(KINDS[:4])] if seed >= 6 else [])]
    chance.shuffle(kinds)
    points = chance.randint(1, 4) if seed < 6 else 2
    pace, crash = ("push", "momentum", "flat")[seed % 3], chance.choice(("out", "penalty"))
    settings = {"runs": 1, "points": points, "pace": pace, "crash": crash}
    rules = GAME.rules(track(kinds), GAME.options(settings), 1)
    fixed = tuple(tuple(sorted(chance.sample(NUMBERS, chance.randint(0, 2)))) for _ in kinds)
    state = replace(rules.opening(), teams=(Team((Bob(1, fixed, chance.randint(0, 3)),)),))
    means = dict(every_sheet(rules, state, 6 if seed < 6 else 2))
    ranked = coach(rules).rank(rules.view(state, 0), list(means))
    assert not any(value.estimate for _, value in ranked)
    assert {sheet: value.amount for sheet, value in ranked if sheet in means} == pytest.approx(
        means
    )
    best = coach(rules).best(rules.view(state, 0))
    value = coach(rules).value(state, 0).amount
    assert walked(rules, rules.apply(state, Decision(0, best))[0]) == pytest.approx(value, abs=1e-9)
    assert value <= min(means.values()) + 1e-9


@pytest.mark.parametrize("seed", range(20))
def test_the_search_matches_trying_every_way_where_carries_matter_most(seed):
    """Five corners with a few poor ways each, at made-up costs."""
    chance = np.random.default_rng(seed)
    onward = np.array([chart.chart(kind).onward for kind in chance.choice(KINDS, 5)])
    costs = chance.uniform(-3, 10, (5, chart.WAYS, chart.CARRIES)) * [1, 4, 9]
    prices = np.full((5, chart.WAYS), chart.BARRED)
    poor = [
        2 * chart.bits(it) + tight for it in ((1,), (2,), (6,), (1, 2), (5, 6)) for tight in (0, 1)
    ]
    offered = [chance.choice(poor, 4, replace=False) for _ in range(5)]
    for corner, ways in enumerate(offered):
        prices[corner, ways] = chance.integers(0, 3, 4)
    least = defaultdict(lambda: np.inf)
    for ways in product(*offered):
        carry, total = np.array([1.0, 0, 0]), 0
        for corner, way in enumerate(ways):
            total, carry = total + carry @ costs[corner, way], carry @ onward[corner, way]
        for points in range(prices[range(5), ways].sum(), 11):
            least[points] = min(least[points], total)
    worth, found = np.zeros((6, 3, 11, 3)), np.zeros((6, 3, 11, 5), np.int64)
    cheapest(costs, onward, prices, prices.argsort(axis=1), worth, found)
    assert {points: worth[0, 0, points, 0] for points in least} == pytest.approx(dict(least))


def test_the_push_is_eased_as_far_as_it_pays():
    """With a point a corner, each combination is likely to crash."""
    ice = Ice("combination " * 8, runs=1, points=8, pace="flat")
    orders = ice.coach.best(ice.view(0)).bobs[0][1]
    assert (orders.push.kind, orders.push.hundredths >= 4) == ("ease", True)
    assert ice.rules.preview(ice.view(0), [ice.coach.best(ice.view(0))]).risk == 0


@pytest.mark.parametrize(("stage", "tyres"), [(1, None), (None, "snow")])
def test_stages_and_tyres_are_refused(stage, tyres):
    with pytest.raises(BadInput, match="has no"):
        Ice().coach.ask(stage=stage, tyres=tyres)
