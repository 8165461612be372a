"""A plain expectimax over the engine gives the known value of pole in a duel.

Quarry Sprint takes minutes. To search it too: python -m tests.games.grandprix.test_values
"""

import json
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

from pacenote.core.protocol import Decision, Outcome
from pacenote.files.courses import load_course
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.options import Options
from pacenote.games.grandprix.rules.winning import score
from pacenote.games.grandprix.state import Over, Rolling, State
from tests.games.grandprix.walking import falls

CASES = Path(__file__).parents[2] / "cases"
VALUES = {
    case["course"]: case["expect"]["pole_score"]
    for case in json.loads((CASES / "grandprix-values.json").read_bytes())
}


class Duel:
    """Seat 0's expected score under best play. Equal positions are searched once."""

    def __init__(self, track):
        self.rules = GrandPrix(track, Options(grid="seats"), 2)
        self.turn = cache(self.turn)
        self.move = cache(self.move)
        self.check = cache(self.check)
        self.check_falls = {}

    def after(self, state, given):
        it = self.rules.apply(state, given)[0]
        if isinstance(it.phase, Over):
            return float(score(it.phase, 0))
        if not isinstance(it.phase, Rolling):
            return self.check(it)
        # The round's number and a wreck's place change nothing, and the seats are alike.
        spaces, control = (tuple(each[s] for s in it.order) for each in (it.spaces, it.control))
        to_move = tuple(map(it.order.index, it.to_move))
        phase, order = Rolling(it.order.index(it.driver)), tuple(range(len(it.order)))
        leaders = self.turn(State(spaces, control, order, (), to_move, 1, phase))
        return 1 - leaders if it.order[0] else leaders

    def turn(self, state):
        total, best = 0, min if state.driver else max
        for fall, chance in chances(self.rules.pending(state)):
            low, high = map(int, fall.faces)
            if low == high:
                total += chance * self.after(state, fall)
            else:
                moves = self.move(state, "high", high), self.move(state, "controlled", low)
                total += chance * best(moves)
        return total

    def move(self, state, speed, die):
        """The die that is not taken has no bearing, so any other will do."""
        rolled = self.rules.apply(state, Outcome((str(die), "1" if speed == "high" else "6")))[0]
        return self.after(rolled, Decision(state.driver, speed))

    def check(self, state):
        return sum(chance * self.after(state, fall) for fall, chance in self.distinct(state))

    def distinct(self, state):
        """Falls of a check that the engine has been seen to treat alike are tried once."""
        roll, check = self.rules.pending(state), state.phase.check
        if roll.what != "check":
            return chances(roll)
        key = state.control[check.seat], check.modifier
        if key not in self.check_falls:
            alike = defaultdict(list)
            for fall, chance in chances(roll):
                alike[self.rules.apply(state, fall)[0]].append((fall, chance))
            self.check_falls[key] = [(it[0][0], sum(p for _, p in it)) for it in alike.values()]
        return self.check_falls[key]


@cache
def chances(roll):
    return [(fall, float(chance)) for fall, chance in falls(roll)]


def pole_score(name):
    duel = Duel(load_course(CASES / name).layout)
    return duel.turn(duel.rules.opening())


@pytest.mark.slow
def test_pole_is_worth_what_is_known():
    assert pole_score("open-road.toml") == pytest.approx(VALUES["open-road.toml"], abs=1e-5)


if __name__ == "__main__":
    for name, known in VALUES.items():
        print(f"{name}: found {pole_score(name):.6f}, known {known:.6f}")
