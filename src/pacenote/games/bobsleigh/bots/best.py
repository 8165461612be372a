from random import Random

from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.bots.pilot import Pilot
from pacenote.games.bobsleigh.orders import Orders
from pacenote.games.bobsleigh.solver import coach
from pacenote.games.bobsleigh.state import Bob


class Best(Pilot):
    def __init__(self, rules: Bobsleigh) -> None:
        super().__init__(rules)
        self._coach = coach(rules)

    def orders(self, bob: Bob, chance: Random) -> Orders:
        return self._coach.orders(bob, chance)
