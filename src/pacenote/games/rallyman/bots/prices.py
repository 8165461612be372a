"""What risks and mishaps are worth in seconds, roughly.

The drags and Sisu's worth are near what pace tables give on the shipped stages. The other figures
are guesses, to which simulated times are not sensitive.
"""

from functools import lru_cache

from msgspec import Struct

from pacenote.games.rallyman.hand import HANDS, dice_in
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.road import Road, Weather
from pacenote.games.rallyman.rules.dice import hazard_faces
from pacenote.games.rallyman.rules.repairs import MOST_DAMAGE, MOST_FLATS

DAMAGE_DRAG = (0.0, 0.3, 1.0, 2.2, 4.5)
"""These are seconds lost on each space, by damage."""
GAS_DRAG = (1.7, 0.7, 0.0)
"""These are the same, by the gas dice that are left."""
RESTART = 30.0
"""This is what a standing start costs, beyond any card."""
CUT_SHORT = 70.0
"""This is what a hazard too many costs a driver who can stop short of it."""
SCARCITY = {2: 2.5, 3: 1.0}
"""A spent marker is worth this, by the hazard limit: with many dice to secure, they run out."""
SISU = 50.0
SISU_HALVED = 35
"""With this many spaces of the rally left, Sisu is worth half as much."""


class CarOnStage(Struct, frozen=True, cache_hash=True):
    """It holds all that decides a car's pace on a stage."""

    road: Road
    options: Options
    slippery: Weather
    """This is the weather as its tyres feel it."""
    gas: int
    damage: int
    flats: int
    spare: bool
    unassisted: int
    """These are the spaces of later stages that come before the next assistance."""
    retirement: int
    sisu: float | None = None
    """If the car holds Sisu, this is what that is still worth at the finish."""

    def hazard_limit(self, space: int) -> int:
        return 2 if self.road.snowy(space, self.slippery) else 3

    def _spaces_left(self, space: int) -> int:
        return max(0, self.road.length - self.road.spaces[space].place)

    def damage_price(self, space: int, damage: int) -> float:
        if self.damage + damage > MOST_DAMAGE:
            return self.retirement if space != self.road.finish or self.unassisted else 0
        drag = DAMAGE_DRAG[self.damage + damage] - DAMAGE_DRAG[self.damage]
        return drag * (self._spaces_left(space) + self.unassisted)

    def flat_price(self, space: int) -> float:
        if self.options.shakedown:
            return 0
        if self.flats == MOST_FLATS:
            return self.retirement
        drag = GAS_DRAG[max(0, self.gas - 1)] - GAS_DRAG[self.gas]
        if self.spare:
            return min(drag * self._spaces_left(space), self.options.spare_seconds + RESTART)
        return drag * (self._spaces_left(space) + self.unassisted)


def sisu_price(spaces_left: int) -> float:
    """Return what holding Sisu is worth, with so much of the rally still to come."""
    return SISU * spaces_left / (spaces_left + SISU_HALVED)


@lru_cache(maxsize=64)
def hazard_chances(options: Options) -> tuple[float, ...]:
    """Return, for each die, the chance of a hazard that counts."""
    return tuple(0 if options.shakedown else hazard_faces(options, die) / 6 for die in range(6))


@lru_cache(maxsize=64)
def hand_prices(options: Options, limit: int) -> tuple[tuple[float, float, int], ...]:
    """Return, for each hand, the cost of driving it with care, its risk, and its markers."""
    prices = []
    for hand in HANDS:
        dice = dice_in(hand)
        counts = [1.0] + [0.0] * limit
        securing = 0.0
        for number, die in enumerate(dice):
            chance = hazard_chances(options)[die]
            # Once on the brink, every die that follows is secured: 1 + 2 + ... markers.
            after = len(dice) - number - 1
            securing += counts[limit - 2] * chance * after * (after + 1) / 2
            for count in reversed(range(limit)):
                counts[count + 1] += counts[count] * chance
                counts[count] *= 1 - chance
        careful = counts[limit] * CUT_SHORT
        if options.time_attack and options.securing:
            careful = min(careful, securing * SCARCITY[limit])
        markers = len(dice) if options.time_attack and len(dice) > 1 else 0
        prices.append((careful, counts[limit], markers))
    return tuple(prices)
