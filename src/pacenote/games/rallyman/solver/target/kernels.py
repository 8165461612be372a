"""Working out a tape in chances, one layer at a time.

A car's *budget* is the target less its chrono pile, and is fixed through a turn. Its *slack* is its
budget plus its markers, and it makes the target if that ends at zero or more. Each result has a
*lane* for each count of markers.

*Layers* of budgets lie a `unit` apart, which divides every card. A layer is one budget deep for one
target. For many it is up to a unit deep, and its budgets share the finding of what is needed.

A *node* is a step with a kit. A *cell* is where a turn leads: an *exit* from the stage, or a row
in some condition. Each has two *bounds* on slack: below the first there is no chance even with
every roll kind, and from the second on the target is sure. Only what lies between is worked out.
"""

import numpy as np
from numpy.typing import NDArray

from pacenote.games.rallyman.solver import tape
from pacenote.games.rallyman.solver.tape import CONDITIONS, DAMAGES, KITS, Floats, Ints, Shorts
from pacenote.kit.solving.compiled import inner, kernel

Widths = NDArray[np.int16]

NEVER = 10**9
"""No slack is ever so great."""
# The first cells are the finishes, by spare, damage (which may be five) and kit. Then these two:
RETIRED = 2 * (DAMAGES + 1) * KITS
BARRED = RETIRED + 1  # follows a move that this car may not make
EXITS = BARRED + 1
# These stand for an operand that needs no working out.
HOPELESS, SURE = -1, -2
# The columns of `order`. At the layer's top budget the lanes run from LOW, which may be negative,
# up to WIDTH. An end's LEFT is its cell.
NODE, LOW, WIDTH, LEFT, RIGHT = range(5)
# The entries of `tally`: pages in use, lanes for the table, and the most lanes of one sweep.
PAGES, STORED, HELD = range(3)


@inner
def cell_of(kind: int, more: int, row: int, first: int, kit: int) -> int:
    """Return where a turn's end leads, with `more` damage."""
    spare, damage = first // (DAMAGES * KITS), first // KITS % DAMAGES
    if kind == tape.FINISH:
        return (spare * (DAMAGES + 1) + damage + more) * KITS + kit
    if kind == tape.MEND:
        return EXITS + row * CONDITIONS + damage * KITS + kit - 2 if spare and kit > 1 else BARRED
    if kind == tape.REST and damage + more < DAMAGES:
        return EXITS + row * CONDITIONS + first + more * KITS + kit
    return RETIRED


@inner
def _second(kind: int, a: int, b: int, n: int, kit: int) -> int:
    """Return the node of a step's second operand, which is the first again if it has none."""
    if kind == tape.FLAT:
        return b * KITS + kit + 2 if kit + 2 < KITS else n * KITS
    if kind == tape.SISU:
        return b * KITS + kit - 1 if kit & 1 else a * KITS + kit
    return (a if kind == tape.ANSWER else b) * KITS + kit


@kernel
def bound(
    steps: Shorts, amounts: Floats, rows: Ints, wanted: Ints, first: int,
    limits: Shorts, bounds: Shorts,
) -> None:  # fmt: skip
    """Fill the nodes' `bounds` for the six conditions from `first` on, and the roots' `limits`.

    The sure slack is one that needs no securing, and so holds whatever the markers.
    """
    u = np.uint64  # An unsigned index is not checked for being negative.
    for step in range(len(steps)):
        kind, a, b, n = steps[step, 0], steps[step, 1], steps[step, 2], steps[step, 3]
        gained = n if kind == tape.TRADE else 0
        for kit in range(KITS):
            if kind < tape.LOSS:
                cell, seconds = cell_of(kind, b, n, first, kit), int(amounts[step])
                least, sure = limits[cell, 0] + seconds, limits[cell, 1] + seconds
            else:
                left, right = u(a * KITS + kit), u(_second(kind, a, b, n, kit))
                least, sure = min(bounds[left, 0], bounds[right, 0] - gained), bounds[left, 1]
                if kind == tape.MIX or kind == tape.FLAT:
                    sure = max(sure, bounds[right, 1])
                elif gained >= 0:
                    sure = min(sure, bounds[right, 1] - gained)
            node = u(step * KITS + kit)
            bounds[node, 0], bounds[node, 1] = min(least, NEVER), min(sure, NEVER)
            if kind == tape.ANSWER and wanted[n] >> first + kit & 1:
                cell = EXITS + rows[n] * CONDITIONS + first + kit
                limits[cell, 0], limits[cell, 1] = least, sure


