"""The `best` bot through the engine, and the advice that goes with it."""

from math import sqrt
from random import Random

import pytest

from benchmarks.grandprix_courses import race
from pacenote.games.grandprix.game import GAME
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.options import Options
from pacenote.games.grandprix.solver import coach
from tests.games.grandprix.table import BO, Table, track

ROUGH = track(9, 6, {2: "check-2", 4: "wear", 5: "stop", 8: ("check", "check+2")})


@pytest.mark.parametrize(
    ("cars", "races"), [(1, 600), (2, 600), pytest.param(3, 600, marks=pytest.mark.slow)]
)
def test_best_play_averages_the_solver_s_value(cars, races):
    rules = GrandPrix(ROUGH, Options(grid="seats"), cars)
    drivers = [GAME.bots["best"](rules)] * cars
    winners = [race(rules, drivers, Random(seed))[0] for seed in range(races)]
    mean = sum(row.seat == 0 if row.finished else 0.5 for row in winners) / races
    value = coach(rules).value(rules.opening(), 0)
    assert abs(mean - value.amount) < 3 * sqrt(0.25 / races) + value.margin


@pytest.mark.parametrize("others", [(), (0, 0)])
def test_best_gambles_when_it_trails_and_not_when_it_leads(others):
    def speed(rival):
        table = Table(10, rival, *others, length=20, hazards={13: "check-4"}).roll((6, 3))
        return GAME.bots["best"](table.rules).choose(table.view, Random(0))

    assert [speed(17), speed(0)] == ["high", "controlled"]


def advice(table, dice):
    return {it.move: it for it in coach(table.rules).advise(table.roll(dice).view, 3)}


def test_advice_gives_each_speed_its_risk_and_what_lies_in_its_way():
    table = Table(1, 4, length=9, hazards={3: "check-2", 5: "stop"})
    found = advice(table, (6, 1))
    high = table.rules.preview(table.view, ["high"])
    assert (found["high"].risk, found["controlled"].risk) == (high.risk, 0)
    assert found["controlled"].reason == "It moves 1 space, with no check and no wear."
    assert found["high"].reason.startswith(
        "It is stopped after 4 spaces of 6, passing 1 car and meeting Marker 3: it crashes "
        f"{float(high.crashes):.1%} and loses Control"
    )
    assert coach(table.rules).advise(table.match.view(BO), 3) == []


def test_a_check_that_cannot_fail_is_told_as_no_risk():
    high = advice(Table(1, 0, length=9, hazards={3: "check+3"}), (4, 1))["high"]
    assert high.reason.startswith("It moves 4 spaces, meeting Marker 3 at no risk.")


def test_two_certain_wins_are_one_piece_of_advice():
    assert list(advice(Table(8, 1, length=9), (5, 3))) == ["high"]
