"""The road ahead of one car, with its dirt and traffic: where each die leads.

An outlook remembers its answers, and holds only what lies within a turn's reach. So the same one
serves many turns and races, and a step costs no more on a long stage than on a short one.
"""

from bisect import bisect_left, bisect_right
from functools import lru_cache

from pacenote.games.rallyman.course import RUN_OUT
from pacenote.games.rallyman.hand import DIE, GAS, GAS_DICE, GEARS, HANDS, Hand, gas_in, holds
from pacenote.games.rallyman.moves import Play
from pacenote.games.rallyman.road import Road
from pacenote.games.rallyman.rules import bumps, corners, traffic
from pacenote.games.rallyman.rules.dice import NEXT_DICE, unplayed
from pacenote.games.rallyman.rules.landing import Landing
from pacenote.games.rallyman.rules.setup import Setup
from pacenote.games.rallyman.state import State

MOST_DICE = len(GEARS) + GAS_DICE

Plays = dict[Play, Landing]

_CAN_TAKE = tuple(
    sum(
        1 << hand
        for hand in HANDS
        if (gas_in(hand) < GAS_DICE if die == GAS else not holds(hand, die))
    )
    for die in range(len(DIE))
)
"""For each die, as bits, the hands that it can be added to."""


class Outlook:
    """A car's position here is its space, the dirt that it entered its corner with, and its gear."""

    def __init__(self, road: Road, dirt: tuple[int, ...], blocks: traffic.Blocks) -> None:
        self.road = road
        self.dirt = dirt
        self.needs = dict(blocks)
        self._plays: dict[tuple[int, ...], Plays] = {}
        self._left: dict[tuple[int, ...], Plays] = {}
        self._hands: dict[tuple[int, ...], int] = {}

    def landing(self, space: int, dirt: int, gear: int, shortcut: bool) -> Landing | None:
        """Where a die played in `gear` lands, traffic aside. None if there is no such shortcut."""
        here = self.road.spaces[space]
        if here.corner and corners.mid_slide(here):
            return None if shortcut else corners.on_the_road(here.corner, dirt, gear, space)
        ahead = self.road.places[here.place + 1]
        if ahead.corner:
            dirt = self.dirt.count(ahead.place)
            if shortcut:
                return corners.by_the_shortcut(ahead.corner, dirt, gear)
            return corners.on_the_road(ahead.corner, dirt, gear, None)
        if shortcut:
            return None
        return bumps.over(ahead, gear) if ahead.kind == "bump" else Landing(ahead.id)

    def plays(self, space: int, dirt: int, gear: int) -> Plays:
        """Every die and route that the gearbox and the traffic allow."""
        key = space, dirt, gear
        if (found := self._plays.get(key)) is None:
            found = {}
            for die in NEXT_DICE[gear]:
                for shortcut in (False, True):
                    landing = self.landing(space, dirt, die or gear, shortcut)
                    if landing and (die or gear) >= self.needs.get(landing.space, 0):
                        found[Play(die, shortcut)] = landing
            self._plays[key] = found
        return found

    def plays_left(
        self, space: int, dirt: int, gear: int, played: Hand, gears: int, gas: int
    ) -> Plays:
        """Those of `plays` whose die a turn still has."""
        key = space, dirt, gear, played, gears, gas
        if (found := self._left.get(key)) is None:
            found = self._left[key] = {
                play: landing
                for play, landing in self.plays(space, dirt, gear).items()
                if unplayed(play.die, played, gears, gas)
            }
        return found

    def clean_hands(self, space: int, dirt: int, gear: int, most: int) -> int:
        """4.2: as bits, every hand of up to `most` dice that has a clean line from here."""
        if not most or space == self.road.finish:
            return 1
        key = space, dirt, gear, most
        if (found := self._hands.get(key)) is None:
            found = 1
            for play, landing in self.plays(space, dirt, gear).items():
                if not landing.too_fast:
                    die = play.die
                    rest = self.clean_hands(landing.space, landing.dirt, die or gear, most - 1)
                    found |= (rest & _CAN_TAKE[die]) << DIE[die]
            self._hands[key] = found
        return found


@lru_cache(maxsize=64)
def _horizons(road: Road) -> tuple[int, ...]:
    """For each place, the furthest that a turn could reach from it."""
    last = len(road.places) - 1
    horizons = []
    for place in range(last + 1):
        jumped = 0
        for _ in range(MOST_DICE):
            # A jump can only skip straight spaces, so no shorter move can overtake this one.
            ahead = min(place + jumped + 1, last)
            jumped = ahead - place + (RUN_OUT if road.places[ahead].kind == "bump" else 0)
        horizons.append(place + jumped)
    return tuple(horizons)


shared_outlook = lru_cache(maxsize=2048)(Outlook)


def outlook(setup: Setup, state: State, with_traffic: bool = True) -> Outlook:
    """What lies ahead of the car whose turn it is."""
    road = setup.roads[state.stage]
    place = road.spaces[state.cars[state.to_move[0]].space].place
    horizon = _horizons(road)[place]
    dirt = state.dirt
    if dirt:
        dirt = dirt[bisect_right(dirt, place) : bisect_left(dirt, horizon + 1)]
    if with_traffic and setup.seats > 1 and setup.options.traffic:
        return shared_outlook(road, dirt, traffic.blocks(road, setup.options, state, horizon))
    return shared_outlook(road, dirt, ())
