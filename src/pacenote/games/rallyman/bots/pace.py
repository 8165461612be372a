"""A pace table: roughly how many seconds lie between each space and gear, and the finish.

It is worked back from the finish on an empty road. No dice are rolled: a line pays a price for
its hazards instead, which makes a table cheap enough to build in the middle of a race.
"""

from bisect import bisect_right
from functools import lru_cache

from msgspec import Struct, field
from msgspec.structs import replace

from pacenote.games.rallyman.bots.prices import RESTART, CarOnStage, hand_prices, hazard_chances
from pacenote.games.rallyman.hand import DIE, GAS, GEARS, Hand
from pacenote.games.rallyman.rules.dice import card_seconds
from pacenote.games.rallyman.rules.outlook import Outlook

DIRT_IN_SIGHT = 18
"""Dirt further ahead than this many spaces hardly changes the next turn."""
SECURED_JUMP = 2.0
"""It costs a marker, and the time attack that securing rules out."""

Position = tuple[int, int, int]
"""This is a space, the dirt that the car entered its corner with, and the gear."""
Way = tuple[int, Position | None, float]
"""This is a die, where it leads or None if the turn ends there, and its price."""


class _Node(Struct):
    ways: list[Way]
    stop: float
    loss: float
    hand_prices: tuple[tuple[float, float, int], ...]
    rest: dict[Hand, float] = field(default_factory=dict)
    """It holds the seconds to go, by the dice played so far."""


