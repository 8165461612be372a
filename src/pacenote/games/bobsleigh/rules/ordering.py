"""Rule 1.3 and chapter 3 say what orders cost, and what is wrong with them."""

from msgspec import Struct

from pacenote.core.errors import quoted
from pacenote.core.language import tr, tr_n
from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.options import Options
from pacenote.games.bobsleigh.orders import NUMBERS, Orders, Take
from pacenote.games.bobsleigh.rules import push
from pacenote.games.bobsleigh.state import Bob


class Fault(Struct, frozen=True):
    problem: str
    cure: str
    corner: int | None = None
    """It counts from 0, and is given where one corner is at fault."""


def new_bob(track: Track, number: int) -> Bob:
    return Bob(number, ((),) * len(track.corners))


def points(options: Options, bob: Bob) -> int:  # 1.3
    return options.points if bob.number == 1 else options.extra_points


def covered(take: Take, fixed: tuple[int, ...]) -> tuple[int, ...]:  # 3.2
    return tuple(sorted({*take.numbers, *fixed})) if fixed else take.numbers


def points_left(options: Options, bob: Bob, orders: Orders) -> int:  # 3.1 and 3.2
    named = zip(orders.corners, bob.fixed, strict=False)
    bought = sum(number not in fixed for take, fixed in named for number in take.numbers)
    return points(options, bob) - push.price(orders.push) - bought


def faults(track: Track, options: Options, bob: Bob, orders: Orders) -> list[Fault]:
    """Return everything that makes these orders illegal."""
    found = []
    if orders.push.kind == "ease" and orders.push.hundredths > push.MOST_EASE:
        problem = tr("a push cannot be eased by {n}", n=orders.push.hundredths)
        found.append(Fault(problem, tr("Ease it by {n} at most", n=push.MOST_EASE)))
    if len(orders.corners) != len(track.corners):
        problem = tr_n(
            "{n} corner is given, and the course has {corners}",
            "{n} corners are given, and the course has {corners}",
            len(orders.corners),
            corners=len(track.corners),
        )
        found.append(Fault(problem, tr("Give each corner once, in course order")))
    named = zip(orders.corners, track.corners, bob.fixed, strict=False)
    for index, (take, corner, fixed) in enumerate(named):
        if strange := [number for number in take.numbers if number not in NUMBERS]:
            said = {"n": index + 1, "name": quoted(corner.name), "number": strange[0]}
            problem = tr("corner {n}, {name}, names {number}", **said)
            found.append(Fault(problem, tr("Name numbers from 1 to 6"), index))
        # With a corner missing, the later ones may be out of step with their fixed numbers.
        elif not take.numbers and not fixed and len(orders.corners) == len(track.corners):
            said = {"n": index + 1, "name": quoted(corner.name)}
            problem = tr("corner {n}, {name}, has no number, and none is fixed", **said)
            found.append(Fault(problem, tr("Name at least one"), index))
    if (left := points_left(options, bob, orders)) < 0:
        have = points(options, bob)
        said = {"cost": quoted(have - left), "points": have}
        problem = tr("the orders cost {cost} points, and the bob has {points}", **said)
        found.append(Fault(problem, tr("Spend {over} fewer, or ease the push", over=quoted(-left))))
    return found


def spare_points(options: Options, bob: Bob) -> int:
    """Return what is left once each corner with nothing fixed has its one number."""
    return points(options, bob) - sum(not fixed for fixed in bob.fixed)
