"""The novice looks no further than the end of this move, and spends energy while it lasts."""

from random import Random

from pacenote.games.cirque.bots.base import GLANCE, PROBE, BaseBot
from pacenote.games.cirque.bots.combat import SPITE, best_blow
from pacenote.games.cirque.bots.navigator import plot_of
from pacenote.games.cirque.moves import Act, Mend, Move, Plot
from pacenote.games.cirque.pack import Action
from pacenote.games.cirque.phases import Attacking
from pacenote.games.cirque.rules import sheet
from pacenote.games.cirque.state import State

STUCK = 1.5
"""It lifts the model round when no plot gains so many inches."""


class Novice(BaseBot):
    foresight = 0.4

    def act(self, state: State, seat: int, chance: Random) -> Move:
        pilot, allowed = state.pilots[seat], sheet.allowed(self.setup, state, seat)
        if pilot.damaged:
            return Mend()
        found = self.look(state, seat, PROBE, GLANCE)
        if not pilot.jammed and self.left(pilot) - found.curve.min() < STUCK:
            if not pilot.aloft:
                return self.manhandling(state, seat)[1]
            allowed = [action for action in allowed if action.lands] or allowed
        return Act(self.action(state, seat, allowed, chance).name)

    def action(self, state: State, seat: int, allowed: list[Action], chance: Random) -> Action:
        """Return the fastest that needs no saving throw, or else the best rest."""
        pilot = state.pilots[seat]
        safe = [action for action in allowed if not sheet.calls_for_save(state, pilot, action)]
        going = [action for action in safe if action.basic or action.strain != "none"]
        if going:
            return max(going, key=lambda action: sheet.dice_for(self.setup, state, seat, action))
        return max(allowed, key=lambda action: (action.reserve == "refill", action.energy))

    def plot(self, state: State, seat: int, inches: int, chance: Random) -> Plot:
        found = self.look(state, seat, inches, GLANCE)
        return plot_of(found.runs[found.runs["value"].argmin()], inches)

    def attack(self, state: State, phase: Attacking, chance: Random) -> Move:
        return best_blow(self.setup, state, phase.seat, phase.rivals[0], 1, SPITE)[1]
