"""The solver keeps a model of its own. These hold it to the rules engine."""

import json
from random import Random
from statistics import fmean, stdev

import pytest
from msgspec.structs import replace

from pacenote.core.chance import Roll
from pacenote.core.protocol import Decide, Decision, Outcome, Resignation, Result
from pacenote.games.rallyman.course import Rally
from pacenote.games.rallyman.course_check import checked
from pacenote.games.rallyman.game import GAME
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.solver.coach import RallyCoach
from tests.games.rallyman.expectimax import Expectimax
from tests.games.rallyman.generated import odd_rules, play_out
from tests.games.rallyman.table import CASES, Table, rally, read_rally, stage, straight


def slow(seed):
    return pytest.param(seed, marks=pytest.mark.slow)


def alone(seed, parts=99, stages=3, rejoin=0):
    """An odd rally for one car, cut down to size."""
    setup = odd_rules(seed, rejoin).setup
    kept = []
    for each in setup.rally.stages[:stages]:
        road = each.road[: parts + bool(each.road[:parts][-1].bump)]
        kept.append(replace(each, road=road))
    return Rallyman(checked(Rally("Odd", tuple(kept))), replace(setup.options, reshuffle=True), 1)


def one_step_on(coach, state):
    """What the engine's own moves and rolls make of the values that follow."""
    rules = coach.rules
    pending = rules.pending(state)

    def after(given):
        return coach.value(rules.apply(state, given)[0], 0).amount

    if isinstance(pending, Roll):
        mean = sum(chance * after(Outcome(faces)) for faces, chance in pending.outcomes())
        assert coach.before_roll(state, pending, 0) == pytest.approx(mean, abs=1e-7)
        return mean
    view = rules.view(state, 0)
    values = {move: after(Decision(0, move)) for move in rules.choices(view)}
    ranked = {move: value.amount for move, value in coach.rank(view)}
    assert ranked == pytest.approx(values, abs=1e-7)
    assert list(ranked.values()) == sorted(ranked.values())
    return min(values.values())


@pytest.mark.parametrize("rejoin", [0, 30, 600])
@pytest.mark.parametrize("seed", [*range(10), *(slow(seed) for seed in range(10, 40))])
def test_every_value_is_the_best_or_the_mean_of_those_that_follow(seed, rejoin):
    """With the result at the end, that is what makes a value the true one."""
    rules = alone(seed, rejoin=rejoin)
    coach = RallyCoach(rules)
    for race, bot in enumerate((None, None, "best")):
        steps = list(play_out(rules, race, bot and [GAME.bots[bot](rules)]))
        end = steps[-1][-1]
        for state, *_ in steps:
            value = coach.value(state, 0)
            assert value.estimate == ""
            assert value.amount == pytest.approx(one_step_on(coach, state), abs=1e-7)
        assert coach.value(end, 0).amount == rules.pending(end).standings[0].scored_seconds


@pytest.mark.parametrize("seed", [100, 101, 102, 104, *(slow(seed) for seed in range(106, 116))])
def test_every_seat_has_a_value_and_every_legal_move_a_rank_in_a_crowd(seed):
    rules, chance = odd_rules(seed, rejoin=600 * (seed % 2 == 0 and seed > 101)), Random(seed)
    coach = RallyCoach(rules)
    for race, bot in enumerate((None, "best")):
        bots = bot and [GAME.bots[bot](rules)] * rules.setup.seats
        steps = list(play_out(rules, race, bots))
        end = steps[-1][-1]
        for state, *_ in steps:
            resigned = rules.apply(state, Resignation(chance.choice(rules.running(state))))[0]
            for seat in range(rules.setup.seats):
                assert -200 < coach.value(state, seat).amount < 20_000
                assert -200 < coach.value(resigned, seat).amount < 20_000
            if isinstance(pending := rules.pending(state), Decide):
                view = rules.view(state, *pending.seats)
                ranked = coach.rank(view)
                assert {move for move, _ in ranked} == set(rules.choices(view))
                best, hinted = coach.best(view), coach.advise(view, 3)[0].move
                if (odds := coach.winning(view)) and odds.decides:
                    assert hinted == next(iter(odds.chances))
                    # With the times in, a hint is exact and `best` still reads its tables.
                    assert odds.chances[best] == pytest.approx(odds.chances[hinted], abs=0.02)
                else:
                    assert best == ranked[0][0] == hinted
        result = rules.pending(end)
        assert isinstance(result, Result)
        for row in result.standings:
            value = coach.value(end, row.seat)
            assert (value.amount, value.estimate) == (row.scored_seconds, "")


