from collections import Counter
from fractions import Fraction

import pytest

from pacenote.core.errors import IllegalMove
from pacenote.core.protocol import Decision
from pacenote.games.grandprix.preview import Pass
from pacenote.games.grandprix.state import Checking, Choosing, Failing, Over
from tests.games.grandprix.table import BO, CY, Table, random_race
from tests.games.grandprix.walking import after_roll

FIGURES = ("arrives", "stopped", "crashes", "beaten", "wins", "loses_control")


def walked(rules, state, speed):
    """The preview's figures, from every roll that the engine can ask for in this turn."""
    seat = state.driver
    sticker = state.spaces[seat] + state.phase.spaces(speed)
    figures = dict.fromkeys(FIGURES, 0)
    layer = {rules.apply(state, Decision(seat, speed))[0]: Fraction(1)}
    while layer:
        following = Counter()
        for now, chance in layer.items():
            if isinstance(now.phase, Checking | Failing):
                following.update({it: chance * p for it, p in after_roll(rules, now).items()})
                continue
            if seat not in now.order:
                kinds = ["crashes"]
            elif isinstance(now.phase, Over):
                kinds = ["arrives", "wins"] if now.phase.winner == seat else ["beaten"]
            else:
                kinds = ["arrives" if now.spaces[seat] >= sticker else "stopped"]
                kinds += ["loses_control"] * (now.control[seat] < state.control[seat])
            for kind in kinds:
                figures[kind] += chance
        layer = following
    return figures


def check_against_the_engine(rules, state):
    outlooks = rules.outlooks(state)
    for it in outlooks:
        assert {name: getattr(it, name) for name in FIGURES} == walked(rules, state, it.speed)
        assert it.risk == it.stopped + it.crashes + it.beaten == 1 - it.arrives
    return outlooks


def test_the_odds_are_the_engines_in_made_up_races():
    seen = Counter()
    for seed in range(30):
        for match in random_race(seed, most_drivers=2):
            if isinstance(match.state.phase, Choosing):
                for it in check_against_the_engine(match.rules, match.state):
                    seen.update(name for name in FIGURES if 0 < getattr(it, name) < 1)
    assert set(seen) >= set(FIGURES) - {"beaten"}


@pytest.mark.parametrize(
    ("spaces", "controls", "dice"),
    [
        ((2, 2, 3), (9, 4, 7), (3, 2)),
        ((4, 5, 5), (4, 3, 8), (3, 2)),
        ((6, 6, 6, 6), (12, 5, 5, 9), (6, 1)),
        ((1, 1, 1, 1), (3, 3, 6, 12), (2, 1)),
    ],
)
def test_the_odds_are_the_engines_when_several_cars_may_be_pushed(spaces, controls, dice):
    table = Table(*spaces, controls=controls, length=6, hazards={3: ("check-1", "wear")})
    high, _ = check_against_the_engine(table.rules, table.roll(dice).state)
    assert (high.beaten > 0) == high.finishing


def test_one_check_by_hand():
    table = Table(0, hazards={2: "check-2"}).roll((4, 1))
    it, fails = table.rules.preview(table.view, ["high"]), Fraction(15, 36)
    assert (it.crashes, it.stopped, it.loses_control) == (fails / 6, fails / 3, fails * 4 / 6)


def test_a_full_field_in_the_way_still_gives_whole_odds():
    controls = (9, 3, 4, 5, 6, 7, 8, 10)
    hazards = dict.fromkeys(range(1, 7), "check")
    table = Table(1, 1, 1, 2, 3, 3, 5, 6, controls=controls, length=6, hazards=hazards)
    it = table.rules.preview(table.roll((6, 1)).view, ["high"])
    assert it.arrives + it.stopped + it.crashes + it.beaten == 1
    assert 0 < it.beaten < it.wins == it.arrives


def test_the_way_lists_passes_and_markers_in_order_as_far_as_a_stop():
    table = Table(1, 1, 3, 5, hazards={1: "wear", 3: "check", 5: "stop", 6: "wear"}).roll((6, 2))
    high, controlled = (
        [(it.space, it.rivals if isinstance(it, Pass) else str(it.effect)) for it in outlook.way]
        for outlook in table.rules.outlooks(table.state)
    )
    assert high == [(1, (BO,)), (3, "check"), (3, (CY,)), (5, "stop")]
    assert controlled == [(1, (BO,)), (3, "clear")]


@pytest.mark.parametrize("plan", [[], ["high", "high"], ["fast"]])
def test_a_plan_is_one_speed(plan):
    table = Table(0).roll((6, 2))
    with pytest.raises(IllegalMove, match="high or controlled"):
        table.rules.preview(table.view, plan)
