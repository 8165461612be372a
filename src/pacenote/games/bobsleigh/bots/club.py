"""For each push the `club` bot shares the other points among the corners, and takes the best.

Corners are priced one by one, with a flat charge for a carry. Only the few whole sets of orders
that result are given their exact odds.
"""

from functools import lru_cache
from itertools import combinations
from random import Random

from pacenote.games.bobsleigh.bots.pilot import Pilot
from pacenote.games.bobsleigh.course import Kind
from pacenote.games.bobsleigh.odds import number_chances, readings, run_odds
from pacenote.games.bobsleigh.orders import NUMBERS, Orders, Take
from pacenote.games.bobsleigh.rules import ordering, push
from pacenote.games.bobsleigh.rules.timing import CRASH_PENALTY
from pacenote.games.bobsleigh.state import Bob

# All in hundredths.
_CARRY = 4.0
_FIXED_NUMBER = 0.8
"""This is what a fixed number saves in each later run."""
_AS_GOOD = 0.55
"""It judges a corner by eye, and cannot tell apart takes that are closer than this."""

Priced = tuple[float, tuple[Take, ...]]


class Club(Pilot):
    def orders(self, bob: Bob, chance: Random) -> Orders:
        options, corners = self.setup.options, self.setup.track.corners
        later = options.runs - len(bob.descents) - 1
        # An eased push can pay only where it does not slow the corners too.
        ease = 4 if options.pace == "flat" else 1
        pushes = push.affordable(ordering.spare_points(options, bob), ease)
        budget = ordering.points(options, bob)
        shares = self._shares(bob, later, budget + 2 * ease, chance)
        segments = 1 if options.pace == "flat" else len(corners) + 1

        def cost(orders: Orders) -> float:
            kept = orders.push.hundredths * (orders.push.kind == "permanent") * segments
            named = zip(corners, orders.corners, strict=True)
            learning = sum(_learning(corner.kind, take.numbers) for corner, take in named)
            return float(run_odds(self.setup, bob, orders).time) - later * (kept + learning)

        def best_within(points: int) -> tuple[Take, ...]:
            within = (priced for spent, priced in shares.items() if spent <= points)
            return min(within, key=lambda priced: priced[0])[1]

        return min((Orders(p, best_within(budget - push.price(p))) for p in pushes), key=cost)

    def _shares(self, bob: Bob, later: int, most: int, chance: Random) -> dict[int, Priced]:
        """Return a good way to spend each number of points on the corners."""
        corners, momentum = self.setup.track.corners, self.setup.options.pace == "momentum"
        shares: dict[int, Priced] = {0: (0.0, ())}
        for index, (corner, fixed) in enumerate(zip(corners, bob.fixed, strict=True)):
            left = len(corners) - index
            menu = _menu(corner.kind, fixed, left if momentum else 1, left > 1, later)
            picked = [chance.choice(equals) for equals in menu]
            grown: dict[int, Priced] = {}
            for spent, (so_far, takes) in shares.items():
                for price, take in picked:
                    total = spent + len(take.numbers)
                    if total <= most and (total not in grown or so_far + price < grown[total][0]):
                        grown[total] = so_far + price, (*takes, take)
            shares = grown
        return shares


def _learning(kind: Kind, bought: tuple[int, ...]) -> float:
    chances = number_chances(kind)
    return _FIXED_NUMBER * sum(float(chances[number - 1]) for number in bought)


@lru_cache(maxsize=4096)
def _menu(
    kind: Kind, fixed: tuple[int, ...], weight: int, carries: bool, later: int
) -> tuple[list[tuple[float, Take]], ...]:
    """Return the good takes for each count of numbers bought, with their prices in hundredths."""

    def priced(take: Take) -> tuple[float, Take]:
        price = sum(
            float(chance)
            * (CRASH_PENALTY if read is None else weight * (read[0] + _CARRY * carries * read[1]))
            for read, chance in readings(kind, ordering.covered(take, fixed), take.tight, 0)
        )
        return price - later * _learning(kind, take.numbers), take

    def equals(count: int) -> list[tuple[float, Take]]:
        takes = (Take(ns, tight) for ns in combinations(free, count) for tight in (False, True))
        prices = list(map(priced, takes))
        least = min(price for price, _ in prices)
        return [pair for pair in prices if pair[0] < least + _AS_GOOD]

    free = [number for number in NUMBERS if number not in fixed]
    return tuple(map(equals, range(not fixed, len(free) + 1)))
