from itertools import product
from random import Random

import pytest

from benchmarks.grandprix_courses import Always, challenge
from pacenote.files.courses import shipped_course
from pacenote.games.grandprix.game import GAME
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.options import Options
from tests.games.grandprix.table import Table, any_track, new_match, track


def choice(bot, table, dice):
    return GAME.bots[bot](table.rules).choose(table.roll(dice).view, Random(0))


@pytest.mark.parametrize("bot", ["novice", "club"])
def test_open_track_is_taken_flat_out_and_a_certain_crash_never(bot):
    assert choice(bot, Table(5, 3), (6, 2)) == "high"
    assert choice(bot, Table(5, 3, control=3, hazards={9: "wear"}), (6, 2)) == "controlled"


@pytest.mark.parametrize("bot", ["novice", "club"])
def test_of_two_ways_to_win_the_safer_is_taken(bot):
    assert choice(bot, Table(8, 3, length=10, hazards={9: "check"}), (6, 3)) == "controlled"


def test_club_sees_that_the_lower_die_can_go_further():
    assert choice("club", Table(0, 9, hazards={1: "stop"}), (5, 4)) == "controlled"


def test_club_will_not_sell_control_for_one_space_but_novice_will():
    def table():
        return Table(2, 1, hazards={3: "wear", 4: "wear"})

    assert [choice(bot, table(), (4, 3)) for bot in ("club", "novice")] == ["controlled", "high"]


def test_club_gambles_when_it_trails_and_not_when_it_leads():
    def table(rival):
        return Table(14, rival, length=24, hazards={17: "check-4"})

    assert [choice("club", table(rival), (6, 3)) for rival in (21, 2)] == ["high", "controlled"]


def test_club_holds_back_from_a_pass_that_is_not_worth_its_risk():
    def table(rival):
        return Table(10, rival, controls=(3, 3), length=16)

    assert [choice("club", table(rival), (4, 3)) for rival in (13, 15)] == ["controlled", "high"]


def test_club_never_dawdles_on_open_track_however_the_race_stands():
    for space, rival in product(range(12), range(17)):
        if not space <= rival <= space + 4:
            assert choice("club", Table(space, rival, length=16), (4, 3)) == "high"


def test_the_bots_finish_on_any_track():
    for seed in range(25):
        match = new_match(any_track(Random(seed)), 1 + seed % 3, seed, ("club", "novice", "random"))
        list(match.run())
        assert match.finished


def test_club_drives_a_track_longer_than_it_looks_ahead():
    match = new_match(track(200, 12, {130: "stop"}), 1, bots=("club",))
    list(match.run())
    assert match.pending.standings[0].finished


@pytest.mark.slow
@pytest.mark.parametrize("name", GAME.courses)
@pytest.mark.parametrize("speed", ["high", "controlled"])
def test_on_every_shipped_course_one_speed_alone_loses_and_most_cars_finish(name, speed):
    rules = GrandPrix(shipped_course(name).layout, Options(), 4)
    _, behind, crashed = challenge(rules, Always(speed), 400)
    assert behind.mean > 2 * behind.error
    assert crashed.mean < 1 / 3
