"""The compiled race, against the engine and against the exact duel."""

from collections import Counter

import numpy as np
import pytest

from pacenote.core.chance import Roll
from pacenote.core.protocol import Decision, Outcome
from pacenote.games.grandprix.effects import SPEEDS
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.options import Options
from pacenote.games.grandprix.rules.winning import score
from pacenote.games.grandprix.solver import coach, racing, tables
from pacenote.games.grandprix.solver.rollouts import roll_out
from pacenote.games.grandprix.state import Checking, Choosing, DiceOff, Failing, Over, Rolling
from tests.games.grandprix.table import Table, random_race, track

PHASES = {
    racing.ROLLING: Rolling,
    racing.CHECKING: Checking,
    racing.FAILING: Failing,
    racing.CHOOSING: Choosing,
}


def traced(solved, state, rollouts):
    trace = np.zeros((2000 * rollouts, 3), np.int64)
    sample = roll_out(solved, state, rollouts, trace)
    return sample, trace[: sample.steps].tolist()


def replayed(rules, solved, state, steps):
    """The scores of one rollout, whose steps must be just those that the engine asks for."""
    exact = 2 if len(solved["duel"]) else 1
    while not isinstance(state.phase, Over):
        if isinstance(state.phase, Rolling) and len(state.order) <= exact:
            return tables.scores(solved, state, state.driver)
        phase, seat, dice = next(steps)
        assert isinstance(state.phase, PHASES[phase])
        if isinstance(roll := rules.pending(state), Roll):
            assert roll.seat == seat
            given = Outcome((str(dice // 6 + 1), str(dice % 6 + 1))[: len(roll.dice)])
        else:
            assert SPEEDS[dice] == tables.speed(solved, state, state.phase)
            given = Decision(seat, SPEEDS[dice])
        state = rules.apply(state, given)[0]
    return [float(score(state.phase, seat)) for seat in range(rules.seats)]


@pytest.mark.parametrize("seed", range(1, 21))
def test_the_engine_accepts_every_step_of_a_rollout_and_ends_the_same(seed):
    solved = None
    for match in random_race(seed, resigning=0.02 * (seed % 2)):
        solved = solved or tables.solved(match.rules.setup.track, duels=seed % 3 == 0)
        if isinstance(match.state.phase, DiceOff | Choosing | Over):
            continue
        sample, trace = traced(solved, match.state, 3)
        steps = iter(trace)
        scores = [replayed(match.rules, solved, match.state, steps) for _ in range(3)]
        assert next(steps, None) is None
        assert [value.amount for value in sample.values] == pytest.approx(np.mean(scores, axis=0))


def test_the_dice_are_fair_and_independent_of_the_roll_before():
    table = Table(0, 0, 0, 0, length=20)
    trace = traced(tables.solved(table.rules.setup.track, False), table.state, 3000)[1]
    rolls = [dice for phase, _, dice in trace if phase != racing.CHOOSING]
    firsts = [dice // 6 for dice in rolls]
    for seen in (Counter(rolls), Counter(zip(firsts, firsts[1:], strict=False))):  # noqa: RUF007
        mean = seen.total() / 36
        assert len(seen) == 36
        assert sum((times - mean) ** 2 / mean for times in seen.values()) < 75  # 1 in 10,000


def test_the_interval_holds_the_exact_value():
    """On a clear track with no duel solved, rollouts take High Speed, which is all but best."""
    rules = GrandPrix(track(8), Options(grid="seats"), 2)
    value = roll_out(tables.solved(track(8), False), rules.opening(), 4000).values[0]
    assert (value.estimate, value.margin) == ("a sample of races", pytest.approx(0.015, abs=1e-3))
    assert abs(value.amount - coach(rules).value(rules.opening(), 0).amount) < value.margin


def test_a_position_always_gets_the_same_answer():
    table = Table(3, 5, 4, 5, length=12, hazards={7: "check-2"}).roll((5, 2))
    first, again = (coach(table.rules).rank(table.view) for _ in range(2))
    assert first == again
    assert first[0][1].amount > first[1][1].amount
    assert first[0][1] == coach(table.rules).value(table.state, 0)


def test_the_two_speeds_meet_the_same_dice():
    """Both are halted in one space, so nothing but different dice could part their values."""
    table = Table(3, 5, 6, 5, length=12, hazards={4: ("stop", "stop")}).roll((5, 2))
    after = [table.rules.apply(table.state, Decision(0, speed))[0] for speed in SPEEDS]
    high, controlled = (coach(table.rules).value(state, 0) for state in after)
    assert high == controlled
    assert high.margin > 0
