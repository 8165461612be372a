"""A rally in a club's solo round."""

import json
from random import Random

import pytest

from pacenote.analysis.review import review
from pacenote.core.errors import BadInput
from pacenote.core.game import Course
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.record import read_record, write_record
from pacenote.files.courses import shipped_course
from pacenote.games.rallyman.course import stage_alone
from pacenote.games.rallyman.game import GAME
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.road import roads
from pacenote.games.rallyman.stages import least_penalty
from pacenote.games.rallyman.ui.web.piles import piles
from pacenote.kit.kept_courses import on_the_grid, stored_id
from tests.games.rallyman.generated import odd_rules

STAGES = GAME.stages


def raced(layout, options, bots, seed=0):
    seats = [Seat(f"Car {number}", bot) for number, bot in enumerate(bots)]
    match = Match(Course(GAME, layout), options, seats, Dice.seeded(seed))
    list(match.run())
    return match


def odd_race(seed, rejoin, seats=0):
    setup = odd_rules(seed, rejoin).setup
    return raced(setup.rally, setup.options, ["random"] * (seats or setup.seats), seed)


@pytest.mark.parametrize("rejoin", [0, 600])
def test_a_finishers_times_add_up_and_match_the_cards(rejoin):
    rejoined = 0
    for seed in range(60):
        match = odd_race(seed, rejoin)
        for row in match.pending.standings:
            times, taken = STAGES.times(match, row.seat), piles(match)
            assert row.finished or not rejoin
            if row.finished:
                assert len(times) == len(STAGES.names(match))
                assert sum(time.seconds for time in times) == row.seconds
            for stage, time in enumerate(times):
                pile = taken[stage][row.seat]
                assert pile.chrono - pile.markers == time.seconds
                rejoined += time.rejoined
    assert bool(rejoined) == bool(rejoin)


def test_a_review_of_a_rally_with_rejoining_adds_up_exactly():
    layout, rejoined = shipped_course("first-gear").layout, 0
    options = STAGES.rejoining(layout, Options(), 600)
    matches = [raced(layout, options, ["random"], seed) for seed in range(3)]
    for match in (*matches, *(odd_race(seed, 600, seats=1) for seed in range(6))):
        (account,) = review(match)
        if match.options.reshuffle:
            assert account.estimate == ""
            assert account.actual == match.pending.standings[0].seconds
            assert account.expected + account.lost + account.luck == pytest.approx(account.actual)
            rejoined += any(time.rejoined for time in STAGES.times(match, 0))
    assert rejoined


@pytest.mark.parametrize("settings", [{}, {"rejoin_seconds": 0}])
def test_without_rejoining_ids_and_records_are_as_they_were_released(settings):
    match = on_the_grid(shipped_course("first-gear"), GAME.options(settings))
    assert stored_id(match) == "5d96e9d422a4bc998c91f13d"
    assert "rejoin" not in write_record(match)
    assert match.options == Options()


def test_a_record_with_rejoining_replays():
    match = odd_race(1, 600)
    again = read_record(json.loads(write_record(match)), lambda _name: GAME)
    assert (again.options.rejoin_seconds, again.state) == (600, match.state)
    assert stored_id(again) == stored_id(match) != stored_id(odd_race(1, 0))


def test_a_penalty_too_small_for_the_course_is_refused_with_one_that_will_do():
    layout = shipped_course("tour-des-vignes").layout
    with pytest.raises(BadInput, match="Choose 900 s or more"):
        STAGES.rejoining(layout, Options(), 600)
    assert STAGES.rejoining(layout, Options(sisu=False), 900) == GAME.options(
        {"sisu": False, "rejoin_seconds": 900}
    )
    with pytest.raises(BadInput, match="Let a retirement end the attempt"):
        STAGES.rejoining(layout, Options(card_seconds=(500, 4, 3, 2, 1)), 3600)


@pytest.mark.parametrize("name", GAME.courses)
def test_a_novice_drives_any_shipped_stage_in_less_than_the_least_penalty(name):
    layout = shipped_course(name).layout
    for stage in range(len(layout.stages)):
        alone = stage_alone(layout, stage + 1)
        rows = [raced(alone, Options(), ["novice"], seed).pending.standings[0] for seed in range(3)]
        times = [row.seconds for row in rows if row.finished]
        assert sum(times) / len(times) < least_penalty(alone, Options())


def test_the_daily_stage_is_short_and_valid_and_follows_its_seed():
    chance = Random(0)
    for seed in (chance.getrandbits(48) for _ in range(500)):
        layout = STAGES.daily(seed)
        (road,) = roads(GAME.check_course(layout))
        assert 35 <= road.length <= 55
        assert layout.name == road.name
    assert STAGES.daily(1) == STAGES.daily(1) != STAGES.daily(2)
