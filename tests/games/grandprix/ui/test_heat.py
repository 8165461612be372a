"""The heat map, against the values that the coach gives for the positions that it leads to."""

import re

import pytest

from pacenote.analysis.training.lines import set_up
from pacenote.games.grandprix.game import GAME
from tests.games.grandprix.table import new_match, track

TRACK = track(14, 9, {4: "check-2", 9: "stop"})


def at(code):
    return set_up(new_match(TRACK), code)


def heat(code):
    match = at(code)
    html = GAME.ui.coaching.chart(match, match.view(match.state.driver), "heat").html
    return html, re.findall(r'class="heat-(\d)" data-at="([^"]*)">(\d+)<', html)


@pytest.mark.parametrize("code", ["space1=3,space2=5,turn=1,dice=5-2", "space1=3,space2=out"])
def test_each_figure_is_the_value_of_the_position_that_it_sets_up(code):
    _, cells = heat(code)
    assert len(cells) == 10 * 10
    for number, (_, then, figure) in enumerate(cells):
        match = at(then)
        assert (match.state.spaces[0], match.state.control[0]) == (
            3 + number // 10,
            12 - number % 10,
        )
        assert int(figure) == round(100 * match.coach.value(match.state, 0).amount)


def test_the_turn_is_over_and_a_stop_marker_is_best_put_behind():
    _, cells = heat("space1=6,space2=7,turn=1,moved=no,control1=10")
    short, on = (next(c for c in cells if f"space1={n},control1=9" in c[1]) for n in (8, 9))
    assert "turn=2" in on[1]
    assert int(on[0]) < int(short[0])


def test_a_larger_field_is_cut_down_to_the_hardest_rival_and_says_so():
    html, cells = heat("space1=3,space2=1,space3=8,turn=1")
    assert "duel with car 3" in html
    assert [c[2] for c in cells] == [c[2] for c in heat("space1=3,space2=8,turn=1")[1]]
    assert all("space2=1," in code for _, code, _ in cells)


def test_the_last_space_has_a_row():
    assert len(heat("space1=14,space2=14")[1]) == 10
