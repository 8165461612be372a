"""Backward induction over turns solves the race for one car and for two.

Play never returns to a position. A turn in which no car moves is a stopped pass, which costs the
car behind 1 Control and gives its rival at most 1. So within a space, positions are solved in
order of the two Controls' sum, and then of the Control of the car behind.

A duel's tables are indexed by the driver's space; the rival's space, plus 1 if it is ahead; the
two Controls, less 3; and whether the rival has yet to move in this round.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pacenote.games.grandprix.course import LEAST_CONTROL, MOST_CONTROL
from pacenote.kit.solving.compiled import inner, kernel

Floats = NDArray[np.float64]
Rows = NDArray[np.int8]
Policy = NDArray[np.uint16]
"""Each pair of unlike dice, in the order 2-1, 3-1, 3-2, 4-1..., has a bit set for High Speed."""
Scratch = tuple[Rows, Floats, NDArray[np.int64], Floats]

UPSHOTS = ("gain", "pass", "crash", "stop", "wobble", "surge", "halt")
"""A check or a hazard does one of these. `halt` stops a car at no cost."""
_GAIN, _PASS, _CRASH, _STOP, _WOBBLE, _SURGE, _HALT = range(7)

# The columns of an ending. Moves 0 to 5 are the dice at High Speed, and 6 to 11 at Controlled.
_FIRST_MOVE, _LAST_MOVE, _MOVED, _CONTROL, _PUSHED, _RIVAL, _DROPPED = range(7)
NO_RIVAL = -1
_UNTOUCHED = 1
"""It stands for the Control of a rival that is not met. A crashed car has 0."""
_MOST_ENDINGS = 2**19
_TIE = 1e-13


def scratch() -> Scratch:
    rows, keys = np.empty((_MOST_ENDINGS, 7), np.int8), np.empty((2, 2**15), np.int64)
    return rows, np.empty(_MOST_ENDINGS), keys, np.zeros(keys.shape)


@inner
def _left(control: int, upshot: int) -> int:
    control = min(control + int(upshot == _GAIN), MOST_CONTROL) - int(_STOP <= upshot <= _WOBBLE)
    return 0 if upshot == _CRASH or control < LEAST_CONTROL else control


@kernel
def endings(
    hazards: Floats, checks: Floats, start: int, control: int, gap: int, rival: int, work: Scratch
) -> int:
    """Fill `work` with every ending of the twelve moves and its chance, and count them.

    `gap` is the distance to a rival ahead. `checks[0]` is no check, and always passes.
    """
    rows, chances, keys, going = work
    line, found = hazards.shape[1] - 1, 0
    for speed in range(2):
        keys[0, 0] = control | (_UNTOUCHED if gap == NO_RIVAL else rival) << 8
        going[0, keys[0, 0]], count = 1.0, 1
        for step in range(6):
            now, then, move, onward = step & 1, ~step & 1, 6 * speed + step, 0
            for index in range(count):
                key = keys[now, index]
                reach, going[now, key] = going[now, key], 0.0
                mine, free, theirs, pushed = key & 15, key >> 4 & 15, key >> 8 & 15, key >> 12
                passing = theirs > _UNTOUCHED and gap + pushed == step
                for own in range(7):
                    first = reach * checks[mine * passing, own]
                    if first == 0:
                        continue
                    kept = _left(mine, own)
                    for other in range(7):
                        checked = passing and kept > 0
                        second = first * checks[theirs * checked, other]
                        if second == 0:
                            continue
                        left = _left(theirs, other) if checked else theirs
                        shoved = pushed + (other == _SURGE)
                        beaten = other == _SURGE and start + step + 1 == line
                        enters = kept > 0 and own != _STOP and not beaten
                        space = start + step + 1 if enters else 0
                        for upshot in range(7):
                            chance = second * hazards[speed, space, kept, upshot]
                            if chance == 0:
                                continue
                            held = _left(kept, upshot)
                            stopped = upshot in (_STOP, _HALT)
                            if enters and held and not stopped and space < line:
                                gained = free + (own == _SURGE) + (upshot == _SURGE)
                                key = held | gained << 4 | left << 8 | shoved << 12
                                if going[then, key] == 0:
                                    keys[then, onward] = key
                                    onward += 1
                                going[then, key] += chance
                                continue
                            rows[found, _FIRST_MOVE], rows[found, _LAST_MOVE] = move, 6 * speed + 5
                            rows[found, _MOVED], rows[found, _CONTROL] = step + enters, held
                            rows[found, _PUSHED], rows[found, _RIVAL] = shoved, left
                            rows[found, _DROPPED] = other == _STOP
                            chances[found] = chance
                            found += 1
            count = onward
            for index in range(count):
                key = keys[then, index]
                rows[found, _FIRST_MOVE] = rows[found, _LAST_MOVE] = move
                rows[found, _MOVED], rows[found, _CONTROL] = step + 1 + (key >> 4 & 15), key & 15
                rows[found, _PUSHED], rows[found, _RIVAL] = key >> 12, key >> 8 & 15
                rows[found, _DROPPED] = 0
                chances[found] = going[then, key]
                found += 1
                if step == 5:
                    going[then, key] = 0.0
    return found


@inner
def _choose(worths: Floats, beside: Floats) -> tuple[float, float, int]:
    """Return the means of the moves' `worths` and of figures `beside` them, and the policy."""
    worth = other = 0.0
    policy = pair = 0
    for high in range(6):
        worth, other = worth + worths[6 + high], other + beside[6 + high]
        for low in range(high):
            fast = worths[high] >= worths[6 + low] * (1 - _TIE)
            move = high if fast else 6 + low
            worth, other = worth + 2 * worths[move], other + 2 * beside[move]
            policy |= fast << pair
            pair += 1
    return worth / 36, other / 36, policy


