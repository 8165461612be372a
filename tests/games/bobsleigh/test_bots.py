from random import Random

import pytest

import pacenote
from pacenote.files.courses import shipped_course
from pacenote.games.bobsleigh.game import GAME
from tests.games.bobsleigh.ice import Ice


def sheet_of(bot, ice, seed=0):
    return GAME.bots[bot](ice.rules).choose(ice.view(0), Random(seed))


@pytest.mark.parametrize("course", GAME.courses)
@pytest.mark.parametrize("bots", ["club,novice", "novice,random"])
def test_each_bot_beats_the_one_below(course, bots):
    better, worse = pacenote.simulate(course, bots, 20, seed=1, workers=1).seats
    assert better.win_rate > 0.7
    assert better.mean_seconds < worse.mean_seconds


@pytest.mark.parametrize(
    "bot", ["random", "novice", "club", pytest.param("best", marks=pytest.mark.slow)]
)
@pytest.mark.parametrize("points", [12, 99])
@pytest.mark.parametrize("pace", ["push", "flat"])
def test_bots_race_with_no_point_to_spare_or_more_than_they_can_spend(bot, points, pace):
    course = shipped_course("long-glacier")
    ice = Ice(course, [f"bot:{bot}"], points=points, pace=pace, crash="penalty", runs=2)
    list(ice.run())
    assert [bob.completed for bob in ice.state.teams[0].bobs] == [2]


@pytest.mark.parametrize("bot", GAME.bots)
def test_a_bot_orders_just_the_bobs_that_are_still_racing(bot):
    ice = Ice().race("6", "1T; bob 2 3S; bob 3 3S")
    sheet = sheet_of(bot, ice)
    assert [number for number, _ in ice.rules.preview(ice.view(0), [sheet]).bobs] == [2, 3]
    assert [number for number, _ in sheet.bobs] == [2, 3]


def test_the_random_bot_gives_every_kind_of_order():
    ice = Ice("standard standard").race("3 3", "3S 3S")
    orders = [sheet_of("random", ice, seed).bobs[0][1] for seed in range(200)]
    takes = [take for each in orders for take in each.corners]
    assert {each.push.kind for each in orders} == {"standard", "cut", "permanent", "ease"}
    assert {take.tight for take in takes} == {True, False}
    assert {len(take.numbers) for take in takes} == set(range(7))


def test_club_cuts_for_good_early_and_never_pays_for_a_fixed_number():
    ice = Ice(shipped_course("silver-horn"), ["bot:club"], crash="penalty")
    for _ in ice.run():
        if ice.bot_to_move() == 0:
            named = zip(sheet_of("club", ice).bobs[0][1].corners, ice.bob().fixed, strict=True)
            assert not any(set(take.numbers) & set(fixed) for take, fixed in named)
    kinds = [descent.orders.push.kind for descent in ice.bob().descents]
    assert (kinds[0], kinds[-1]) == ("permanent", "cut")
    assert any(ice.bob().fixed)
