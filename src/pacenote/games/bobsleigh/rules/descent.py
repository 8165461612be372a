"""Bobs never meet, so one bob's descent is all of a run's arithmetic."""

from collections.abc import Sequence

from msgspec.structs import replace

from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.options import Options
from pacenote.games.bobsleigh.orders import Orders, Push, Take
from pacenote.games.bobsleigh.rules import cornering, timing
from pacenote.games.bobsleigh.rules.ordering import covered
from pacenote.games.bobsleigh.rules.push import push_time
from pacenote.games.bobsleigh.state import Bob, Descent, Line, Taken


def standing_orders(track: Track, bob: Bob) -> Orders:
    """Return what the bob does if nothing is sent (7.1 and 7.2)."""
    if bob.descents:
        return bob.descents[-1].orders
    return Orders(Push(), (Take((3,)),) * len(track.corners))


def push_off(track: Track, bob: Bob, sent: Orders | None) -> Bob:
    if bob.out:
        return replace(bob, sent=(*bob.sent, sent))
    orders = sent or standing_orders(track, bob)
    descent = Descent(orders, sent is None, push_time(bob.cut, orders.push))
    cut = bob.cut + orders.push.hundredths * (orders.push.kind == "permanent")
    return replace(bob, cut=cut, descents=(*bob.descents, descent), sent=(*bob.sent, sent))


def sliding(bob: Bob) -> bool:
    """Return whether a bob will enter the next corner of the run that is under way."""
    return not bob.out and not bob.descents[-1].crashed


def take_corner(track: Track, options: Options, bob: Bob, line: Line) -> Bob:
    """Apply chapter 5, and chapter 6 if the run ends here."""
    descent = bob.descents[-1]
    index = len(descent.corners)
    take, fixed = descent.orders.corners[index], bob.fixed[index]
    last = descent.corners[-1] if index else None
    numbers = covered(take, fixed)
    distance, carried = cornering.distance(numbers, line), last.carry if last else 0
    read = cornering.adjustment(track.corners[index].kind, take.tight, distance + carried)
    hundredths, carry = read or (0, 0)
    pace = timing.pace(options, descent.push, last.time if last else descent.push)
    learned = cornering.learned(numbers, fixed, line)
    to_come = len(track.corners) - index - 1
    carry = carry if to_come else 0
    taken = Taken(
        numbers, distance, carried, hundredths, carry, not read, pace + hundredths, learned
    )
    descent = replace(descent, corners=(*descent.corners, taken))
    out = taken.crash and options.crash == "out"
    if taken.crash and not out:
        descent = replace(descent, time=descent.split + pace * to_come + timing.CRASH_PENALTY)
    elif not taken.crash and not to_come:
        descent = replace(descent, time=descent.split)
    if learned:
        now_fixed = tuple(sorted((*fixed, *learned)))
        bob = replace(bob, fixed=(*bob.fixed[:index], now_fixed, *bob.fixed[index + 1 :]))
    return replace(bob, descents=(*bob.descents[:-1], descent), out=out)


def whole_run(
    track: Track, options: Options, bob: Bob, sent: Orders | None, lines: Sequence[Line]
) -> Bob:
    bob = push_off(track, bob, sent)
    for line in lines:
        if sliding(bob):
            bob = take_corner(track, options, bob, line)
    return bob
