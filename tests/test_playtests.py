"""What each game tells a balance report, against what its races' own results say."""

import pytest

from pacenote.analysis.summaries import playtest_of, summary_of
from pacenote.kit.conformance import check_playtest
from pacenote.kit.playtest import Choice
from pacenote.library.catalogue import load_course
from pacenote.library.matches import start
from tests.hosts import NO_HAZARDS, new_match

COURSES = [
    "first-gear",
    "boneshaker",
    "widows-stair",
    pytest.param("tour-des-vignes", marks=pytest.mark.slow),
    pytest.param("emerald-hell", marks=pytest.mark.slow),
]


def raced(match):
    list(match.run())
    return match


@pytest.mark.parametrize("name", COURSES)
def test_setbacks_leaders_and_choices_agree_with_the_race(name):
    setbacks = forks = 0
    for seed in range(3 if name == "emerald-hell" else 8):
        check_playtest(match := start(load_course(name), "random,novice,random", seed, {}))
        setbacks += sum(map(len, summary_of(match).setbacks))
        forks += sum(1 for _ in playtest_of(match).forks(match, 0))
    assert setbacks
    assert forks


def test_a_rallys_leader_is_the_quicker_car_and_not_the_first_away():
    match = raced(new_match(("bot:novice", "bot:club"), road="{ straight = 40 }", **NO_HAZARDS))
    summary = summary_of(match)
    assert (summary.leaders, summary.lead_changes, summary.leader_at(2)) == ([1, 1, 1, 1], 0, 1)


def test_a_retirement_is_laid_at_the_corner_that_caused_it():
    road = '{ straight = 3 }, { corner = "left", inside = 1, shortcut = 2 }, { straight = 3 }'
    match = new_match(road=road, **NO_HAZARDS)
    for move in ("tyres asphalt", "1", "2", "3", "4"):
        match.play_text(f"seat 1: {move}")
        list(match.run())
    playtest = playtest_of(match)
    (setback,) = playtest.setbacks(match)
    assert (setback.out, playtest.spot(setback.place).name) == (True, "the left 1 at space 4")
    taken = [choice for fork in playtest.forks(match, 0) for choice in fork.taken]
    assert Choice("the inside line", (0, 4)) in taken


def test_places_go_by_the_names_that_the_designer_gave():
    road = '{ straight = 3 }, { corner = "left", inside = 1, name = "The Barn" }, { straight = 3 }'
    rally = playtest_of(new_match(road=road))
    names = [rally.spot((0, place)).name for place in (0, 2, 4)]
    assert names == ["the start", "the straight at space 2", "The Barn (space 4)"]

    match = start(load_course("emerald-hell"), "random,random", 0, {})
    cirque = playtest_of(match)
    names = [cirque.spot((x, y)).name for x in range(16) for y in range(10)]
    assert any(name.startswith("The Steaming Swamp near") for name in names)


@pytest.mark.parametrize(
    ("snow", "weather", "judged"),
    [("false", "fixed", False), ("true", "fixed", True), ("true", "dry", False)],
)
def test_tyres_are_a_choice_only_where_there_may_be_snow(snow, weather, judged):
    road = f"{{ straight = 6, snow = {snow} }}"
    match = raced(new_match(("bot:club",), road=road, weather=weather))
    offered = [choice for fork in playtest_of(match).forks(match, 0) for choice in fork.offered]
    assert (Choice("snow tyres") in offered) == judged


def test_a_bobsleighs_leader_has_the_least_time_so_far():
    match = raced(start(load_course("larch-hollow"), "novice,random", 3, {"crash": "penalty"}))
    runs = [[run.time for run in team.bobs[0].descents] for team in match.state.teams]
    ahead = [int(sum(runs[1][:n]) < sum(runs[0][:n])) for n in (1, 2, 3, 4)]
    assert summary_of(match).leaders == ahead