@kernel
def alone(
    hazards: Floats, checks: Floats, haste: float, work: Scratch, worth: Floats, policy: Policy
) -> None:
    """Fill in a lone car's chance of finishing, marked down by `haste` for every turn."""
    rows, chances, line = work[0], work[1], hazards.shape[1] - 1
    moves = np.empty(12)
    none: Any = np.int64(NO_RIVAL)  # As a constant, it would have `endings` compiled again.
    for space in range(line - 1, -1, -1):
        for control in range(LEAST_CONTROL, MOST_CONTROL + 1):
            moves[:] = 0.0
            for row in range(endings(hazards, checks, space, control, none, none, work)):
                reached = space + rows[row, _MOVED]
                then = 1.0 if reached >= line else worth[reached, rows[row, _CONTROL]]
                for move in range(rows[row, _FIRST_MOVE], rows[row, _LAST_MOVE] + 1):
                    moves[move] += chances[row] * then
            mean, _, policy[space, control] = _choose(moves, moves)
            worth[space, control] = haste * mean


@kernel
def duel(
    hazards: Floats,
    checks: Floats,
    front: int,
    work: Scratch,
    unhindered: tuple[Rows, Floats, NDArray[np.int64]],
    finishes: Floats,
    values: Floats,
    policy: Policy,
) -> None:
    """Fill in the positions whose leader is on `front`, once those further on are done.

    The last axis of `values` is the driver's score, and the chance that nobody wins.
    `unhindered` has the endings of moves that meet no rival, and where each space's begin.
    """
    line, sums, starts = hazards.shape[1] - 1, np.empty((2, 2, 12)), unhindered[2]
    for back in range(front, -1, -1):
        for position in range(19 * 10 * 2):
            trailing, behind = position & 1, position // 2 % 10
            leading = position // 20 - behind
            if not 0 <= leading < 10:
                continue
            start, there = (back, front) if trailing else (front, back)
            mine, theirs = (behind, leading) if trailing else (leading, behind)
            control, rival = mine + LEAST_CONTROL, theirs + LEAST_CONTROL
            if trailing and front - back < 6:
                rows, chances = work[0], work[1]
                first, last = 0, endings(hazards, checks, start, control, front - back, rival, work)
            else:
                rows, chances = unhindered[0], unhindered[1]
                first, last = starts[10 * start + mine], starts[10 * start + mine + 1]
            sums[:] = 0.0
            for row in range(first, last):
                here, away = start + rows[row, _MOVED], there + rows[row, _PUSHED]
                held = rows[row, _CONTROL]
                left = rival if rows[row, _RIVAL] == _UNTOUCHED else rows[row, _RIVAL]
                ahead = int(away >= here and not rows[row, _DROPPED])
                for to_move in range(2):
                    if here >= line or away >= line:
                        score, nobody = 1.0 if here >= line else 0.0, 0.0
                    elif not held:
                        nobody = 1 - finishes[away, left]
                        score = nobody / 2
                    elif not left:
                        nobody = 1 - finishes[here, held]
                        score = 1 - nobody / 2
                    else:
                        a, b = held - LEAST_CONTROL, left - LEAST_CONTROL
                        if not to_move and held >= left + ahead:
                            score = values[here, away + ahead, a, b, 1, 0]
                            nobody = values[here, away + ahead, a, b, 1, 1]
                        else:
                            score = 1 - values[away, here + 1 - ahead, b, a, 1 - to_move, 0]
                            nobody = values[away, here + 1 - ahead, b, a, 1 - to_move, 1]
                    for move in range(rows[row, _FIRST_MOVE], rows[row, _LAST_MOVE] + 1):
                        sums[to_move, 0, move] += chances[row] * score
                        sums[to_move, 1, move] += chances[row] * nobody
            for to_move in range(2):
                score, nobody, speeds = _choose(sums[to_move, 0], sums[to_move, 1])
                values[start, there + trailing, mine, theirs, to_move, 0] = score
                values[start, there + trailing, mine, theirs, to_move, 1] = nobody
                policy[start, there + trailing, mine, theirs, to_move] = speeds
