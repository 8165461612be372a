"""This works out the exact odds of a bob's orders, before the best lines are rolled."""

from collections import defaultdict
from fractions import Fraction
from functools import cache

from msgspec import Struct

from pacenote.core.chance import Roll
from pacenote.games.bobsleigh.course import Kind
from pacenote.games.bobsleigh.orders import NUMBERS, Orders
from pacenote.games.bobsleigh.rules import best_lines, cornering, ordering, timing
from pacenote.games.bobsleigh.rules.competition import Setup
from pacenote.games.bobsleigh.rules.push import push_time
from pacenote.games.bobsleigh.state import Bob, Line

ZERO, ONE = Fraction(0), Fraction(1)


class CornerOdds(Struct, frozen=True):
    """They are for a bob that reaches the corner, and count what it may carry in."""

    gain: Fraction
    loss: Fraction
    crash: Fraction
    adjustment: Fraction
    """This is the mean in hundredths, with a crash as none."""


class RunOdds(Struct, frozen=True):
    points_left: int
    time: Fraction
    """This is the mean in hundredths, with a crash timed as under "penalty"."""
    crash: Fraction
    corners: tuple[CornerOdds, ...]


@cache
def lines_of(kind: Kind) -> tuple[tuple[Line, Fraction], ...]:
    falls = Roll("", None, best_lines.DICE[kind]).outcomes()
    return tuple((tuple(map(int, faces)), chance) for faces, chance in falls)


@cache
def number_chances(kind: Kind) -> tuple[Fraction, ...]:
    """Return the chance that each of 1 to 6 is a best line."""
    return tuple(sum((p for line, p in lines_of(kind) if n in line), ZERO) for n in NUMBERS)


@cache
def readings(
    kind: Kind, covered: tuple[int, ...], tight: bool, carried: int
) -> tuple[tuple[tuple[int, int] | None, Fraction], ...]:
    """Return the chance of each adjustment and carry at the corner, with None for a crash."""
    found: dict[tuple[int, int] | None, Fraction] = defaultdict(Fraction)
    for line, chance in lines_of(kind):
        distance = cornering.distance(covered, line) + carried
        found[cornering.adjustment(kind, tight, distance)] += chance
    return tuple(found.items())


def run_odds(setup: Setup, bob: Bob, orders: Orders) -> RunOdds:
    """The orders may overspend, but every corner needs a number, named or fixed."""
    track, options = setup.track, setup.options
    push = push_time(bob.cut, orders.push)
    time = Fraction(push + timing.pace(options, push, push) * len(track.corners))
    arriving, crash = {0: ONE}, ZERO
    corners = []
    named = zip(track.corners, orders.corners, bob.fixed, strict=True)
    for index, (corner, take, fixed) in enumerate(named):
        leaving: dict[int, Fraction] = defaultdict(Fraction)
        gain = loss = crashed = adjustment = ZERO
        for carried, reach in arriving.items():
            covered = ordering.covered(take, fixed)
            for read, chance in readings(corner.kind, covered, take.tight, carried):
                chance *= reach
                if read is None:
                    crashed += chance
                    continue
                leaving[read[1]] += chance
                adjustment += chance * read[0]
                gain += chance * (read[0] < 0)
                loss += chance * (read[0] > 0)
        reached = ONE - crash
        corners.append(CornerOdds(*(x / reached for x in (gain, loss, crashed, adjustment))))
        # With momentum an adjustment is in every later corner's time too.
        time += adjustment * (len(track.corners) - index if options.pace == "momentum" else 1)
        arriving, crash = leaving, crash + crashed
    time += crash * timing.CRASH_PENALTY
    return RunOdds(ordering.points_left(options, bob, orders), time, crash, tuple(corners))
