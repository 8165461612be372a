"""A competition in a club's solo round."""

import pytest

from pacenote.core.protocol import Decision
from pacenote.files.courses import shipped_course
from pacenote.games.bobsleigh.game import GAME
from pacenote.games.bobsleigh.orders import Sheet
from tests.games.bobsleigh.ice import Ice

STAGES = GAME.stages
COURSE = shipped_course("silver-horn")


@pytest.mark.parametrize("crash", ["out", "penalty"])
def test_a_lone_finishers_runs_add_up_and_a_crash_is_marked(crash):
    finished = crashes = 0
    for seed in range(30):
        match = Ice(COURSE, ("bot:random" if seed % 2 else "bot:club",), seed=seed, crash=crash)
        list(match.run())
        (row,), times = match.pending.standings, STAGES.times(match, 0)
        assert STAGES.names(match) == ["Run 1", "Run 2", "Run 3", "Run 4"]
        assert row.finished == (len(times) == 4)
        if row.finished:
            assert round(sum(time.seconds for time in times), 2) == row.seconds
        finished += row.finished
        crashes += sum(time.rejoined for time in times)
    assert finished == 30 if crash == "penalty" else 0 < finished < 30
    assert bool(crashes) == (crash == "penalty")


def test_the_times_are_those_of_the_bob_that_places_best_and_never_of_half_a_run():
    best = set()
    for seed in range(12):
        match = Ice(COURSE, seed=seed, crash="penalty", extra_points=15)
        ((_, orders),) = match.bot_decision(0, "random").move.bobs[:1]
        match.play(Decision(0, Sheet(((2, orders),))))
        while not match.finished:
            assert len(STAGES.times(match, 0)) == match.state.run
            if match.people_to_move():
                match.play(Decision(0, Sheet()))
            else:
                match.routine()
        total = round(sum(time.seconds for time in STAGES.times(match, 0)), 2)
        assert total == match.pending.standings[0].seconds
        best.add(min(match.state.teams[0].bobs, key=lambda bob: bob.total).number)
    assert best == {1, 2}


def test_rejoining_makes_a_crash_cost_the_penalty():
    (penalty,) = STAGES.penalties
    options = STAGES.rejoining(COURSE.layout, GAME.options({"runs": 2}), penalty)
    assert (penalty, options) == (10, GAME.options({"runs": 2, "crash": "penalty"}))
