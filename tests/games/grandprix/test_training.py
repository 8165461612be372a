"""Puzzles, the reasons for their answers, habits, and the first lesson."""

from functools import cache
from random import Random

import pytest

from pacenote.analysis.training import lines, puzzles
from pacenote.files.courses import own_course
from pacenote.games.grandprix.effects import SPEEDS
from pacenote.games.grandprix.game import GAME
from pacenote.kit.kept_courses import on_the_grid
from pacenote.kit.training import Moment
from tests.games.grandprix.table import random_race

TRAINING = GAME.trainer


@cache
def grid(course):
    return on_the_grid(own_course(GAME, course), GAME.options({}))


def at(course, code):
    return lines.at_moment(grid(course), Moment(code))


def test_each_exercise_has_one_right_speed_and_one_that_is_clearly_wrong():
    answers = []
    for exercise in TRAINING.lesson:
        match = lines.at_moment(grid(exercise.course), exercise.moment)
        verdicts = {speed: puzzles.grade(match, 0, [speed]) for speed in SPEEDS}
        assert max(verdict.cost for verdict in verdicts.values()) > 0.1
        answers += [speed[0] for speed, verdict in verdicts.items() if verdict.right]
    assert "".join(answers) == "hccchhcch"


@pytest.mark.parametrize("theme", TRAINING.themes)
def test_either_speed_may_be_the_answer_in_a_theme(theme):
    chance, answers = Random(0), set()
    for _ in range(3000):
        course = grid(chance.choice(TRAINING.courses))
        if not (moment := TRAINING.candidate(course, theme, chance)):
            continue
        match = lines.at_moment(course, moment)
        if trap := puzzles.trap(match, 0):
            assert (len(match.seats), puzzles.habit_of(match, trap).theme) == (2, theme)
            answers.add(trap.worst.best)
        if len(answers) == 2:
            break
    assert answers == set(SPEEDS)


@pytest.mark.parametrize(
    ("course", "code", "told"),
    [
        ("county-fair", "space1=10,space2=9,dice=3-1", "It puts Puddle behind you"),
        ("county-fair", "space1=16,space2=16,moved=2,dice=3-2", "and so move twice running"),
        ("county-fair", "space1=17,control1=7,space2=12,dice=6-4", "There is no hurry"),
        # Only double 1 leaves the rival short, from two spaces out.
        ("county-fair", "space1=17,control1=7,space2=21,dice=6-4", "crosses the line 97.2% of"),
        ("boneshaker", "space1=7,space2=6,dice=4-3", "It keeps Control 12, not 10"),
    ],
)
def test_the_best_speed_is_told_with_what_it_gains(course, code, told):
    match = at(course, f"{code},turn=1")
    best, other = match.coach.advise(match.view(0), 2)
    assert told in best.reason
    assert other.reason.count(". ") == 0


@pytest.mark.parametrize("seed", range(12))
def test_any_choice_on_any_track_has_a_reason_and_a_task(seed):
    for match in random_race(seed, most_drivers=2):
        if (seat := lines.decider(match, 0)) is not None:
            assert match.coach.advise(match.view(seat), 1)[0].reason.endswith(".")
            assert TRAINING.task(match).endswith("Which speed wins more races?")


def test_the_ground_given_up_ends_at_a_stop_marker():
    match = at("county-fair", "space1=10,space2=9,dice=6-1")
    fault = GAME.commentary(match).fault(match.view(0), "controlled", "high")
    assert fault.startswith("It gives up 1 space,")


@pytest.mark.parametrize(
    ("course", "code", "played", "words"),
    [
        ("county-fair", "space1=1,dice=3-2", "high", "you risk checks that do not pay"),
        ("boneshaker", "space1=7,dice=4-3", "high", "you spend Control too freely"),
        ("county-fair", "space1=10,dice=3-1", "controlled", "you hang back from stop markers"),
        ("county-fair", "space1=7,space2=9,dice=4-2", "controlled", "you follow when passing pays"),
        ("county-fair", "space1=17,dice=6-4", "high", "you rush for the flag"),
        ("county-fair", "space1=6,dice=5-2", "controlled", "you take the lower die on open track"),
        # At the Leap of Faith it is Controlled Speed that takes the check.
        ("devils-bowl", "space1=20,dice=4-3", "controlled", "you risk checks that do not pay"),
    ],
)
def test_a_mistake_is_named_by_what_it_was_about(course, code, played, words):
    match, best = at(course, f"{code},turn=1"), SPEEDS[played == "high"]
    assert TRAINING.habit(match, match.view(0), played, best).words == words


def test_a_puzzle_says_where_the_rival_is():
    match = at("county-fair", "space1=7,space2=9,control2=5,dice=4-2")
    assert " 2’s car is 2 spaces ahead with Control 5. It has yet to move" in TRAINING.task(match)
