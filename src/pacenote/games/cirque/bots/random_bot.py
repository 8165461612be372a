"""The `random` bot: any action, and any plot that is roughly the right way."""

from random import Random

import numpy as np

from pacenote.games.cirque.bots.base import GLANCE
from pacenote.games.cirque.bots.combat import dares
from pacenote.games.cirque.bots.model import NEVER
from pacenote.games.cirque.bots.navigator import plot_of
from pacenote.games.cirque.bots.novice import Novice
from pacenote.games.cirque.moves import PARTS, Attack, Move, Pass, Plot
from pacenote.games.cirque.pack import COMPONENTS, Action
from pacenote.games.cirque.phases import Attacking
from pacenote.games.cirque.rules.sheet import calls_for_save
from pacenote.games.cirque.state import State

ROUGHLY = 0.3
"""This is the share of a roll that a plot may waste, beside the best."""
WORN = 4
"""With so many wear marks it risks no more saving throws."""


class RandomBot(Novice):
    def action(self, state: State, seat: int, allowed: list[Action], chance: Random) -> Action:
        pilot = state.pilots[seat]
        rested = pilot.energy > pilot.ceiling / 2 and self.setup.sheet(pilot).basic in allowed
        sensible = [
            action
            for action in allowed
            if not (rested and action.energy > 0 and not action.basic)
            and not (pilot.wear >= WORN and calls_for_save(state, pilot, action))
        ]
        return chance.choice(sensible or allowed)

    def plot(self, state: State, seat: int, inches: int, chance: Random) -> Plot:
        ram = 0.0 if dares(self.setup, state.pilots[seat]) else NEVER
        found = self.look(state, seat, inches, GLANCE, ram)
        values = found.runs["value"]
        sensible = np.flatnonzero(values <= values.min() + ROUGHLY * inches).tolist()
        return plot_of(found.runs[chance.choice(sensible)], inches)

    def attack(self, state: State, phase: Attacking, chance: Random) -> Move:
        parts = PARTS if dares(self.setup, state.pilots[phase.seat]) else COMPONENTS
        attacks: list[Move] = [Attack(near.seat, part) for near in phase.rivals for part in parts]
        return chance.choice(attacks) if chance.random() < 0.5 else Pass()
