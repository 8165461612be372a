"""A puzzle's sheet is that of a sensible player with one blind spot, which is its theme."""

from collections.abc import Callable
from itertools import combinations
from random import Random

from msgspec.structs import replace

from pacenote.games.bobsleigh.course import Kind
from pacenote.games.bobsleigh.odds import lines_of, number_chances
from pacenote.games.bobsleigh.orders import NUMBERS, Orders, Push, Take
from pacenote.games.bobsleigh.rules.competition import Setup
from pacenote.games.bobsleigh.rules.timing import CRASH_PENALTY
from pacenote.games.bobsleigh.solver import chart
from pacenote.games.bobsleigh.solver.coaching import last_run_planner
from pacenote.games.bobsleigh.solver.planner import Planner, nearest
from pacenote.games.bobsleigh.state import Bob, Descent

_COVERED = 0.45
"""About so many of the best lines of earlier runs were hit."""
_ENOUGH_FOR_TIGHT = 3, 3, 4, 5
_PUSHES_TRIED = 8

Player = Callable[[Planner, Bob, Orders, Random], Orders]
"""It is given the best orders, from which it strays."""


def seasoned_bob(setup: Setup, chance: Random) -> Bob:
    """Return a bob with such numbers as might be fixed by the last run."""
    fixed = []
    for corner in setup.track.corners:
        lines, odds = zip(*lines_of(corner.kind), strict=True)
        rolled = chance.choices(lines, list(map(float, odds)), k=setup.options.runs - 1)
        hit = {number for line in rolled for number in line if chance.random() < _COVERED}
        fixed.append(tuple(sorted(hit)))
    raced = Descent(Orders(Push(), ()), False, 0, time=0)
    return Bob(1, tuple(fixed), descents=(raced,) * (setup.options.runs - 1))


def sheet_and_best(setup: Setup, bob: Bob, theme: str, chance: Random) -> tuple[Orders, Orders]:
    """Return the theme's natural orders for a last run, and the best that are nearest to them."""
    planner = last_run_planner(setup)
    orders = _PLAYERS[theme](planner, bob, planner.plans(bob, chance=chance)[0].orders, chance)
    return orders, planner.plans(bob, bias=nearest(bob, orders))[0].orders


def _alone(kind: Kind, take: Take, fixed: tuple[int, ...]) -> float:
    """Return what a corner costs in hundredths, with no thought for carries."""
    at, read = (chart.way_of(take, fixed), 0), chart.chart(kind)
    return float(read.adjustment[at] + CRASH_PENALTY * read.crash[at])


def _best_of(kind: Kind, fixed: tuple[int, ...], options: list[tuple[int, ...]]) -> Take:
    takes = (Take(numbers, tight) for numbers in options for tight in (False, True))
    return min(takes, key=lambda take: _alone(kind, take, fixed))


def _corners(planner: Planner, bob: Bob) -> list[tuple[Kind, tuple[int, ...], list[int]]]:
    """Return each corner's kind, its fixed numbers, and the others with the likeliest first."""
    found = []
    for corner, fixed in zip(planner.setup.track.corners, bob.fixed, strict=True):
        odds = number_chances(corner.kind)
        ranked = sorted((-odds[n - 1], abs(n - 3.5), n) for n in NUMBERS if n not in fixed)
        found.append((corner.kind, fixed, [number for *_, number in ranked]))
    return found


def _another_push(planner: Planner, bob: Bob, best: Orders, _chance: Random) -> Orders:
    """This player drives the corners perfectly, after a cut that is one too many or too few."""
    plans = planner.plans(bob, _PUSHES_TRIED, bias=nearest(bob, best))
    cuts = [it.orders for it in plans if it.orders.push.kind == "cut"]
    near = [it for it in cuts if abs(it.push.hundredths - best.push.hundredths) == 1]
    # One too many is seldom on offer, so it is taken whenever it is.
    return max(near or [best], key=lambda orders: orders.push.hundredths)


def _corner_by_corner(planner: Planner, bob: Bob, best: Orders, _chance: Random) -> Orders:
    """This player is perfect, but takes each corner as if nothing could be carried into it."""
    costs = planner.driving(CRASH_PENALTY)
    return planner.plans(bob, bias=costs[:, :, :1] - costs + nearest(bob, best))[0].orders


def _likeliest_numbers(planner: Planner, bob: Bob, best: Orders, _chance: Random) -> Orders:
    """This player buys the likeliest numbers, and of those the middle ones."""
    takes = []
    for (kind, fixed, free), take in zip(_corners(planner, bob), best.corners, strict=True):
        liked = _best_of(kind, fixed, [tuple(sorted(free[: len(take.numbers)]))])
        takes.append(liked if _alone(kind, liked, fixed) > _alone(kind, take, fixed) else take)
    return replace(best, corners=tuple(takes))


def _even_shares(planner: Planner, bob: Bob, best: Orders, chance: Random) -> Orders:
    """This player moves a point or two from the best covered corners to the barest."""
    corners, takes = _corners(planner, bob), list(best.corners)
    order = chance.sample(range(len(takes)), len(takes))

    def covered(index: int) -> int:
        return len(takes[index].numbers) + len(bob.fixed[index])

    for _ in range(chance.randint(1, 2)):
        rich = max((n for n in order if takes[n].numbers), key=covered, default=order[0])
        poor = min(order, key=covered)
        if not takes[rich].numbers or covered(rich) < covered(poor) + 2:
            break
        for index, more in (rich, -1), (poor, 1):
            kind, fixed, free = corners[index]
            now = takes[index].numbers
            sets = combinations(sorted(free), len(now) + more)
            takes[index] = _best_of(kind, fixed, [it for it in sets if len({*it} ^ {*now}) == 1])
    return replace(best, corners=tuple(takes))


def _rule_of_thumb(_planner: Planner, bob: Bob, best: Orders, chance: Random) -> Orders:
    """This player goes tight by counting the numbers covered, whatever their odds."""
    enough = chance.choice(_ENOUGH_FOR_TIGHT)
    named = zip(best.corners, bob.fixed, strict=True)
    takes = (Take(take.numbers, len(take.numbers + fixed) >= enough) for take, fixed in named)
    return replace(best, corners=tuple(takes))


_PLAYERS: dict[str, Player] = {
    "push": _another_push,
    "carries": _corner_by_corner,
    "numbers": _likeliest_numbers,
    "points": _even_shares,
    "lines": _rule_of_thumb,
}
