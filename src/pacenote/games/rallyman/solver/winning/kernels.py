"""One turn's tape, weighed by the chance of winning and then by seconds.

A *node* is a step with a kit, before or after control is lost, and has a *slot* for each count of
markers that a car can hold there. `target.kernels` explains the other words.
"""

import numpy as np

from pacenote.games.rallyman.solver import tape
from pacenote.games.rallyman.solver.tape import CONDITIONS, KITS, Floats, Ints, Shorts
from pacenote.games.rallyman.solver.target.kernels import EXITS, RETIRED, Widths, cell_of
from pacenote.kit.solving.compiled import inner, kernel

NODES = 2 * KITS
SAME = 1e-12
"""Chances this close differ only by rounding."""
# The columns of `nodes`: its least markers, how many slots it has, and the first of them.
LOW, COUNT, SLOT = range(3)
# The columns of `ends`. CHARGED is what goes on the chrono pile, and AT is the slot.
CELL, CHARGED, MARKERS, AT = range(4)
# The columns of `values`. The last three are the chances of each in this turn.
CHANCE, SECONDS, LOSES, SISU, RETIRES = range(5)
FIGURES = 5


@inner
def _operands(steps: Shorts, amounts: Floats, node: int) -> tuple[int, int, int]:
    """Return both operands' nodes, and the markers that the second gains.

    A third flat leads to the step -1, which stands for retiring.
    """
    step, sort = node // NODES, node % NODES
    kind, a, b, n = steps[step, 0], steps[step, 1], steps[step, 2], steps[step, 3]
    kit, left = sort % KITS, a * NODES + sort
    if kind == tape.LOSS and amounts[step]:
        return a * NODES + KITS + kit, a * NODES + KITS + kit, 0
    if kind < tape.LEAST or (kind == tape.SISU and not kit & 1):
        return left, left, 0
    if kind == tape.FLAT:
        return left, b * NODES + sort + 2 if kit + 2 < KITS else sort - NODES, 0
    return left, b * NODES + sort - (kind == tape.SISU), n * (kind == tape.TRADE)


@inner
def _widen(nodes: Shorts, node: int, low: int, stop: int) -> None:
    if stop > low:
        if nodes[node, COUNT]:
            stop = max(stop, nodes[node, LOW] + nodes[node, COUNT])
            low = min(low, nodes[node, LOW])
        nodes[node, LOW], nodes[node, COUNT] = low, stop - low


@kernel
def reach(
    steps: Shorts, amounts: Floats, roots: Ints, nodes: Shorts, order: Shorts
) -> tuple[int, int, int]:
    """Fill the zeros of `nodes` from the roots, each a node and its markers.

    List in `order` those that are reached, last first. Return how many they are, how many slots
    they have, and how many of those are ends.
    """
    for root in range(len(roots)):
        _widen(nodes, roots[root, 0], roots[root, 1], roots[root, 1] + 1)
    reached, slots, ends = 0, 0, 0
    for node in range(len(steps) * NODES - 1, -NODES - 1, -1):
        low, count = int(nodes[node, LOW]), int(nodes[node, COUNT])
        if not count:
            continue
        order[reached], nodes[node, SLOT] = node, slots
        reached, slots = reached + 1, slots + count
        if node < 0 or steps[node // NODES, 0] < tape.LOSS:
            ends += count
            continue
        left, right, gained = _operands(steps, amounts, node)
        _widen(nodes, left, low, low + count)
        _widen(nodes, right, max(0, low + gained), low + count + gained)
    return reached, slots, ends


@kernel
def list_ends(
    steps: Shorts, amounts: Floats, nodes: Shorts, order: Shorts, first: int, loss: int, ends: Ints
) -> None:
    """Say where each slot that ends the turn leads. `loss` is the charge for losing control."""
    end = 0
    for node in order:
        step, sort = node // NODES, node % NODES
        cell, charged = RETIRED, loss * (sort >= KITS)
        if node >= 0:
            if steps[step, 0] >= tape.LOSS:
                continue
            cell = cell_of(steps[step, 0], steps[step, 2], steps[step, 3], first, sort % KITS)
            charged += int(amounts[step])
        for lane in range(nodes[node, COUNT]):
            ends[end, CELL], ends[end, CHARGED] = cell, charged
            ends[end, MARKERS], ends[end, AT] = nodes[node, LOW] + lane, nodes[node, SLOT] + lane
            end += 1


@kernel
def weigh(
    steps: Shorts, amounts: Floats, nodes: Shorts, order: Shorts, worth: float, values: Floats
) -> None:
    """Fill the slots' `values` from those of the ends. A whole win is `worth` so many seconds."""
    for entry in range(len(order) - 1, -1, -1):
        node = int(order[entry])
        kind = steps[node // NODES, 0]
        if node < 0 or kind < tape.LOSS:
            continue
        left, right, gained = _operands(steps, amounts, node)
        for lane in range(nodes[node, COUNT]):
            markers, slot = nodes[node, LOW] + lane, nodes[node, SLOT] + lane
            one = nodes[left, SLOT] + markers - nodes[left, LOW]
            other = nodes[right, SLOT] + markers + gained - nodes[right, LOW]
            if markers + gained < 0:
                other = one
            share = amounts[node // NODES]
            if kind != tape.MIX and kind != tape.FLAT:
                more = values[other, CHANCE] - values[one, CHANCE]
                slower = values[other, SECONDS] - values[one, SECONDS]
                share = 1.0 if worth * more * (abs(more) > SAME) > slower else 0.0
            for figure in range(FIGURES):
                values[slot, figure] = (1 - share) * values[one, figure]
                values[slot, figure] += share * values[other, figure]
            if kind == tape.LOSS:
                values[slot, LOSES] = 1.0
            elif kind == tape.SISU and share:
                values[slot, SISU] = 1.0


@kernel
def read(
    limits: Shorts, pages: Shorts, widths: Widths, spans: Shorts, chances: Floats, layers: Ints,
    most: int, fading: float, ends: Ints, budgets: Ints, weights: Floats, found: Floats,
) -> None:  # fmt: skip
    """Add to `found` each end's chance, for these budgets at these weights.

    A budget between layers, or markers past `most`, are read where the slack is the same. With
    more slack than was solved for, the risk that is left falls by 1/e for every `fading` seconds.
    """
    top, unit = layers[0], layers[1]
    for end in range(len(ends)):
        cell, markers = ends[end, CELL], ends[end, MARKERS]
        least, sure = limits[cell, 0], limits[cell, 1]
        row, state = (cell - EXITS) // CONDITIONS, (cell - EXITS) % CONDITIONS
        for each in range(len(budgets)):
            slack = budgets[each] - ends[end, CHARGED] + markers
            if slack < least:
                continue
            if slack >= sure:
                found[end] += weights[each]
                continue
            chance, beyond = 0.0, slack - least
            nearest = max(0, -((slack - min(markers, most) - top) // unit))
            for layer in range(nearest, len(pages)):
                page = pages[layer, row]
                begin, stop = spans[page, state, 0], spans[page, state, 1]
                if stop > begin:
                    lane = slack - max(least, top - layer * unit)
                    chance = chances[min(begin + lane, stop - 1)]
                    beyond = max(0, slack - top + layer * unit - widths[page, state] + 1)
                    break
            if beyond and fading:
                chance = 1 - (1 - chance) * np.exp(-beyond / fading)
            found[end] += weights[each] * chance
