"""Values over a whole competition, whatever its record holds, and the planner's worth."""

from random import Random

import pytest

from benchmarks.bobsleigh_solver import contest
from pacenote.analysis.review import review
from pacenote.core.chance import Roll
from pacenote.core.coaching import Coach
from pacenote.core.protocol import Entry, Hint, Resignation
from pacenote.files.courses import shipped_course
from pacenote.games.bobsleigh.game import GAME
from pacenote.games.bobsleigh.options import Options
from tests.games.bobsleigh.ice import Ice, track

KINDS = "slingshot combination low"
FEW = {"runs": 2, "points": 6, "extra_points": 6}


def worth(ice, seat=0):
    return ice.coach.value(ice.state, seat)


def scored(ice):
    return {row.seat: row.scored_seconds for row in ice.pending.standings}


@pytest.mark.parametrize("crash", ["out", "penalty"])
@pytest.mark.parametrize("pace", ["push", "momentum", "flat"])
def test_each_value_follows_from_the_next_and_the_last_is_the_result(pace, crash):
    for seed in range(4):
        ice = Ice(KINDS, ["bot:random", "bot:best"], seed=seed, pace=pace, crash=crash, **FEW)
        steps, coach = list(ice.run()), ice.coach
        for number, step in enumerate(steps):
            for seat in (0, 1):
                before, after = (coach.value(ice.state_at(number + n), seat) for n in (0, 1))
                assert not (step.before.run == 1 and before.estimate)
                if isinstance(roll := step.pending, Roll):
                    mean = coach.before_roll(step.before, roll, seat)
                    plain = Coach.before_roll(coach, step.before, roll, seat)
                    assert mean == pytest.approx(plain, abs=1e-9)
                    assert mean == pytest.approx(
                        before.amount, abs=0.3 if before.estimate else 1e-9
                    )
                elif step.given.seat == seat:
                    ranked = coach.rank(ice.rules.view(step.before, seat), [step.given.move])
                    chosen = dict(ranked)[step.given.move]
                    assert ranked[0][1].amount == pytest.approx(before.amount, abs=1e-6)
                    assert chosen.amount == pytest.approx(after.amount, abs=1e-6)
                    assert seat == 0 or chosen == ranked[0][1]
                else:
                    assert before == after
        assert {seat: worth(ice, seat).amount for seat in (0, 1)} == scored(ice)


def test_only_the_last_run_is_called_exact():
    ice = Ice(KINDS, **FEW)
    assert worth(ice).estimate == "later runs"
    assert worth(ice.send("3S 25S 2S").rolled("3 2+5")).estimate == "later runs"
    assert worth(ice.rolled("2")).estimate == ""


def test_a_seat_is_worth_its_most_promising_bob_and_ends_as_its_best_one():
    careful, alone = "3S 25S 2S", Ice(KINDS, **FEW)
    ice = Ice(KINDS, **FEW).send(f"1T 1T 6T; bob 2 {careful}")
    assert worth(ice).amount == worth(alone.send(careful)).amount
    assert worth(ice).estimate == "later runs, several bobs"
    ice.rolled("6 2+5 2")
    assert worth(ice) == worth(alone.rolled("6 2+5 2"))
    assert [number for number, _ in ice.coach.best(ice.view(0)).bobs] == [2]
    assert worth(ice.race("3 2+5 2", f"bob 2 {careful}")).amount == scored(ice)[0]


def test_no_moves_are_valued_as_the_orders_that_they_repeat():
    ice = Ice(KINDS, **FEW).race("3 2+5 2", "P1! 3S 25S 2S")
    sheets = [ice.rules.read_move(text) for text in ("nmr", "P1! 3S 25S 2S")]
    values = dict(ice.coach.rank(ice.view(0), sheets))
    assert values[sheets[0]] == values[sheets[1]]


