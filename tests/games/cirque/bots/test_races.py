"""Whole races: on any course, with any pack, and the same every time."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import fmean

import pytest

from pacenote.core.protocol import Decision
from pacenote.core.schema import convert
from pacenote.games.cirque.bots import BOTS
from pacenote.games.cirque.course import Circuit
from pacenote.games.cirque.course_check import checked
from pacenote.games.cirque.game import GAME
from pacenote.games.cirque.pack import CATEGORIES, SIZES
from tests.games.cirque.bots.racing import entered, raced
from tests.games.cirque.rules.paddock import PACK, area

COURSE = GAME.default_course
SEVEN = [f"club:medium {category}" for category in CATEGORIES]


STURDY = PACK | {"wind": PACK["wind"] | {"bad_things": [{"least": 2, "effect": "nothing"}]}}


def won(match):
    return match.pending.standings[0].finished


@pytest.mark.parametrize("bot", BOTS)
def test_every_bot_reaches_the_finish_with_every_optional_rule(bot):
    field = [f"{bot}:medium {category}" for category in ("steam", "flying", "wind")]
    assert won(raced(COURSE, field, lightning=True, fortune=True, check_die="highest"))


@pytest.fixture(scope="module")
def races():
    return [raced(COURSE, SEVEN, seed) for seed in range(5)]


def test_the_winners_of_club_races_are_nearly_empty(races):
    assert all(map(won, races))
    winners = [match.state.pilots[match.pending.standings[0].seat] for match in races]
    assert fmean(pilot.in_hand for pilot in winners) < 6


def test_three_laps_take_about_three_times_one():
    one, three = (raced(COURSE, ["club:medium wind"] * 2, laps=n, jokers=0) for n in (1, 3))
    assert won(three)
    assert 2.3 < three.state.turn / one.state.turn < 4.5


def test_a_large_model_doubles_back_through_a_slot_and_ignores_a_slit():
    course = {
        "name": "The Maze",
        "start": {"at": [40, 14], "heading": 90, "width": 24},
        "gates": [{"at": [30, 45], "heading": 90, "width": 8}],
        "finish": {"at": [70, 52], "heading": 180, "width": 8},
        "terrain": [
            area("impassable", 0, 29.8, 44, 30.2),
            area("impassable", 46, 29.8, 84, 30.2),
            area("impassable", 89, 29.8, 96, 30.2),
        ],
    }
    assert won(raced(checked(convert(course, Circuit)), ["club:large steam"] * 2, jokers=0))


@pytest.mark.parametrize("bot", ["novice", "best"])
def test_a_pack_at_its_limits_is_driven_as_it_is_written(bot):
    actions = [
        {"name": "Doze", "energy": 0, "dice": 0},
        {"name": "Feast", "energy": 20, "dice": 0, "reserve": "refill"},
        {"name": "Trot", "energy": -20, "dice": 3, "basic": True, "reserve": "spend"},
        {"name": "Bolt", "energy": -20, "dice": 12, "strain": "stress", "fatigue": 20},
    ]
    sheet = {"energy": 60, "energy_dice": 12, "reserve": 20, "reserve_name": "Oats"}
    muscle = sheet | {"actions": actions, "tires_every": 1, "fatigue_per_die": 20}
    medium = {"width": 0.5, "length": 1, "turns": 3, "free_turn": 0}
    pack = PACK | {"muscle": PACK["muscle"] | muscle, "medium": PACK["medium"] | medium}
    assert won(raced(COURSE, [f"{bot}:medium muscle"] * 2, pack=pack, turn_limit=90))


def test_threads_that_share_a_bot_choose_as_one_alone_does(races):
    match = races[3]
    steps = [step for step in match.steps[7:] if isinstance(step.given, Decision)]
    bot = BOTS["club"](entered(COURSE, SEVEN).rules)

    def again(step):
        return bot.choose(match.rules.view(step.before, step.given.seat), Random(0))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(again, steps[::-1])) == [step.given.move for step in steps[::-1]]


def test_naming_the_bots_imports_neither_numba_nor_numpy():
    code = "import sys, pacenote.games.cirque.bots; print({'numba', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.slow
@pytest.mark.parametrize("course", ["dry-gulch", 1])
def test_a_field_of_every_kind_reaches_the_finish(course):
    field = [f"club:{size} {category}" for size in SIZES for category in CATEGORIES]
    assert won(raced(course, field))


@pytest.mark.slow
def test_the_largest_course_is_charted_well_enough_to_finish():
    rows = [(20 + 40 * (n // 5), n % 5 if n // 5 % 2 == 0 else 4 - n % 5) for n in range(30)]
    gates = [
        {"at": [50 + 35 * column, y], "heading": 90 if y % 80 == 20 else 270, "width": 10}
        for y, column in rows
    ]
    course = {
        "name": "The Prairie",
        "width": 240,
        "depth": 240,
        "start": {"at": [40, 20], "heading": 90, "width": 30},
        "gates": gates,
        "finish": {"at": [20, 220], "heading": 270, "width": 10},
    }
    circuit = checked(convert(course, Circuit))
    assert won(raced(circuit, ["club:medium wind"] * 2, turn_limit=200, pack=STURDY))
