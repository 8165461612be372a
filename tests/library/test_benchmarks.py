import hashlib
import json
import tomllib
from importlib.resources import files
from math import hypot
from statistics import fmean, stdev

import pytest

import pacenote
from pacenote.analysis.suites import find_suite
from pacenote.kit.registry import find_game
from tests.plugins import SMALL_GAMES, installed
from tests.shipped import NAMES


class Wild:
    def choose(self, turn):
        return turn.chance.choice(sorted(turn.choices()))


class First:
    def choose(self, turn):
        return turn.choices()[0]


class Banker:
    def choose(self, turn):
        return turn.choices()[-1]


# A released suite never changes. If one of these fails, undo the change or add a new version.
CONTENTS = {
    "rallyman-1": "9103cf813a7d50e3",
    "grandprix-1": "dd2b19696423149d",
    "bobsleigh-1": "451cfcd7d53bd671",
}
FIGURES = [
    ("rallyman-1", [105.64689, 87.07787, 99.09752, 115.44398], Wild, 992.11633, 983.23843),
    ("grandprix-1", [0.5, 0.5, 0.5], Wild, 0.21119, 0.20667),
    ("bobsleigh-1", [29.82528, 44.84546, 39.85741, 59.81088], First, 0.58455, 0.44189),
]


@pytest.fixture
def pig():
    with installed(pig=SMALL_GAMES["pig"]):
        yield


def test_no_suites_file_changes_under_its_version():
    found = {}
    for game in map(find_game, NAMES):
        for name in game.suites:
            text = files(game.package).joinpath(f"suites/{name}.toml").read_text(encoding="utf-8")
            content = json.dumps(tomllib.loads(text), sort_keys=True)
            found[find_suite(name).name] = hashlib.sha256(content.encode()).hexdigest()[:16]
    assert found == CONTENTS
    assert [suite for suite, *_ in FIGURES] == list(CONTENTS)


@pytest.mark.slow
@pytest.mark.parametrize(("suite", "expected", "bot", "regret", "raw"), FIGURES)
def test_nor_do_its_rules_its_dice_or_its_rival(suite, expected, bot, regret, raw):
    result = pacenote.benchmark(bot, suite, workers=1)
    assert [course.expected for course in result.courses] == pytest.approx(expected, abs=1e-4)
    assert (result.regret, result.raw_regret) == pytest.approx((regret, raw), rel=1e-4)
    assert result.exact


@pytest.mark.slow
@pytest.mark.parametrize("suite", CONTENTS)
def test_best_has_no_regret_whatever_its_luck(suite):
    result = pacenote.benchmark("best", suite, workers=1)
    assert (result.regret, result.stderr, result.exact) == (0, 0, True)
    assert 0 < abs(result.raw_regret) < 3 * result.raw_stderr


@pytest.mark.slow
def test_regret_is_what_the_clock_shows_with_far_less_noise():
    result = pacenote.benchmark("club", workers=1)
    assert (result.suite, result.unit, result.races) == ("rallyman-1", "seconds", 200)
    assert abs(result.regret - result.raw_regret) < 3 * result.raw_stderr
    assert 0 < 5 * result.stderr < result.raw_stderr
    spread = pacenote.benchmark("club", workers=2)
    assert spread == result
    assert json.loads(spread.worst_record)["steps"] == json.loads(result.worst_record)["steps"]


def test_a_game_gives_its_newest_suite_and_a_name_is_read_loosely():
    assert find_suite("Bobsleigh").name == find_suite(" BOBSLEIGH_1").name == "bobsleigh-1"
    assert find_suite(None).name == "rallyman-1"


def test_another_packages_game_has_a_suite_whose_courses_count_alike(pig, tmp_path):
    result = pacenote.benchmark(Banker, "pig", workers=1)
    assert (result.suite, result.races, result.unit) == ("pig-1", 40, "chances")
    assert result.regret == pytest.approx(fmean(each.regret for each in result.courses))
    assert result.stderr == pytest.approx(hypot(*(each.stderr for each in result.courses)) / 2)
    assert abs(result.regret - result.raw_regret) < 3 * hypot(result.stderr, result.raw_stderr)
    (tmp_path / "worst.json").write_text(result.worst_record, encoding="utf-8")
    worst = pacenote.replay(tmp_path / "worst.json").review().seats[0]
    assert worst.lost > max(each.regret for each in result.courses) > 0


def test_ctrl_c_keeps_what_was_raced_and_claims_no_error(pig):
    def impatient(_done):
        raise KeyboardInterrupt

    with pytest.raises(pacenote.Interrupted) as caught:
        pacenote.benchmark("random", "pig", workers=1, progress=impatient)
    part = caught.value.result
    assert (part.races, part.stderr, part.stopped) == (1, None, "it was interrupted")
    assert [each.course for each in part.courses] == ["To Ten"]


@pytest.mark.slow
def test_a_bot_that_leaves_exact_ground_is_labelled():
    class TwoBobs:
        def choose(self, turn):
            orders = turn.choices()[0]
            return f"{orders}; bob 2 {orders}"

    result = pacenote.benchmark(TwoBobs, "bobsleigh", workers=1)
    assert (result.exact, result.estimate) == (False, "several bobs")


def test_simulated_regret_is_the_mean_of_what_reviews_find_lost():
    result = pacenote.simulate("first-gear", "novice", 4, seed=7, regret=True, workers=1)
    races = (pacenote.Race("first-gear", "novice", seed=f"7/{number}") for number in range(4))
    lost = [race.review().seats[0].lost for race in races]
    (seat,) = result.seats
    assert (seat.regret, seat.stderr_regret) == pytest.approx((fmean(lost), stdev(lost) / 2))
    assert (result.regret_unit, result.regret_estimate) == ("seconds", None)
    plain = pacenote.simulate("first-gear", "novice", 4, seed=7, workers=1)
    assert (plain.seats[0].regret, plain.regret_unit) == (None, None)
    assert plain.seats[0].mean_seconds == seat.mean_seconds


def test_regret_follows_its_bot_from_seat_to_seat_and_leaves_out_a_reports_duels(pig):
    result = pacenote.simulate("pig", [Banker, "best"], 6, seed=1, regret=True, rotate=True)
    assert result.seats[0].regret > result.seats[1].regret == 0
    reported = pacenote.simulate("pig", [Banker, "best"], 6, seed=1, regret=True, report=True)
    assert reported.seats == result.seats
