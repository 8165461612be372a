"""Who is likely to win: each pilot's turns to the finish, and the chances that those come to."""

from math import exp, sqrt

import numpy as np

from pacenote.games.cirque import phases
from pacenote.games.cirque.bots.base import BaseBot
from pacenote.games.cirque.state import Pilot, State

SPREAD = 0.39
"""It is fitted to races between club pilots."""
A_SERIOUS_WOUND = 0.3
"""This is the share that it adds to the turns still to go."""
A_WOUND = 0.03


def spread(turns: float) -> float:
    """Return the lead in turns that makes a pilot e times likelier to win, with so many to go."""
    return SPREAD * sqrt(max(turns, 0.25))


def chances(
    turns: dict[int, float], seat: int | None = None, lost: float = 0.0
) -> dict[int, float]:
    """Return each seat's chance of winning, once one `seat` has `lost` so many turns more."""
    scale = spread(min(turns.values()))
    turns = {each: needs + lost * (each == seat) for each, needs in turns.items()}
    least = min(turns.values())
    odds = {each: exp((least - needs) / scale) for each, needs in turns.items()}
    total = sum(odds.values())
    return {each: share / total for each, share in odds.items()}


def activations(bot: BaseBot, pilot: Pilot, last_turn: int, left: float) -> float:
    """Return the activations needed for so many inches, if the last was on `last_turn`."""
    economy = bot.navigator(pilot).economy
    going = economy.turns(economy.hope(pilot, last_turn, np.array([max(left, 0)]))[0])
    frailty = pilot.wounds / (bot.setup.pack.figures.hit_points - pilot.wounds)
    going *= 1 + A_SERIOUS_WOUND * pilot.serious_wounds + A_WOUND * frailty
    mending = pilot.damaged * min(1, going / 4)
    return going + pilot.crashed + pilot.stalled + mending + 0.2 * pilot.jammed


def to_act(state: State, seat: int) -> bool:
    """Say whether this turn's action is still to be chosen."""
    return seat in state.deck or phases.Acting(seat) in state.agenda


def turns(bot: BaseBot, state: State, seat: int) -> float:
    """Return the turns to this pilot's finish, the present one included."""
    pilot, acted = state.pilots[seat], not to_act(state, seat)
    left = bot.left(pilot) - pilot.run_up
    return acted + activations(bot, pilot, state.turn - 1 + acted, left)
