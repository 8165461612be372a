"""Places and points, as the pages state them."""

from collections import Counter
from random import Random

import pytest

from pacenote.clubs.classification import classify
from pacenote.clubs.ratings import ratings
from pacenote.clubs.standings import driver_standings, team_standings
from pacenote.kit.stages import StageTime
from pacenote.store.clubs.rows import Drive, Format, Member, Round, Scoring
from pacenote.store.scores import Score

ROUND = Round("r", "s", "c", "Rally", "rallyman", "Lane", ("SS1", "SS2"), Format(), 0, 1, 1, None)
TOP_FOUR = Scoring((10, 6, 4, 3))


def member(name):
    return Member(name, "c", name, name, 0, "", 0)


def classified(scoring=TOP_FOUR, teams=None, **times):
    drives = [
        Drive("r", name, False, "board", 0, (teams or {}).get(name, ""), times=stages(*seconds))
        for name, seconds in times.items()
    ]
    members = {name: member(name) for name in times}
    return classify(ROUND, scoring, True, members, [(drive, None) for drive in drives])


def stages(*seconds):
    return tuple(map(StageTime, seconds))


def summary(lines):
    return [(line.member.name, line.place, line.points) for line in lines]


def in_order(*names, scoring=TOP_FOUR, teams=None):
    return classified(scoring, teams, **{name: (100 + n, 100) for n, name in enumerate(names)})


def test_those_who_tie_share_a_place_and_each_take_its_points():
    lines = classified(a=(50, 60), b=(60, 50), c=(70, 70), d=(10,))
    assert summary(lines) == [("a", 1, 10), ("b", 1, 10), ("c", 3, 4), ("d", None, 0)]


def test_hundredths_tie_exactly():
    assert [line.place for line in classified(a=(44.1, 44.2), b=(44.15, 44.15))] == [1, 1]


def test_bonuses_go_to_finishers_by_their_places_on_the_stage():
    scoring = Scoring((10, 6, 4), stage_win=1, power_stage=(3, 2))
    lines = classified(scoring, a=(50, 60), b=(70, 50), c=(40,), d=(80, 80))
    assert summary(lines) == [("a", 1, 12), ("b", 2, 10), ("d", 3, 4), ("c", None, 0)]
    assert [line.stage_places for line in lines] == [[2, 2], [3, 1], [4, 3], [1, None]]


def test_a_stage_on_which_a_driver_rejoined_is_not_theirs_to_win():
    times = {"a": (StageTime(10, True), StageTime(60)), "b": stages(50, 50)}
    drives = [
        (Drive("r", name, False, "table", 0), Score(own, 1, sum(t.seconds for t in own)))
        for name, own in times.items()
    ]
    lines = classify(ROUND, TOP_FOUR, True, {name: member(name) for name in times}, drives)
    assert [line.stage_places for line in lines] == [[None, 2], [1, 1]]


def test_only_the_best_results_count_but_ties_go_by_all_rounds():
    scoring = Scoring((10, 6, 4, 3), best_of=2)
    orders = "abcd", "bacd", "cdba"
    rounds = {str(n): in_order(*order) for n, order in enumerate(orders)}
    tallies = driver_standings(scoring, [], rounds)
    found = [(tally.who.name, tally.place, tally.points) for tally in tallies]
    assert found == [("b", 1, 16), ("a", 2, 16), ("c", 3, 14), ("d", 4, 9)]
    assert tallies[0].dropped == {"2"}


@pytest.mark.parametrize("seed", range(40))
def test_the_tie_break_is_the_stated_one(seed):
    chance, scoring = Random(seed), Scoring((2, 1, 1), best_of=seed % 3)
    rounds = {}
    for number in range(4):
        starters = chance.sample("abcdef", chance.randint(1, 6))
        times = {name: (chance.randint(1, 4), 1)[: chance.choice((1, 2, 2))] for name in starters}
        rounds[str(number)] = classified(scoring, **times)

    def merit(name):
        own = [line for lines in rounds.values() for line in lines if line.member.name == name]
        points = sorted((line.points for line in own), reverse=True)[: scoring.best_of or None]
        places = Counter(line.place for line in own)
        return sum(points), *(places[place] for place in range(1, 7))

    tallies = driver_standings(scoring, [], rounds)
    for tally in tallies:
        ahead = sum(merit(other.who.name) > merit(tally.who.name) for other in tallies)
        assert (tally.place, tally.points) == (ahead + 1, merit(tally.who.name)[0])


def test_nobody_leads_a_season_in_which_nobody_has_finished():
    tallies = driver_standings(TOP_FOUR, [member("b")], {"r": classified(a=(10,))})
    assert [tally.place for tally in tallies] == [None, None]


def test_a_team_scores_with_its_best_drivers_in_each_round():
    teams = dict(zip("abcd", ("Red", "Red", "Red", "Blue"), strict=True))
    rounds = {order: in_order(*order, teams=teams) for order in ("abcd", "dabc")}
    found = [(tally.who, tally.points) for tally in team_standings(TOP_FOUR, rounds)]
    assert found == [("Red", 26), ("Blue", 13)]


@pytest.mark.parametrize("size", [3, 60])
def test_ratings_follow_the_results_in_a_field_of_any_size(size):
    names = [f"driver{number}" for number in range(size)]
    rated = {each.member.name: each for each in ratings([in_order(*names)] * 4)}
    assert rated[names[0]].rating > rated[names[size // 2]].rating > rated[names[-1]].rating
    assert rated[names[0]].rating > 1500 > rated[names[-1]].rating
    assert not rated[names[0]].provisional
