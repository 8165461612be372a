"""Working out a tape: a turn's choices and chances, as steps in the order that they are needed.

Each step gives seconds still to come, for every count of markers at once: those are its *lanes*.
Markers in hand are not counted, only those gained or paid from here on. So the lanes level off
where more markers would buy nothing, and are cut there: the last stands for all that follow.

A tape serves a car in any *condition*: its spare and damage, which are fixed through a turn, and
its *kit*, `2 * flats + sisu`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pacenote.kit.solving.compiled import kernel

Flags = NDArray[np.bool]
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Shorts = NDArray[np.int32]

KITS, DAMAGES = 6, 5
CONDITIONS = 2 * DAMAGES * KITS
NEVER = 1e18
NEGLIGIBLE = 1e-10

# A step is a kind, `a`, `b`, a whole number `n` and an amount. These have no operands:
REST = 0  # the amount, and then a turn from the table's row `n`, with `b` more damage
FINISH = 1  # the amount, and then what follows the stage, with `b` more damage
RETIRE = 2
MEND = 3  # the amount, and then a turn from row `n` with the spare fitted
# These have one, the step `a`:
LOSS = 4  # the amount, for losing control on the space `n`
ANSWER = 5  # it is wanted, for the root `n`
# These have two:
LEAST = 6
TRADE = 7  # `a`, or else `b` with `n` more markers
MIX = 8  # `b` with the amount as its chance, and otherwise `a`
SISU = 9  # `a`, or else `b` without the card
FLAT = 10  # `b` and a flat, with the amount as its chance, and otherwise `a`


class Tape(NamedTuple):
    steps: Shorts
    amounts: Floats


class Table(NamedTuple):
    """It holds the seconds to come at the start of a turn. A row is `6 * space + gear`."""

    seconds: Floats
    spans: Shorts
    """They say, by row and condition, where its lanes begin and how many there are."""
    finish: Floats
    """It is indexed by spare, damage (which may be five) and kit."""
    retirement: float

    def read(self, row: int, state: int, markers: int) -> float:
        start, count = self.spans[row, state].tolist()
        assert count, "no turn can start so"
        return self.seconds.item(start + min(markers, count - 1))


def condition(spare: int, damage: int, flats: int, sisu: int) -> int:
    return (spare * DAMAGES + damage) * KITS + 2 * flats + sisu


class Buffers:
    """These arrays are reused from tape to tape, and hold the results of the last."""

    def __init__(self) -> None:
        self.held = np.empty(0)
        self.results = np.empty((0, KITS, 2), np.int32)

    def work(
        self, tape: Tape, table: Table, delays: Floats, wanted: Ints, rows: Ints,
        first: int, width: int, end: int = 0,
    ) -> int:  # fmt: skip
        """Call `work_out`, growing the arrays until they are large enough."""
        steps = len(tape.steps)
        if len(self.results) < steps:
            self.results = np.empty((steps, KITS, 2), np.int32)
            self.held = np.empty(max(len(self.held), 32 * steps + KITS * width))
        while True:
            added = work_out(
                tape.steps, tape.amounts, table.seconds, table.spans, table.finish,
                float(table.retirement), delays, wanted, rows, first, width,
                self.held, self.results, np.zeros(steps, np.uint8), end,
            )  # fmt: skip
            if added >= 0:
                return added
            self.held = np.empty(4 * len(self.held))

    def read(self, step: int, kit: int, markers: int) -> float:
        start, count = self.results[step, kit].tolist()
        return self.held.item(start + min(markers, count - 1))


@kernel
def work_out(
    steps: Shorts,
    amounts: Floats,
    seconds: Floats,
    spans: Shorts,
    finish: Floats,
    retirement: float,
    delays: Floats,
    wanted: Ints,
    rows: Ints,
    first: int,
    width: int,
    held: Floats,
    results: Shorts,
    needs: NDArray[np.uint8],
    end: int,
) -> int:
    """Work out the conditions `wanted` of each root, among the six from `first` on.

    The lanes, at most `width` to a result, go into `held`, and their spans into `results`, by step
    and kit. `needs` starts as zeros. With `rows`, one for each root, the answers are added to the
    table from `end` on. `delays` add to the table's rows.

    Returns the table's new end, or -1 if `held` is too small.
    """
    u = np.uint64  # An unsigned index is not checked for being negative.
    for step in range(len(steps) - 1, -1, -1):
        kind, kits = steps[u(step), 0], needs[u(step)]
        if kind == ANSWER:
            kits = needs[step] = wanted[steps[step, 3]] >> first & 63
        if kits and kind >= LOSS:
            needs[u(steps[u(step), 1])] |= kits
            other = kits >> 1 & 21 if kind == SISU else kits << 2 & 63 if kind == FLAT else kits
            needs[u(steps[u(step), 2])] |= other * (kind >= LEAST)
    spare, damage, top = first // (DAMAGES * KITS), first // KITS % DAMAGES, 0
    for step in range(u(len(steps))):
        kits = int(needs[step])
        if not kits:
            continue
        if top + KITS * width > len(held):
            return -1
        kind, a, b, n = steps[step, 0], steps[step, 1], steps[step, 2], steps[step, 3]
        amount = amounts[step]
        while kits:
            lowest = kits & -kits
            kit, kits = (lowest & 42 > 0) + 2 * (lowest & 12 > 0) + 4 * (lowest > 8), kits - lowest
            at, count = top, 1
            if kind >= LOSS:
                at, count = results[u(a), kit, 0], results[u(a), kit, 1]
            other = kit - 1 if kind == SISU else kit + 2 if kind == FLAT else kit
            if kind < LOSS:
                state, held[top] = -1, retirement
                if kind == FINISH:
                    held[top] = amount + finish[spare, damage + b, kit]
                elif kind == MEND:
                    state, held[top] = (damage * KITS + kit - 2 if spare and kit > 1 else -1), NEVER
                elif kind == REST and damage + b < DAMAGES:
                    state = first + b * KITS + kit
                if state >= 0:
                    count = min(width, spans[n, state, 1])
                    for lane in range(count):
                        held[top + lane] = amount + delays[n] + seconds[spans[n, state, 0] + lane]
                top += count
            elif kind == ANSWER:
                if len(rows):
                    level = held[at + count - 1] + NEGLIGIBLE
                    while count > 1 and held[at + count - 2] <= level:
                        count -= 1
                    spans[rows[n], first + kit, 0], spans[rows[n], first + kit, 1] = end, count
                    for lane in range(count):
                        seconds[end + lane] = held[at + lane]
                    end += count
            elif kind == LOSS or other >= KITS:
                share, extra = 1.0, amount
                if kind == FLAT:
                    share, extra = 1 - amount, amount * retirement
                for lane in range(count):
                    held[top + lane] = share * held[at + lane] + extra
                at, top = top, top + count
            elif kind != SISU or kit & 1:
                there, more = results[u(b), u(other), 0], results[u(b), u(other), 1]
                last, other_last = at + count - 1, there + more - 1
                if (kind == MIX) | (kind == FLAT):
                    count = max(count, more)
                    for lane in range(count):
                        left = held[u(min(at + lane, last))]
                        right = held[u(min(there + lane, other_last))]
                        held[u(top + lane)] = left + amount * (right - left)
                    at, top = top, top + count
                # More markers never hurt, so the ends of two results may show that one is better.
                elif held[u(at)] <= held[u(other_last)] - n:
                    pass
                elif not n and held[u(there)] <= held[u(last)]:
                    at, count = there, more
                else:
                    count = min(width, max(count, more - n))
                    for lane in range(count):
                        left = held[u(min(at + lane, last))]
                        right = held[u(min(there + max(0, lane + n), other_last))] - n
                        held[u(top + lane)] = right if (right < left) & (lane + n >= 0) else left
                    while count > 1 and held[u(top + count - 2)] == held[u(top + count - 1)]:
                        count -= 1
                    at, top = top, top + count
            results[step, kit, 0], results[step, kit, 1] = at, count
    return end
