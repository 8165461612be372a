"""What is the Cirque's own in its coach. tests/test_coaches.py has what all coaches share."""

from math import prod

import pytest

from pacenote.core.chance import Roll
from pacenote.core.coaching import Coach
from pacenote.core.errors import BadInput
from pacenote.games.cirque.moves import Plot
from pacenote.games.cirque.pack import CATEGORIES
from pacenote.games.cirque.phases import Plotting, Saving
from pacenote.games.cirque.solver import coach
from tests.games.cirque.bots.racing import Scene, raced
from tests.games.cirque.rules.paddock import Paddock
from tests.games.cirque.table.tabletop import model


@pytest.fixture(scope="module")
def match():
    field = ["club:medium steam", "random:medium wind", "club:medium flying"]
    return raced("emerald-hell", field, 2, fortune=True, lightning=True)


def test_the_chances_of_a_field_add_up_to_one(match):
    ours = coach(match.rules)
    for step in match.steps:
        assert sum(ours.value(step.before, seat).amount for seat in range(3)) == pytest.approx(1)


def test_rolls_taken_by_kind_have_the_mean_of_every_fall(match):
    ours, rolls = coach(match.rules), {}
    for step in match.steps:
        if isinstance(roll := step.pending, Roll) and prod(len(d.faces) for d in roll.dice) < 300:
            rolls[roll.what] = step
    assert len(rolls) > 6
    for step in rolls.values():
        plain = Coach.before_roll(ours, step.before, step.pending, 0)
        assert ours.before_roll(step.before, step.pending, 0) == pytest.approx(plain)


def test_a_lead_and_a_good_roll_help_and_a_saving_throw_to_come_hurts():
    def chance(phase, x=30):
        scene = Scene(phase, model(x, 30, wear=6), model(30, 26))
        return coach(scene.rules).value(scene.state, 0).amount

    assert chance(Saving(0)) < chance(Saving(1)) < chance(Saving(1), x=50)
    assert chance(Plotting(0, 4)) < chance(Plotting(0, 17))


def test_a_players_own_plot_is_ranked_with_the_rest():
    scene, dawdle = Scene(Plotting(0, 14), model(30, 30), model(30, 20)), Plot(brake_at=100)
    (first, most), *_, (last, least) = coach(scene.rules).rank(scene.view, [dawdle])
    assert (first, last) == (scene.move("best"), dawdle)
    assert most.amount > least.amount + 0.1


def test_a_real_table_has_even_chances_and_says_why():
    table = Paddock(real=True)
    value = coach(table.rules).value(table.state, 0)
    assert (value.amount, value.estimate) == (0.5, "the models are on a real table")


def test_solving_estimates_each_category(match):
    solution = coach(match.rules).ask()
    turns = solution.figures[0].value
    assert solution.estimate
    assert tuple(turns) == CATEGORIES
    assert all(10 < each < 22 for each in turns.values())
    with pytest.raises(BadInput, match="no tyres"):
        coach(match.rules).ask(tyres="snow")