@kernel
def next_layer(pages: Shorts, widths: Widths, low: int, high: int, first: int, start: int) -> int:
    """Return the first layer from `start` on where the rows `low` to `high` are wanted, or -1."""
    for layer in range(start, len(pages)):
        for row in range(low, high + 1):
            page = pages[layer, row]
            for kit in range(KITS if page else 0):
                if widths[page, first + kit]:
                    return layer
    return -1


@kernel
def sweep(
    steps: Shorts, amounts: Floats, answers: Ints, rows: Ints, wanted: Ints, first: int,
    bounds: Shorts, layer: int, budget: int, unit: int, depth: int,
    pages: Shorts, widths: Widths, slacks: Ints, tally: Ints,
    needs: NDArray[np.uint8], lanes: Widths, order: Shorts,
) -> int:  # fmt: skip
    """List in `order` the nodes that a layer needs, last first, and return how many they are.

    `pages` gives, by layer and row, an index into `widths` or 0. That says by condition how many
    lanes a car can arrive with, and is extended to wherever these turns lead. `slacks` gets the
    most that is left at each exit. `needs` and `lanes` are zeros, and are left so.
    """
    u = np.uint64
    for root in range(len(answers)):
        needs[answers[root]] = wanted[root] >> first & 63
    count, held, bottom = 0, 0, budget - depth + 1
    for step in range(len(steps) - 1, -1, -1):
        kits = int(needs[u(step)])
        if not kits:
            continue
        needs[u(step)] = 0
        kind, a, b, n = steps[u(step), 0], steps[u(step), 1], steps[u(step), 2], steps[u(step), 3]
        while kits:
            lowest = kits & -kits
            kit, kits = (lowest & 42 > 0) + 2 * (lowest & 12 > 0) + 4 * (lowest > 8), kits - lowest
            node = u(step * KITS + kit)
            width, lanes[node] = int(lanes[node]), 0
            if kind == tape.ANSWER:
                width = widths[pages[layer, rows[n]], first + kit]
            low, width = max(0, bounds[node, 0] - budget), min(width, bounds[node, 1] - bottom + 1)
            if width <= low:
                continue
            entry = u(count)
            order[entry, NODE], order[entry, WIDTH] = node, width
            order[entry, LOW] = max(-depth, bounds[node, 0] - budget)
            count, held = count + 1, held + width - low + 1
            if kind < tape.LOSS:
                cell = order[entry, LEFT] = cell_of(kind, b, n, first, kit)
                seconds = int(amounts[step])
                if cell < EXITS:
                    slacks[cell] = max(slacks[cell], budget - seconds + width - 1)
                    continue
                then, state = layer + seconds // unit, (cell - EXITS) % CONDITIONS
                if not pages[then, n]:
                    pages[then, n] = tally[PAGES]
                    tally[PAGES] += 1
                widths[pages[then, n], state] = max(widths[pages[then, n], state], width)
                continue
            if kind == tape.ANSWER:
                tally[STORED] += (width - low) * depth
            for side in range(2):
                other = u(_second(kind, a, b, n, kit) if side else a * KITS + kit)
                wide = width + n * (side & (kind == tape.TRADE))
                if wide <= max(0, bounds[other, 0] - budget):
                    order[entry, LEFT + side] = HOPELESS
                elif bounds[other, 1] <= bottom:
                    order[entry, LEFT + side] = SURE
                else:
                    order[entry, LEFT + side] = other
                    lanes[other] = max(lanes[other], wide)
                    needs[other // u(KITS)] |= 1 << other % u(KITS)
    tally[HELD] = max(tally[HELD], held)
    return count


@kernel
def work_out(
    steps: Shorts, amounts: Floats, rows: Ints, first: int, order: Shorts,
    layer: int, budget: int, unit: int, below: int,
    pages: Shorts, spans: Shorts, chances: Floats, end: int,
    exits: Floats, least: int, held: Floats, results: Shorts,
) -> int:  # fmt: skip
    """Work out the nodes in `order`, add the roots to `chances` at `end`, and return its new end.

    This is for the budget so far `below` the layer's top one, and so are the `spans`: they say, by
    page and condition, where a cell's lanes begin and end. `exits` gives chances by exit and slack,
    from `least` on. A node's result is three indices into `held`: that of its lane 0, and the two
    ends to which any lane's is clamped. The lower one holds a zero.
    """
    u = np.uint64
    held[0], held[1], top = 0.0, 1.0, 2
    results[HOPELESS, 0], results[HOPELESS, 1], results[HOPELESS, 2] = 0, 0, 0
    results[SURE, 0], results[SURE, 1], results[SURE, 2] = 1, 0, 1
    for entry in range(len(order) - 1, -1, -1):
        node, low = u(order[entry, NODE]), max(0, order[entry, LOW] + below)
        step, count, left = node // u(KITS), order[entry, WIDTH] - low, order[entry, LEFT]
        if count <= 0:
            results[node, 0], results[node, 1], results[node, 2] = 0, 0, 0
            continue
        kind, n, amount = steps[step, 0], steps[step, 3], amounts[step]
        if kind < tape.LOSS and left < EXITS:
            start = budget - below - int(amount) + low - least
            for lane in range(count):
                held[top + 1 + lane] = exits[left, start + lane]
        elif kind < tape.LOSS:
            page, state = pages[layer + int(amount) // unit, n], (left - EXITS) % CONDITIONS
            start = spans[page, state, 0]
            count = min(count, spans[page, state, 1] - start)
            for lane in range(count):
                held[top + 1 + lane] = chances[start + lane]
        else:
            right = order[entry, RIGHT]
            here, floor, ceiling = results[left, 0] + low, results[left, 1], results[left, 2]
            there = results[right, 0] + low + n * (kind == tape.TRADE)
            other_floor, other_ceiling = results[right, 1], results[right, 2]
            count = max(1, min(count, max(ceiling - here, other_ceiling - there) + 1))
            if kind == tape.ANSWER:
                page, state = pages[layer, rows[n]], first + int(node % u(KITS))
                for lane in range(count):
                    chances[end + lane] = held[min(max(here + lane, floor), ceiling)]
                spans[page, state, 0], spans[page, state, 1] = end, end + count
                end += count
                continue
            if kind == tape.MIX or kind == tape.FLAT:
                for lane in range(count):
                    one = held[u(min(max(here + lane, floor), ceiling))]
                    other = held[u(min(max(there + lane, other_floor), other_ceiling))]
                    held[u(top + 1 + lane)] = one + amount * (other - one)
            # More markers never hurt, so the ends of two results may show that one is better.
            elif held[u(min(max(here, floor), ceiling))] >= held[u(other_ceiling)]:
                results[node, 0], results[node, 1], results[node, 2] = here - low, floor, ceiling
                continue
            elif held[u(min(max(there, other_floor), other_ceiling))] >= held[u(ceiling)]:
                results[node, 0], results[node, 1] = there - low, other_floor
                results[node, 2] = other_ceiling
                continue
            else:
                for lane in range(count):
                    one = held[u(min(max(here + lane, floor), ceiling))]
                    other = held[u(min(max(there + lane, other_floor), other_ceiling))]
                    held[u(top + 1 + lane)] = other if other > one else one
        while count > 1 and held[u(top + count - 1)] == held[u(top + count)]:
            count -= 1
        held[top] = 0.0
        results[node, 0], results[node, 1], results[node, 2] = top + 1 - low, top, top + count
        top += count + 1
    return end
