"""Finding puzzles, grading answers, and what a driver's answers come to."""

from functools import cache

import pytest

from pacenote.analysis.training import lines, progress, puzzles
from pacenote.core.errors import IllegalMove
from pacenote.core.protocol import Decide, Decision, Outcome, Result
from pacenote.files.courses import own_course
from pacenote.kit.kept_courses import on_the_grid
from pacenote.kit.registry import all_games, find_game
from pacenote.kit.terms import DAY
from pacenote.kit.training import Moment
from pacenote.store.training import Answer

THEMES = [(game.name, theme) for game in all_games() for theme in game.trainer.themes]


@cache
def grids(name):
    game = find_game(name)
    return {
        each: on_the_grid(own_course(game, each), game.options({})) for each in game.trainer.courses
    }


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("name", "theme"), THEMES)
def test_in_a_puzzle_the_natural_move_is_wrong_and_the_best_is_right(name, theme, seed):
    puzzle = puzzles.find(grids(name), theme, 1, seed)
    match = lines.at_moment(grids(name)[puzzle.course], puzzle.moment)
    seat = lines.decider(match, 0)
    natural = puzzles.grade(match, seat, find_game(name).trainer.natural(match, match.view(seat)))
    assert natural.cost > 2 * puzzles.margin_of(match)
    assert not natural.estimate
    assert puzzles.habit_of(match, natural).theme == theme
    best = [move for _, move, _ in lines.calm_turn(match.snapshot(), seat, match.coach.best)]
    assert puzzles.grade(match, seat, best).cost == 0


def test_puzzles_do_not_run_out_and_a_seed_gives_the_same_one():
    only = {"first-gear": grids("rallyman")["first-gear"]}
    found = [puzzles.find(only, "hazards", 1, seed).moment for seed in (*range(6), 0)]
    assert len(set(found)) == 6
    assert found[0] == found[-1]


def mean_of(match, state, plan):
    """Follow a plan while no hazard shows, by the rules alone. Best play does the rest."""
    rules, pending = match.rules, match.rules.pending(state)
    if not plan or isinstance(pending, Result):
        return match.coach.value(state, 0).amount
    if isinstance(pending, Decide):
        return mean_of(match, rules.apply(state, Decision(0, plan[0]))[0], plan[1:])
    return sum(
        chance * mean_of(match, rules.apply(state, Outcome(faces))[0], plan * (faces == ("clear",)))
        for faces, chance in pending.outcomes()
    )


@pytest.mark.parametrize("turn", ["3|4|5|stop", "gas|stop", "1|2|3|gas|gas|4|5|stop"])
def test_an_answer_costs_what_driving_it_loses(turn):
    match = lines.at_moment(grids("rallyman")["first-gear"], Moment("space=19,gear=2,sisu=no"))
    plan = list(map(match.rules.read_move, turn.split("|")))
    lost = mean_of(match, match.state, plan) - match.coach.value(match.state, 0).amount
    assert lost > 0
    assert puzzles.grade(match, 0, plan).cost == pytest.approx(lost)


def test_an_illegal_answer_is_not_graded():
    match = lines.at_moment(grids("rallyman")["first-gear"], Moment("space=19,gear=2"))
    with pytest.raises(IllegalMove):
        puzzles.grade(match, 0, [match.rules.read_move("5")])


def solved(*rights):
    return [Answer("puzzle", str(number), number, bool(it)) for number, it in enumerate(rights)]


def test_the_level_follows_the_driver():
    assert progress.level([]) == progress.level(solved(0, 0, 1, 1, 1)) == 1
    assert progress.level(solved(*[1] * 4)) == 2
    assert progress.level(solved(*[1] * 50)) == 3
    assert progress.level(solved(*[1] * 50, 0, 0)) == 2
    assert progress.level([Answer("puzzle", "same", at, True) for at in range(50)]) == 1


def test_a_mistake_cannot_be_crammed():
    def due(*answers):
        return progress.due([Answer("mistake", "one", at, right) for at, right in answers])

    assert due() == 0
    assert due((DAY, True), (DAY + 3600, True)) == due((DAY, True)) > 2 * DAY
    assert due((DAY, True), (30 * DAY, False), (31 * DAY, True)) > 31 * DAY
    assert due((DAY, True), (30 * DAY, True)) is None
