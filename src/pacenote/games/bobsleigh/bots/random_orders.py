"""The `random` bot gives any kind of legal orders, with no thought for the odds."""

from random import Random

from pacenote.games.bobsleigh.bots.pilot import Pilot
from pacenote.games.bobsleigh.orders import NUMBERS, Orders, Take
from pacenote.games.bobsleigh.rules import ordering, push
from pacenote.games.bobsleigh.state import Bob


class RandomOrders(Pilot):
    def orders(self, bob: Bob, chance: Random) -> Orders:
        spare = ordering.spare_points(self.setup.options, bob)
        start = chance.choice(push.affordable(spare, most_ease=3))
        named = [[] if fixed else [chance.choice(NUMBERS)] for fixed in bob.fixed]
        for _ in range(spare - push.price(start)):
            chance.choice(named).append(chance.choice(NUMBERS))
        takes = (Take(tuple(sorted(set(numbers))), chance.random() < 0.5) for numbers in named)
        return Orders(start, tuple(takes))
