"""Rallyman's first lesson, and the names of its habits."""

import pytest

from pacenote.analysis.training import lines, puzzles
from pacenote.files.courses import own_course
from pacenote.games.rallyman.game import GAME
from pacenote.kit.kept_courses import on_the_grid
from pacenote.kit.training import Moment

ANSWERS = [
    ("1|2|3", "1|2"),
    ("4|5", "4|gas"),
    ("3|4|5|gas|gas", "3|4|5"),
    ("4|3|2|gas", "gas|gas|3"),
    ("gas|4", "gas|3"),
    ("gas|gas|3", "gas|gas|1"),
    ("stop", "gas"),
    ("attack 4 5 gas", "4|5|gas"),
]


def posed(moment, options=()):
    grid = on_the_grid(own_course(GAME, "first-gear"), GAME.options(dict(options)))
    return lines.at_moment(grid, moment)


def answer(match, text):
    move, *then = text.split("|")
    return GAME.trainer.answer(match.rules, match.view(0), match.rules.read_move(move), then)


@pytest.mark.parametrize(
    ("exercise", "answers"), list(zip(GAME.trainer.lesson, ANSWERS, strict=True))
)
def test_each_exercise_can_be_passed_and_failed(exercise, answers):
    match = posed(exercise.moment, exercise.options)
    right, wrong = (exercise.check(match, answer(match, each)) for each in answers)
    assert (right, bool(wrong)) == ("", True)


TROUBLE = "4", "hazard", "5", "hazard"


@pytest.mark.parametrize(
    ("at", "line", "played", "habit"),
    [
        ("space=20,gear=3,sisu=no", TROUBLE, "gas", "you roll on where stopping pays"),
        ("space=27,gear=4", (), "5|gas|gas", "you brake too late"),
        ("space=33,gear=1,flats=1", (), "spare", "you fit the spare when it does not pay"),
        ("space=20,gear=3", (*TROUBLE, "gas", "hazard"), "keep sisu", "you hoard Sisu"),
        ("space=0,tyres=choose", (), "tyres snow", "you fit the wrong tyres"),
        ("space=18,gear=1", (), "1|2|3|4|5|gas|gas", "you go die by die where an attack pays"),
    ],
)
def test_a_mistake_is_named(at, line, played, habit):
    match = posed(Moment(at, line))
    assert puzzles.habit_of(match, puzzles.grade(match, 0, answer(match, played))).words == habit