@pytest.mark.parametrize("assistance", [False, True])
def test_a_fifth_damage_on_the_line_is_valued_as_the_engine_has_it(assistance):
    rough = stage(straight(12, damage=(2, 2)), assistance=assistance)
    table = rally(rough, stage(straight(9)), rejoin_seconds=300).fit()
    table.put(10, gear=4, damage=4).drive("gas!, gas!").say("5")
    coach = RallyCoach(table.rules)
    value = coach.value(table.state, 0).amount
    assert value == pytest.approx(one_step_on(coach, table.state), abs=1e-7)


@pytest.mark.parametrize("seed", [*range(200, 208), *(slow(seed) for seed in range(208, 220))])
def test_a_short_stage_has_the_value_that_a_plain_search_of_the_engine_finds(seed):
    setup = alone(seed, parts=3, stages=1).setup
    rules = Rallyman(setup.rally, replace(setup.options, weather="fixed"), 1)
    state = Table(rules).fit(("asphalt", "snow")[seed % 2]).state
    expected = Expectimax(rules).seconds(state)
    assert RallyCoach(rules).value(state, 0).amount == pytest.approx(expected, abs=1e-7)


def cases():
    for case in json.loads((CASES / "values.json").read_text(encoding="utf-8")):
        if "tyres" in case:
            settings = (f"{key}={value}" for key, value in case.get("set", {}).items())
            yield pytest.param(case, id=" ".join([case["course"], case["tyres"], *settings]))


@pytest.mark.parametrize("case", list(cases()))
def test_12_the_reference_values(case):
    rules = Rallyman(read_rally(CASES / case["course"]), Options(**case.get("set", {})), 1)
    value = RallyCoach(rules).value(Table(rules).fit(case["tyres"]).state, 0)
    assert value.amount == pytest.approx(case["expect"]["expected_seconds"], abs=0.0001)
    assert not value.estimate


@pytest.mark.parametrize("seed", [1, slow(2), slow(3), slow(4)])
def test_best_averages_the_solvers_value_over_a_rally(seed):
    rules = alone(seed, parts=4)
    ends = (list(play_out(rules, race, [GAME.bots["best"](rules)]))[-1][-1] for race in range(400))
    scores = [rules.pending(end).standings[0].scored_seconds for end in ends]
    expected = RallyCoach(rules).value(rules.opening(), 0).amount
    assert fmean(scores) == pytest.approx(expected, abs=4 * stdev(scores) / 20 + 1e-6)


def given_away(rules, bot, race):
    """The seconds that a bot's decisions cost against the best ones, with its luck left out."""
    coach, seconds = RallyCoach(rules), 0
    for state, given, _, after in play_out(rules, race, [GAME.bots[bot](rules)]):
        if isinstance(given, Decision):
            seconds += coach.value(after, 0).amount - coach.value(state, 0).amount
    return seconds


def test_club_gives_away_time_on_long_col_and_best_gives_none():
    rules = Rallyman(read_rally(CASES / "long-col.toml"), Options(), 1)
    assert fmean(given_away(rules, "club", race) for race in range(5)) > 0.5
    assert max(abs(given_away(rules, "best", race)) for race in range(5)) < 1e-7