def test_by_post_orders_add_to_those_sent_and_a_correction_changes_the_past():
    ice = Ice(KINDS, postal=True, **FEW)
    newcomer = worth(ice, 1)
    ice.play(Entry("Bo"))
    assert worth(ice, 1) == newcomer == worth(ice)
    second = ice.rules.read_move("bob 2 1T 1T 6T")
    careful = worth(ice.send("3S 25S 2S")).amount
    assert dict(ice.coach.rank(ice.view(0), [second]))[second].amount == careful
    ice.race("6 2+5 2", None, "1T 25S 2S")
    assert worth(ice, 1).amount > careful + 9
    assert worth(ice.rule("amend run 1 seat 2 to 3S 25S 2S"), 1) == worth(ice)


def test_by_post_a_review_grades_all_the_orders_that_stood():
    ice = Ice(KINDS, postal=True, **FEW)
    ice.send(ice.rules.write_move(ice.coach.best(ice.view(0)))).play(Hint(0))
    ice.race("3 2+5 2", "bob 2 1T 1T 6T")
    (graded,) = review(ice)[0].decisions
    assert (graded.lost, graded.hinted) == (0, True)


def test_a_bob_that_crashed_in_the_last_run_still_makes_the_value_an_estimate():
    ice = Ice(KINDS, runs=1, points=6, extra_points=6).race("6", "1T 1T 6T; bob 2 6S 25S 2S")
    assert (ice.bob().out, worth(ice).estimate) == (True, "several bobs")


def test_a_resignation_in_mid_run_is_valued_as_the_standings_score_it():
    ice = Ice(KINDS, ("Ann", "Bo"), **FEW).race("3", "3S 25S 2S", "3S 25S 2S")
    ice.play(Resignation(0))
    resigned = worth(ice)
    assert ice.coach.before_roll(ice.state, ice.pending, 0) == pytest.approx(resigned.amount)
    ice.rolled("2+5 2").race("3 2+5 2", None, "nmr")
    assert (resigned.amount, resigned.estimate) == (scored(ice)[0], "")


def test_advice_is_a_few_different_sheets_with_their_risks_and_reasons():
    ice = Ice(KINDS, **FEW)
    advice = ice.coach.advise(ice.view(0), 3)
    assert len({each.move.bobs[0][1].push for each in advice}) == 3
    assert [(it.move, it.value) for it in advice] == ice.coach.rank(ice.view(0))[:3]
    for each in advice:
        assert each.risk == ice.rules.preview(ice.view(0), [each.move]).risk
        assert ("cannot crash" in each.reason) == (not each.risk)
    assert ice.coach.advise(ice.send("nmr").view(0), 3) == []


@pytest.mark.parametrize("bot", ["club", "best"])
def test_two_like_bots_do_not_give_like_orders(bot):
    ice = Ice("standard easy standard", runs=1, points=4)
    pilot = GAME.bots[bot](ice.rules)
    sheets = {pilot.choose(ice.view(0), Random(seed)) for seed in range(12)}
    values = dict(ice.coach.rank(ice.view(0), list(sheets)))
    assert len(sheets) > 2
    amounts = [values[sheet].amount for sheet in sheets]
    assert max(amounts) - min(amounts) <= {"club": 0.02, "best": 0}[bot]


def test_best_averages_the_exact_value_of_a_single_run():
    layout, options = track(KINDS.split()), Options(runs=1, points=6)
    rules = GAME.rules(layout, options, 1)
    (mean, margin), *_ = contest(layout, options, 300)
    assert abs(mean - GAME.coach(rules).value(rules.opening(), 0).amount) < 1.5 * margin < 0.01


@pytest.mark.slow
def test_the_planner_keeps_to_its_forecast_and_beats_each_run_alone_and_club():
    layout = shipped_course("silver-horn").layout
    rules = GAME.rules(layout, Options(), 1)
    best, *leads = contest(layout, Options(), 200)
    assert best[0] == pytest.approx(GAME.coach(rules).value(rules.opening(), 0).amount, abs=0.05)
    assert all(lead > margin for lead, margin in leads)
