"""The bots' own model, held to the real table and to a plain recursion over the sheet."""

from functools import cache
from itertools import product
from math import dist, exp

import numpy as np
import pytest

from pacenote.core.protocol import Decide
from pacenote.games.cirque.bots.club import CLOSELY, Club, as_plotted
from pacenote.games.cirque.bots.economy import Economy, useful
from pacenote.games.cirque.bots.navigator import plot_of
from pacenote.games.cirque.pack import CATEGORIES
from pacenote.games.cirque.phases import Plotting
from pacenote.games.cirque.rules.sheet import calls_for_save
from pacenote.games.cirque.state import Pilot, State
from pacenote.games.cirque.table.body import nose
from tests.games.cirque.bots.racing import raced
from tests.games.cirque.table.tabletop import PACK


@pytest.mark.parametrize("size", ["small", "medium", "large"])
def test_searched_plots_end_where_the_surveyor_says(size):
    match = raced("emerald-hell", [f"club:{size} {category}" for category in CATEGORIES[:5]])
    club, agreed = Club(match.rules), []
    for state in (step.before for step in match.steps if isinstance(step.pending, Decide)):
        if isinstance(phase := state.phase, Plotting):
            runs = club.look(state, phase.seat, phase.inches, CLOSELY).runs
            for run in runs[:: len(runs) // 10 + 1]:
                plot = plot_of(run, phase.inches)
                survey = match.rules.table.survey(state, phase.seat, phase.inches, plot)
                gates = state.pilots[phase.seat].gates + sum(m.kind == "gate" for m in survey.marks)
                near = dist(nose(survey.end), (run["end_x"], run["end_y"])) < 1
                agreed.append(as_plotted(plot, survey) and near and gates == run["end_leg"])
    assert len(agreed) > 300
    assert sum(agreed) > 0.96 * len(agreed)


@pytest.mark.parametrize("category", ["steam", "clockwork", "supernatural"])
def test_the_economy_agrees_with_a_recursion_inch_by_inch(category):
    sheet, urgency, ceiling = PACK.sheet(category), 0.45, 12
    economy = Economy(sheet, ceiling, PACK.figures.wear_per_point, urgency)

    gains = useful(np.arange(73)).tolist()

    @cache
    def chances(dice):
        if not dice:
            return {0: 1.0}
        sums = {}
        for (total, chance), die in product(chances(dice - 1).items(), range(1, 7)):
            sums[total + die] = sums.get(total + die, 0) + chance / 6
        return sums

    @cache
    def hope(left, energy, reserve, wear, stressed, rests):
        best = 0.0
        for action in sheet.actions:
            needs = action.reserve in ("spend", "empty")
            if energy + action.energy < 0 or (needs and not reserve) or rests > 2 > action.dice + 1:
                continue
            strained = action.strain != "none"
            wound = {"keep": reserve, "refill": sheet.reserve, "spend": reserve - 1, "empty": 0}
            after = min(energy + action.energy, ceiling), wound[action.reserve], wear + strained
            state = State(pilots=(), agenda=(), turn=1)
            saves = calls_for_save(state, Pilot(stressed_on=stressed - 1), action)
            survival = economy.survival(wear + 1) if saves else 1
            rested = 0 if action.dice else rests + 1
            best = max(best, sum(
                chance * (1 if n >= left else survival * hope(left - n, *after, strained, rested))
                for roll, chance in chances(action.dice).items()
                for n in [gains[roll]]
            ))  # fmt: skip
        return exp(-urgency) * best

    for left, energy in product((20, 55), (0, 5, 12)):
        pilot = Pilot(energy=energy, reserve=sheet.reserve)
        found = economy.turns(economy.hope(pilot, 0, np.array([left - 0.5]))[0])
        plain = economy.turns(hope(left, energy, sheet.reserve, 0, False, 0))
        assert found == pytest.approx(plain, abs=0.15)


def test_a_saving_throw_is_feared_more_with_wear():
    economy = Economy(PACK.steam, 20, PACK.figures.wear_per_point, 0.45)
    assert 1 > economy.survival(0) > economy.survival(8) > economy.survival(40) > (5 / 6) ** 3