class Pace:
    def __init__(self, car: CarOnStage, dirt: tuple[int, ...] = ()) -> None:
        self.car = car
        self._ahead = Outlook(car.road, dirt, ())
        self._clean: Pace | None = clean_pace(car) if dirt else None
        self.without_sisu: Pace = self
        if car.sisu is not None:
            spent = replace(car, sisu=None)
            self.without_sisu = _dirty_pace(spent, dirt) if dirt else clean_pace(spent)
        self._flat_chance = car.options.shortcut_cards.flat_chance
        self._most_gears = len(GEARS) - car.damage
        self._to_go: dict[Position, float] = {}
        self._losses: dict[Position, float] = {}
        self._nodes: dict[Position, _Node] = {}
        if dirt:
            self._fill(max(0, dirt[-1] - DIRT_IN_SIGHT), dirt[-1])
        else:
            self._fill(0, car.road.length)

    def to_go(self, position: Position) -> float:
        """Return the seconds to the finish, from the start of a turn."""
        if (seconds := self._to_go.get(position)) is None:
            road = self.car.road
            if position[0] == road.finish:
                seconds = -(self.car.sisu or 0)
            elif self._clean and road.spaces[position[0]].place >= self._ahead.dirt[-1]:
                seconds = self._clean.to_go(position)
            else:
                seconds = self._drive_on(self._ways(position), 0, float("inf"))
            self._to_go[position] = seconds
        return seconds

    def stop(self, position: Position) -> float:
        """Return the seconds to the finish on ending a turn here, with its card."""
        return card_seconds(self.car.options, position[2]) + self.to_go(position)

    def after_loss(self, position: Position) -> float:
        """Return the seconds to the finish on losing control here, with the loss itself."""
        if (seconds := self._losses.get(position)) is None:
            seconds = self._losses[position] = self._after_loss(*position)
        return seconds

    def _after_loss(self, space: int, dirt: int, gear: int) -> float:
        car = self.car
        if space == car.road.finish:
            return self.stop((space, dirt, gear)) + car.damage_price(space, 1)
        spot = car.road.spaces[space]
        spin, *sides = car.options.loss_cards[gear - 1]
        corner = spot.corner
        spun_to = corner.inside if corner else space
        onward = spin * self.to_go((spun_to, dirt, 0))
        for side, chance, damage in zip(("left", "right"), sides, spot.part.damage, strict=True):
            if corner and corner.shortcut and (side == corner.turns) != (spot.kind == "shortcut"):
                price = self._flat_chance * car.flat_price(space) * (side == corner.turns)
                onward += chance * (price + self.to_go((corner.inside, dirt, 0)))
            else:
                onward += chance * (car.damage_price(space, damage) + self.to_go((space, dirt, 0)))
        return car.options.loss_seconds + onward / (spin + sum(sides))

    def _loss_price(self, position: Position) -> float:
        """Return what one hazard too many costs on a line that ends here."""
        if position[0] == self.car.road.finish:
            # Half the time it is the last die's, and over the line a loss is all but free.
            loss = (self.car.options.loss_seconds + RESTART) / 2
        else:
            loss = self.after_loss(position) - self.stop(position)
        if self.car.sisu is None:
            return loss
        return min(loss, self.without_sisu.to_go(position) - self.to_go(position))

    def _ways(self, position: Position) -> list[Way]:
        car, options = self.car, self.car.options
        ways: list[Way] = []
        for play, landing in self._ahead.plays(*position).items():
            target = landing.space, landing.dirt, play.die or position[2]
            if landing.trouble == "crash":
                ways.append((play.die, None, car.retirement + self.after_loss(target)))
            elif landing.too_fast:
                ways.append((play.die, None, self.after_loss(target)))
            elif landing.trouble:
                price = hazard_chances(options)[play.die] * self._loss_price(target)
                if options.securing and options.time_attack:
                    price = min(price, SECURED_JUMP)
                ways.append((play.die, target, price))
            else:
                price = self._flat_chance * car.flat_price(landing.space) if play.shortcut else 0
                ways.append((play.die, target, price))
        return ways

    def _drive_on(self, ways: list[Way], played: Hand, best: float) -> float:
        """Return the better of `best` and one more die. This loop is all of a table's cost."""
        gas_left = played >> 5 < self.car.gas
        gears_left = (played & 31).bit_count() < self._most_gears
        for die, target, seconds in ways:
            if gas_left if die == GAS else gears_left and not played & DIE[die]:
                if target:
                    node = self._nodes.get(target) or self._node(target)
                    hand = played + DIE[die]
                    if (rest := node.rest.get(hand)) is None:
                        careful, risk, markers = node.hand_prices[hand]
                        bold = risk * node.loss - markers
                        stop = node.stop + (bold if bold < careful else careful)
                        rest = node.rest[hand] = self._drive_on(node.ways, hand, stop)
                    seconds += rest
                if seconds < best:
                    best = seconds
        return best

    def _node(self, position: Position) -> _Node:
        car, space = self.car, position[0]
        node = self._nodes[position] = _Node(
            [] if space == car.road.finish else self._ways(position),
            self.stop(position),
            self._loss_price(position),
            hand_prices(car.options, car.hazard_limit(space)),
        )
        return node

    def _fill(self, first: int, last: int) -> None:
        """Work back from the place `last` to `first`, so that no question recurses far."""
        road = self.car.road
        for space in reversed(road.spaces[road.places[first].id : road.places[last + 1].id]):
            dirt = self._ahead.dirt.count(space.place)
            for gear in range(len(GEARS) + 1):
                self.to_go((space.id, dirt, gear))
        # Few questions are left that need these, and they are most of a table's memory.
        self._nodes = {}
        self._ahead = Outlook(road, self._ahead.dirt, ())


clean_pace = lru_cache(maxsize=128)(Pace)
_dirty_pace = lru_cache(maxsize=128)(Pace)


def pace_from(car: CarOnStage, place: int, dirt: tuple[int, ...]) -> Pace:
    """Return the table for a car at `place`, with the dirt that lies in sight."""
    in_sight = dirt[bisect_right(dirt, place) : bisect_right(dirt, place + DIRT_IN_SIGHT)]
    return _dirty_pace(car, in_sight) if in_sight else clean_pace(car)
