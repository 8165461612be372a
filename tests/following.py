"""Positions to take a hint in, and what following it then cost."""

from random import Random

import pytest

from pacenote.core.protocol import Decision, Outcome
from pacenote.core.turn_starts import turn_began
from tests.consulting import quick_match
from tests.shipped import NAMES

every_game_and_seed = pytest.mark.parametrize(
    ("name", "seed"),
    [
        pytest.param(name, seed, marks=[pytest.mark.slow] if seed > 3 else [])
        for name in NAMES
        for seed in range({"rallyman": 40, "cirque": 16}.get(name, 4))
    ],
)

_SOONEST_AND_LATEST = {"bobsleigh": (0, 25), "cirque": (25, 160)}


def somewhere(name, seed):
    """Ann has a decision to make, after careless and sound driving drawn from the seed."""
    chance = Random(f"{name}/{seed}")
    rivals = ["bot:club"] * (seed % 2 if name == "rallyman" else 1)
    match = quick_match(name, ["Ann", *rivals], seed)
    bots = [match.game.bots[style](match.rules) for style in ("novice", "club")]
    points = []
    soonest, latest = _SOONEST_AND_LATEST.get(name, (0, 90))
    list(match.run())
    while not match.finished and len(match.steps) <= latest:
        if len(match.steps) >= soonest:
            points.append(len(match.steps))
        match.play(Decision(0, chance.choice(bots).choose(match.view(0), chance)))
        list(match.run())
    match.rewind(chance.choice(points))
    return match


def in_fifth_on_space_eight(seed):
    """On First Gear, where the hint is a time attack whose order matters."""
    match = quick_match("rallyman", ["Ann"], seed)
    match.play_text("seat 1: tyres asphalt")
    for order in ("1 2 3 4 5 gas", "4 gas gas 5"):
        match.play_text(f"seat 1: attack {order}")
        match.play(Outcome(("clear",) * len(order.split())))
        for die in order.split():
            match.play_text(f"seat 1: {die}")
    return match


def turn_goes_on(match, since):
    return match.people_to_move() == [0] and turn_began(match) <= since


def lost_since(match, since):
    """By each of Ann's decisions, against the coach's best."""
    coach, lost = match.coach, []
    for step in match.steps[since:]:
        if isinstance(step.given, Decision) and step.given.seat == 0:
            view = match.rules.view(step.before, 0)
            values, winning = dict(coach.rank(view, [step.given.move])), coach.winning(view)
            best = values[next(iter(winning.chances if winning else values))]
            played = values[step.given.move]
            lost.append(coach.behind(played.amount, best.amount))
    return lost


def assert_cost_only(tip, match, since):
    """The first decision costs what its hint said, and the rest of the turn nothing."""
    first, *rest = lost_since(match, since)
    assert first == pytest.approx(tip.cost, abs=1e-6)
    assert rest == pytest.approx([0] * len(rest), abs=1e-6)
