"""Puzzles, the habits that mistakes are put down to, and the first lesson."""

from random import Random

import pytest

from pacenote.analysis.training import puzzles
from pacenote.analysis.training.lines import at_moment, set_up
from pacenote.core.errors import IllegalMove
from pacenote.files.courses import shipped_course
from pacenote.games.bobsleigh import slips
from pacenote.games.bobsleigh.game import GAME
from pacenote.games.bobsleigh.training.lesson import LESSON
from pacenote.games.bobsleigh.ui.web.order_form import OrderForm
from tests.games.bobsleigh.ice import Ice

TRAINER = GAME.trainer


@pytest.mark.parametrize("theme", TRAINER.themes)
def test_a_puzzle_opens_with_a_sheet_that_is_clearly_wrong_and_says_where(theme):
    grids = {name: Ice(shipped_course(name)) for name in TRAINER.courses}
    puzzle = puzzles.find(grids, theme, 1, 0)
    match = at_moment(grids[puzzle.course], puzzle.moment)
    view, setup = match.view(0), match.rules.setup
    opened = OrderForm.fresh(setup, view).sheet
    verdict, best = puzzles.grade(match, 0, [opened]), match.coach.best(view)
    assert (verdict.right, verdict.estimate) == (False, "")
    assert verdict.cost >= TRAINER.clear
    assert puzzles.habit_of(match, verdict).theme == theme
    assert puzzles.grade(match, 0, [best]).right
    fault = GAME.commentary(match).fault(view, opened, best)
    assert any(place in fault for place in ("push", *(it.name for it in setup.track.corners)))
    panel = GAME.ui.table.own_scene(match, view, ()).panel
    assert f'data-move="{match.rules.write_move(opened)}"' in panel


@pytest.mark.parametrize(
    ("kinds", "code", "played", "best", "habit", "words"),
    [
        ("easy", "run=4", "P1 2345T", "P3 2345T", slips.TIMID, "0.04 s by the finish"),
        ("combination", "run=4,points=4", "P2 3S", "P1 245S", slips.GREEDY, "2 points"),
        ("easy", "run=1", "P3 34T", "P2! 34T", slips.FLEETING, "0.12 s in later runs"),
        ("easy", "run=4", "P2! 34T", "P3 34T", slips.TOO_LATE, "no run remains"),
        ("low low", "run=4", "1S 2S", "3S 2S", slips.CARRY, "1 safe at Bend 1 is carried"),
        ("low", "run=4", "1T", "2S", slips.EXPOSED, "1 tight at Bend 1"),
        ("standard", "run=4", "34S", "25S", slips.BUNCHED, "0% of rolls, not 33.3%"),
        ("easy", "run=4", "34T", "2345T", slips.UNSPENT, "13 points"),
        ("easy standard", "run=4", "34S 3S", "3S 25S", slips.MISPLACED, "Bend 1 can spare"),
        ("standard", "run=4", "25T", "25S", slips.RASH, "only 33.3%"),
        ("easy", "run=4", "34S", "34T", slips.MEEK, "gains on 66.7%"),
    ],
)
def test_a_mistake_is_named_as_a_habit_and_told(kinds, code, played, best, habit, words):
    match = set_up(Ice(kinds), code)
    asked = match.view(0), match.rules.read_move(played), match.rules.read_move(best)
    assert TRAINER.habit(match, *asked) == habit
    assert habit.theme in TRAINER.themes
    assert words in GAME.commentary(match).fault(*asked)


def test_a_push_is_too_fast_often_enough_for_the_search_to_find_one():
    grid, chance, too_fast = Ice(shipped_course("widows-stair")), Random(1), []
    while len(too_fast) < 20:
        if moment := TRAINER.candidate(grid, "push", chance):
            match = at_moment(grid, moment)
            sheets = TRAINER.natural(match, match.view(0))[0], match.coach.best(match.view(0))
            opened, best = (sheet.bobs[0][1].push.hundredths for sheet in sheets)
            too_fast.append(opened > best)
    assert 4 <= sum(too_fast) <= 16


def test_no_orders_are_a_fault_but_no_habit():
    match = Ice("easy")
    asked = match.view(0), match.rules.read_move("nmr"), match.rules.read_move("P3 34T")
    assert TRAINER.habit(match, *asked) is None
    assert "NMR" in GAME.commentary(match).fault(*asked)


def test_a_mistake_that_comes_back_has_a_wider_margin_than_a_puzzle():
    own, puzzle = Ice("easy", runs=1), set_up(Ice("easy"), "run=4,last=3S")
    verdicts = [puzzles.grade(it, 0, [it.rules.read_move("P3 2345S")]) for it in (own, puzzle)]
    assert [(it.cost, it.right) for it in verdicts] == [
        (pytest.approx(0.01), True),
        (pytest.approx(0.01), False),
    ]


ANSWERS = [
    ("2345S 3S 3S 3S 3S", "123456S 3S 3S 3S 3S"),
    ("3S 25S 3S 3S 3S", "3S 34S 3S 3S 3S"),
    ("3S 3S 3S 56T 3S", "3S 3S 3S 34T 3S"),
    ("P3 3S 3S 3S 3S 3S", "P2 3S 3S 3S 3S 3S"),
    ("P2! 3S 3S 3S 3S 3S", "P3 3S 3S 3S 3S 3S"),
    ("P4 -T -S -S -S -S", "P3 -T -S -S -S -S"),
    ("P3 -S 4S -S -S -S", "P2 4T 4S -S -S -S"),
]


@pytest.mark.parametrize(("exercise", "answers"), list(zip(LESSON, ANSWERS, strict=True)))
def test_each_exercise_can_be_passed_and_failed_and_does_not_open_solved(exercise, answers):
    match = at_moment(Ice(shipped_course(exercise.course)), exercise.moment)
    right, wrong = map(match.rules.read_move, answers)
    assert exercise.check(match, [right]) == ""
    assert exercise.check(match, [wrong])
    assert exercise.check(match, [OrderForm.fresh(match.rules.setup, match.view(0)).sheet])
    with pytest.raises(IllegalMove):
        exercise.check(match, [match.rules.read_move("3S")])
