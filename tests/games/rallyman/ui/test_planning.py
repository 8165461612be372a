from fractions import Fraction
from itertools import product

import pytest

from pacenote.games.rallyman.lines import can_slow
from pacenote.games.rallyman.moves import Play
from pacenote.games.rallyman.rules.outlook import Outlook
from pacenote.games.rallyman.ui.browser import BROWSER
from pacenote.games.rallyman.ui.web.planning import UNROLLED, Planner
from tests.hosts import new_match


def planner_after(*steps, plan=(), **settings):
    match = new_match(**settings)
    for step in ("seat 1: tyres asphalt", *steps):
        match.play_text(step)
    return match, Planner.of(match.rules, match.view(0), plan)


def test_pointing_picks_the_fastest_line_that_can_still_brake():
    _, planner = planner_after(road='{ straight = 4 }, { corner = "left", inside = 2 }')
    plans = {target.way.space: target.plan for target in planner.targets()}
    assert plans[3] == "1|2|3"
    assert plans[4].replace("|gas", "") == "1|2|3"
    assert not any(target.way.doomed for target in planner.targets())


def test_a_line_that_cannot_brake_afterwards_is_flagged():
    road = '{ straight = 4 }, { corner = "left", inside = 2 }'
    assert planner_after(road=road, plan="1234")[1].doomed()
    assert not planner_after(road=road, plan="123")[1].doomed()


def test_the_search_for_a_way_to_slow_down_misses_none():
    for gap, inside, slide, length in product((0, 1, 2), (1, 2), (3, 4, 5), (1, 3)):
        corner = (
            f'{{ corner = "left", inside = {inside}, slide = {slide}, slide_spaces = {length} }}'
        )
        parts = (
            f"{{ straight = {gap + 1} }}, {corner}, {corner}, {{ bump = 1 }}, {{ straight = 3 }}"
        )
        road = new_match(road=parts).rules.setup.roads[0]
        ahead = Outlook(road, (), ())

        def survives(space, gear, ahead=ahead):
            return space == ahead.road.finish or any(
                not landing.too_fast and survives(landing.space, play.die)
                for play, landing in ahead.plays(space, 0, gear).items()
                if play.die
            )

        for space, gear in product(range(road.finish), range(1, 6)):
            assert can_slow(ahead, space, 0, gear) == survives(space, gear), (parts, space, gear)


def test_a_die_that_cannot_be_added_says_why():
    _, planner = planner_after(plan="1")
    assert "one higher or one lower" in planner.adding(Play(3)).why
    assert planner.adding(Play(2)).plan == "1|2"


def test_a_plan_is_kept_as_far_as_it_is_legal():
    assert planner_after(plan=["1", "2", "5", "3"])[1].written == ["1", "2"]
    assert planner_after(plan=["1", "nonsense"])[1].written == ["1"]


def test_a_line_pauses_before_the_die_that_could_lose_control():
    first = ["seat 1: 1", "roll die 1: hazard"]
    assert planner_after(*first, plan="23")[1].onward().move == "2"
    _, planner = planner_after(*first, "seat 1: 2", "roll die 2: hazard", plan="3")
    assert (planner.onward(), planner.next_die().risk) == (None, Fraction(1, 3))


def test_after_an_attack_the_plan_uses_the_gas_die_as_it_fell():
    steps = ["seat 1: attack 1 2 gas", "roll attack: clear, clear, hazard"]
    assert planner_after(*steps, plan=["1", "gas", "2"])[1].written == ["1", "gas hazard", "2"]


def test_the_orders_of_an_attack_show_which_lose_control():
    road = "{ straight = 2 }, { straight = 9, snow = true }"
    steps = ["seat 1: attack 1 2 gas gas", "roll attack: hazard, hazard, clear, clear"]
    _, planner = planner_after(*steps, road=road)
    best, *others = planner.alternatives()
    assert ([play.die for play in best.plays], best.loses) == ([1, 2, 0, 0], False)
    assert [way.loses for way in others] == [True]


@pytest.mark.parametrize(("cards", "notes"), [([], set()), (["dirt"], {"1", "2"})])
def test_the_board_shows_the_notes_that_dirt_has_lowered(cards, notes):
    road = '{ corner = "left", inside = 2, slide = 3, shortcut = 3 }, { straight = 3 }'
    steps = ["seat 1: 1 shortcut", "roll die 1: clear", *(f"roll shortcut: {c}" for c in cards)]
    match, _ = planner_after(*steps, road=road)
    assert set(BROWSER.table.scene(match, match.view(None), ()).labels.values()) == notes


def test_an_order_planned_before_the_roll_gives_way_to_a_safe_one():
    road = "{ straight = 3 }, { bump = 2 }, { straight = 30 }"
    steps = ["seat 1: 1", "roll die 1: clear", "seat 1: 2", "roll die 2: clear", "seat 1: stop"]
    steps += ["seat 1: attack 3 gas", "roll attack: hazard, clear"]
    _, carried = planner_after(*steps, road=road, plan=[UNROLLED, "gas", "3"])
    assert (carried.written, carried.line.risk) == (["3", "gas"], Fraction(0))
    _, chosen = planner_after(*steps, road=road, plan=["gas", "3"])
    assert (chosen.written, chosen.line.seconds) == (["gas", "3"], 60)
    assert chosen.safer_order()


def test_a_shortcut_that_could_bring_a_third_flat_is_priced_avoided_and_paused_for():
    road = '{ corner = "left", inside = 2, shortcut = 3 }, ' * 3 + "{ straight = 5 }"
    steps = ["seat 1: 1 shortcut", "roll die 1: clear", "roll shortcut: flat"]
    steps += ["seat 1: 2 shortcut", "roll die 2: clear", "roll shortcut: flat", "seat 1: stop"]
    _, planner = planner_after(*steps, road=road, plan=["3 shortcut", "4"])
    assert (planner.line.last_flat, planner.onward()) == (Fraction(1, 5), None)
    beyond = [t for t in planner.targets() if len(t.way.plays) > 1]
    assert beyond
    assert not any(target.line.last_flat for target in beyond)


def test_the_tower_ends_in_the_order_of_the_result():
    steps = ["seat 2: tyres asphalt", "seat 1: resign", "seat 2: 1", "roll die 1: clear"]
    match = new_match(("Ann", "Bo"), road="{ straight = 1 }")
    for step in ("seat 1: tyres snow", *steps, "seat 2: 2", "roll die 2: clear"):
        match.play_text(step)
    tower = BROWSER.table.scene(match, match.view(None), ()).standings
    assert tower.index("Bo") < tower.index("Ann")


def test_a_stages_result_is_shown_at_the_next_start():
    steps = ["seat 1: 1", "roll die 1: clear", "seat 1: 2", "roll die 2: clear"]
    match, _ = planner_after(*steps, road="{ straight = 1 }", stages=2)
    panel = BROWSER.table.scene(match, match.view(0), ()).panel
    assert "Stage 1 result" in panel
    assert "0:40" in panel
