"""The `novice` bot takes a modest cut and the likely numbers, with no thought for later runs."""

from random import Random

from pacenote.games.bobsleigh.bots.pilot import Pilot
from pacenote.games.bobsleigh.course import Kind
from pacenote.games.bobsleigh.orders import Orders, Push, Take
from pacenote.games.bobsleigh.rules import ordering, push
from pacenote.games.bobsleigh.state import Bob

_FAVOURITES: dict[Kind, tuple[int, ...]] = {
    "standard": (3, 5, 1, 4, 2, 6),
    "easy": (3, 4, 2, 5),
    "low": (2, 1, 4, 3, 5),
    "high": (5, 6, 3, 4, 2),
    "combination": (4, 2, 6, 3, 1, 5),
    "slingshot": (4, 2, 6, 3, 1, 5),
}
_ENOUGH_FOR_TIGHT = 3


class Novice(Pilot):
    def orders(self, bob: Bob, chance: Random) -> Orders:
        spare = ordering.spare_points(self.setup.options, bob)
        habits = (Push("cut", 2), Push("cut", 3), Push("permanent", 1))
        start = chance.choice([each for each in habits if push.price(each) < spare] or [Push()])
        wanted = [
            [number for number in _FAVOURITES[corner.kind] if number not in fixed]
            for corner, fixed in zip(self.setup.track.corners, bob.fixed, strict=True)
        ]
        counts = [int(not fixed) for fixed in bob.fixed]
        for _ in range(spare - push.price(start)):
            counts[chance.randrange(len(counts))] += 1
        takes = []
        for numbers, count, fixed in zip(wanted, counts, bob.fixed, strict=True):
            named = tuple(sorted(numbers[:count]))
            takes.append(Take(named, len(named) + len(fixed) >= _ENOUGH_FOR_TIGHT))
        return Orders(start, tuple(takes))
