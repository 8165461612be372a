from collections import defaultdict
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from pacenote.core.chance import Roll
from pacenote.core.protocol import Outcome
from pacenote.files.courses import load_course
from pacenote.games.bobsleigh.bots.random_orders import RandomOrders
from pacenote.games.bobsleigh.odds import number_chances, readings, run_odds
from pacenote.games.bobsleigh.orders import Orders, Take
from pacenote.games.bobsleigh.rules import push
from tests.games.bobsleigh.ice import KINDS, Ice

EISKANAL = Path(__file__).parents[2] / "cases" / "eiskanal.toml"


def descents(rules, state, chance=Fraction(1)):
    """Every way that the run can go, through the engine itself."""
    roll = rules.pending(state)
    if not isinstance(roll, Roll):
        yield state.teams[0].bobs[0].descents[-1], chance
        return
    for faces, weight in roll.outcomes():
        yield from descents(rules, rules.apply(state, Outcome(faces))[0], chance * weight)


@pytest.mark.parametrize("seed", range(18))
def test_the_odds_equal_an_enumeration_through_the_engine(seed):
    chance = Random(seed)
    pace = ("push", "momentum", "flat")[seed % 3]
    ice = Ice(" ".join(chance.sample(KINDS, 3)), seed=seed, pace=pace, crash="penalty", points=5)
    for _ in range(1 + seed % 2):
        list(ice.run())
        sheet = RandomOrders(ice.rules).choose(ice.view(0), chance)
        odds = ice.rules.preview(ice.view(0), [sheet]).bobs[0][1]
        ice.send(ice.rules.write_move(sheet))
    ways = list(descents(ice.rules, ice.state))
    assert odds.time == sum(descent.time * weight for descent, weight in ways)
    assert odds.crash == sum(weight for descent, weight in ways if descent.crashed)
    for index, corner in enumerate(odds.corners):
        entered = [(d.corners[index], weight) for d, weight in ways if len(d.corners) > index]
        reach = sum(weight for _, weight in entered)
        assert corner.gain * reach == sum(w for taken, w in entered if taken.adjustment < 0)
        assert corner.loss * reach == sum(w for taken, w in entered if taken.adjustment > 0)
        assert corner.crash * reach == sum(w for taken, w in entered if taken.crash)
        assert corner.adjustment * reach == sum(w * taken.adjustment for taken, w in entered)


def test_a_numbers_chance_in_a_combination_is_that_of_either_die():
    assert number_chances("combination") == (Fraction(11, 36),) * 6


def effects(kind, take, weight):
    """By the carry in: the corner's own expected cost, and the chance of each carry out."""
    rows = [[0.0] * 4 for _ in range(3)]
    for carried, row in enumerate(rows):
        for read, chance in readings(kind, take.numbers, take.tight, carried):
            row[0] += float(chance) * (weight * read[0] if read else 1000)
            if read:
                row[1 + read[1]] += float(chance)
    return rows


def undominated(plans):
    kept = []
    for plan in sorted(plans, key=lambda plan: plan[0]):
        if not any(other[1] <= plan[0][1] and other[2] <= plan[0][2] for other, _ in kept):
            kept.append(plan)
    return kept


def best_corners(kinds, momentum):
    """From the last corner back. For each spend it keeps every plan that no other beats or equals
    at all three carries in, so nothing that could be best is lost."""
    takes = [
        Take(numbers, tight)
        for count in range(1, 7)
        for numbers in combinations(range(1, 7), count)
        for tight in (False, True)
    ]
    plans = {0: [([0, 0, 0], ())]}
    for left, kind in enumerate(reversed(kinds), 1):
        grown = defaultdict(list)
        for take in takes:
            rows = effects(kind, take, left if momentum else 1)
            for spent, tails in plans.items():
                grown[spent + len(take.numbers)] += [
                    ([own + p * a + q * b + r * c for own, p, q, r in rows], (take, *tail))
                    for (a, b, c), tail in tails
                ]
        plans = {spent: undominated(found) for spent, found in grown.items()}
    return {spent: found[0][1] for spent, found in plans.items()}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pace", "seconds"), [("push", 44.836173), ("momentum", 44.87179), ("flat", 44.996173)]
)
def test_an_exact_search_finds_the_known_best_run(pace, seconds):
    ice = Ice(load_course(EISKANAL), pace=pace)
    setup = ice.rules.setup
    best = best_corners([corner.kind for corner in setup.track.corners], pace == "momentum")
    time = min(
        run_odds(setup, ice.bob(), Orders(start, takes)).time
        for start in push.affordable(15, push.MOST_EASE)
        for spent, takes in best.items()
        if spent + push.price(start) <= 15
    )
    assert float(time) / 100 == pytest.approx(seconds, abs=1e-6)
