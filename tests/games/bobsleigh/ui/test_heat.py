"""The heat map, against the coach's value of every sheet that could be sealed."""

import re
from itertools import combinations, product

import pytest

from pacenote.analysis.training.lines import set_up
from pacenote.games.bobsleigh.game import GAME
from pacenote.games.bobsleigh.odds import run_odds
from pacenote.games.bobsleigh.orders import Orders, Take
from pacenote.games.bobsleigh.rules.push import affordable
from tests.games.bobsleigh.ice import Ice


def rows_of(match):
    chart = GAME.ui.coaching.chart(match, match.view(0), "heat")
    assert all(f"option-{n}" in chart.overlay for n in re.findall(r'option="(\d+)"', chart.html))
    cells = (re.findall("<td>(.*?)</td>", row) for row in chart.html.split("<tr>")[2:])
    return [[re.sub("<[^>]*>", "", cell) for cell in row] for row in cells]


def test_each_figure_is_the_least_loss_of_all_orders_that_spend_so_much_there():
    match = set_up(Ice("slingshot low"), "run=4,points=5,c1=234,c2=125")
    setup, bob = match.rules.setup, match.state.teams[0].bobs[0]
    takes = [
        [Take(it, tight) for n in range(4) for it in combinations(free, n) for tight in (0, 1)]
        for free in ((1, 5, 6), (3, 4, 6))
    ]
    every = (Orders(push, pair) for push in affordable(5, 1) for pair in product(*takes))
    odds = {orders: run_odds(setup, bob, orders) for orders in every}
    times = {orders: it.time for orders, it in odds.items() if it.points_left >= 0}
    best = 100 * match.coach.value(match.state, 0).amount
    for corner, row in enumerate(rows_of(match)):
        for spent, figure in enumerate(row):
            fitting = [t for it, t in times.items() if len(it.corners[corner].numbers) == spent]
            assert bool(figure) == bool(fitting)
            if fitting:
                assert float(figure) == pytest.approx(min(fitting) - best, abs=0.051)


def test_a_bare_corner_needs_a_point_and_easing_up_pays_for_any_number():
    for row in rows_of(set_up(Ice("standard easy"), "run=4,points=2")):
        assert row[0] == ""
        assert min(map(float, row[1:])) == 0
        assert float(row[6]) > 0
