"""The road ahead of one car, with its dirt and traffic: where each die leads.

An outlook remembers its answers, and holds only what lies within a turn's reach. So the same one
serves many turns and races, and a step does no more work on a long stage than on a short one.
"""

from bisect import bisect_right
from functools import lru_cache

from pacenote.games.rallyman.course import RUN_OUT
from pacenote.games.rallyman.hand import DIE, GAS, GAS_DICE, GEARS, HANDS, Hand, gas_in, holds
from pacenote.games.rallyman.moves import Play
from pacenote.games.rallyman.road import Road
from pacenote.games.rallyman.rules import bumps, corners, traffic
from pacenote.games.rallyman.rules.dice import NEXT_DICE, next_dice
from pacenote.games.rallyman.rules.landing import Landing
from pacenote.games.rallyman.rules.setup import Setup
from pacenote.games.rallyman.state import State

MOST_DICE = len(GEARS) + GAS_DICE

Plays = dict[Play, Landing]
Starts = tuple[tuple[Play, Landing, int], ...]

_CAN_TAKE = tuple(
    sum(
        1 << hand
        for hand in HANDS
        if (gas_in(hand) < GAS_DICE if die == GAS else not holds(hand, die))
    )
    for die in range(len(DIE))
)
"""It holds for each die, as bits, the hands that the die can be added to."""


@lru_cache(maxsize=1 << 15)
def land(
    road: Road, space: int, dirt: int, gear: int, shortcut: bool, dirt_ahead: int
) -> Landing | None:
    """Return where a die in `gear` lands, traffic aside, or None if there is no such shortcut."""
    here = road.spaces[space]
    if here.corner and corners.mid_slide(here):
        return None if shortcut else corners.on_the_road(here.corner, dirt, gear, space)
    ahead = road.places[here.place + 1]
    if ahead.corner:
        if shortcut:
            return corners.by_the_shortcut(ahead.corner, dirt_ahead, gear)
        return corners.on_the_road(ahead.corner, dirt_ahead, gear, None)
    if shortcut:
        return None
    return bumps.over(ahead, gear) if ahead.kind == "bump" else Landing(ahead.id)


@lru_cache(maxsize=1 << 14)
def _on_an_empty_road(road: Road, space: int, dirt: int, gear: int, dirt_ahead: int) -> Plays:
    return {
        Play(die, shortcut): landing
        for die in NEXT_DICE[gear]
        for shortcut in (False, True)
        if (landing := land(road, space, dirt, die or gear, shortcut, dirt_ahead))
    }


class Outlook:
    """A position here is a space, the dirt that the car entered its corner with, and a gear."""

    def __init__(self, road: Road, dirt: tuple[int, ...], blocks: traffic.Blocks) -> None:
        self.road = road
        self.dirt = dirt
        self.needs = dict(blocks)
        self._finish = road.finish
        # Past the last rival the road is open, and past the last dirt it is clean as well.
        self._plainer: Outlook | None = None
        self._plain_from = len(road.spaces)
        if blocks:
            self._plainer, self._plain_from = shared_outlook(road, dirt, ()), blocks[-1][0]
        elif dirt:
            self._plainer, self._plain_from = shared_outlook(road, (), ()), road.places[dirt[-1]].id
        self._plays: dict[tuple[int, ...], Plays] = {}
        self._left: dict[tuple[int, ...], Plays] = {}
        self._starts: dict[tuple[int, ...], Starts] = {}

    def landing(self, space: int, dirt: int, gear: int, shortcut: bool) -> Landing | None:
        dirt_ahead = self.dirt.count(self.road.spaces[space].place + 1)
        return land(self.road, space, dirt, gear, shortcut, dirt_ahead)

    def plays(self, space: int, dirt: int, gear: int) -> Plays:
        """Return every die and route that the gearbox and the traffic allow."""
        key = space, dirt, gear
        if (found := self._plays.get(key)) is None:
            dirt_ahead = self.dirt.count(self.road.spaces[space].place + 1)
            found = _on_an_empty_road(self.road, space, dirt, gear, dirt_ahead)
            if needs := self.needs:
                found = {
                    play: landing
                    for play, landing in found.items()
                    if (play.die or gear) >= needs.get(landing.space, 0)
                }
            self._plays[key] = found
        return found

    def plays_of(self, space: int, dirt: int, gear: int, dice: Hand) -> Plays:
        """Return those of `plays` whose die is among `dice`."""
        plays = self.plays(space, dirt, gear)
        return {play: landing for play, landing in plays.items() if holds(dice, play.die)}

    def plays_left(
        self, space: int, dirt: int, gear: int, played: Hand, gears: int, gas: int
    ) -> Plays:
        """Return those of `plays` whose die a turn still has."""
        dice = next_dice(gear, played, gears, gas)
        key = space, dirt, gear, dice
        if (found := self._left.get(key)) is None:
            found = self._left[key] = self.plays_of(space, dirt, gear, dice)
        return found

    def clean_hands(self, space: int, dirt: int, gear: int, most: int) -> int:
        """Return, as bits, every hand of up to `most` dice with a clean line from here (4.2)."""
        found = 1
        for _, _, hands in self.clean_starts(space, dirt, gear, most):
            found |= hands
        return found

    def clean_starts(self, space: int, dirt: int, gear: int, most: int) -> Starts:
        """Return each play and its landing, with those of `clean_hands` that may begin with it."""
        key = space, dirt, gear, most
        if (found := self._starts.get(key)) is not None:
            return found
        if not most or space == self._finish:
            return ()
        if self._plainer and space >= self._plain_from:
            return self._plainer.clean_starts(space, dirt, gear, most)
        found = ()
        for play, landing in self.plays(space, dirt, gear).items():
            if not landing.too_fast:
                die = play.die
                rest = self.clean_hands(landing.space, landing.dirt, die or gear, most - 1)
                found += ((play, landing, (rest & _CAN_TAKE[die]) << DIE[die]),)
        self._starts[key] = found
        return found


Reach = tuple[int, int, int, int]
"""A reach is the first and last place that some dice get to, and then the first and last space."""


@lru_cache(maxsize=64)
def reaches(road: Road) -> list[list[Reach]]:
    """Return each reach, by the space that a car is on and the number of dice."""
    last = len(road.places) - 1
    found: list[list[Reach]] = []
    for space in road.spaces:
        first = road.places[space.place].id if space.corner else space.id + 1
        horizon, row = space.place, []
        for _ in range(MOST_DICE + 1):
            beyond = min(horizon + 1, last)
            row.append((space.place, horizon, first, road.places[beyond].id - 1))
            # A jump can only skip straight spaces, so no shorter move can overtake this one.
            horizon = beyond + (RUN_OUT if road.places[beyond].kind == "bump" else 0)
        found.append(row)
    return found


shared_outlook = lru_cache(maxsize=4096)(Outlook)


def outlook(
    setup: Setup, state: State, with_traffic: bool = True, dice: int = MOST_DICE
) -> Outlook:
    """Return what lies ahead of the car whose turn it is, as far as so many dice could take it."""
    road = setup.roads[state.stage]
    place, horizon, first, last = reaches(road)[state.cars[state.to_move[0]].space][dice]
    dirt: tuple[int, ...] = ()
    if state.dirt and state.dirt[-1] > place:
        dirt = state.dirt[bisect_right(state.dirt, place) : bisect_right(state.dirt, horizon)]
    if with_traffic and setup.seats > 1 and setup.options.traffic:
        return shared_outlook(road, dirt, traffic.blocks(road, setup.options, state, first, last))
    return shared_outlook(road, dirt, ())
