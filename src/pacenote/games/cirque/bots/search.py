"""The search through one move's plots, on the bots' own compact model of the table.

Lengths are inches, and so is every price: a plot's value is what it leaves to drive, and its risks.
"""

from math import cos, pi, sin
from typing import Any

from pacenote.games.cirque.bots.model import (
    FINISHED,
    NEVER,
    RAMS,
    ROUGH,
    SPENDS_ALL,
    TREACHEROUS,
    Chart,
    Floats,
    Prices,
    Runs,
)
from pacenote.kit.solving.compiled import inner, kernel

MARGIN = 0.03
"""This is room left for the real table's rounding."""
CRAMPED = 6.0
"""This is the price of stopping too near a wall to swing."""
TAILING = 12.0
"""A rival that is fewer inches ahead than this may be in the way of the next move."""
DEGREE = pi / 180


@kernel
def distance_left(chart: Chart, leg: int, x: float, y: float, heading: int, heed: float) -> float:
    far, extra = chart.far, chart.extra
    across = min(max(x / chart.fine, 0.0), far.shape[2] - 1.001)
    down = min(max(y / chart.fine, 0.0), far.shape[1] - 1.001)
    x, y = across * chart.fine, down * chart.fine
    sector = heading * extra.shape[3] / 360
    gate, cell = chart.gates[leg], chart.coarse
    past = (x - gate.x) * gate.dx + (y - gate.y) * gate.dy > 0
    shortest, total, weights = 0.0, 0.0, 1e-9
    for corner in range(4):
        row, column = int(down) + (corner >> 1), int(across) + (corner & 1)
        shortest += (1 - abs(row - down)) * (1 - abs(column - across)) * far[leg, row, column]
        row, column = int(y / cell) + (corner >> 1), int(x / cell) + (corner & 1)
        # Short of a gate and beyond it are near in inches, and nothing alike.
        if ((column * cell - gate.x) * gate.dx + (row * cell - gate.y) * gate.dy > 0) == past:
            weight = (1 - abs(row - y / cell)) * (1 - abs(column - x / cell)) + 1e-6
            left = extra[leg, row, column, int(sector)]
            right = extra[leg, row, column, (int(sector) + 1) % extra.shape[3]]
            total += weight * (left + (sector - int(sector)) * (right - left))
            weights += weight
    return shortest + heed * total / weights


@inner
def _first_in_lane(
    edges: Floats, run: Any, low: float, high: float, back: float
) -> tuple[float, int]:
    """Return how far ahead the first edge lies, between two offsets to the right, and its index."""
    x, y, dx, dy = run.x, run.y, run.dx, run.dy
    nearest, which = NEVER, -1
    for edge in range(len(edges)):
        ax, ay = edges[edge, 0] - x, edges[edge, 1] - y
        bx, by = edges[edge, 2] - x, edges[edge, 3] - y
        a, b = ay * dx - ax * dy, by * dx - bx * dy
        if max(a, b) > low and min(a, b) < high:
            start, end = ax * dx + ay * dy, bx * dx + by * dy
            slope = (end - start) / (b - a + 1e-12)
            start += slope * (min(max(a, low), high) - a)
            end += slope * (min(max(b, low), high) - b)
            if max(start, end) > back and min(start, end) < nearest:
                nearest, which = min(start, end), edge
    return nearest, which


@inner
def _narrows_at(edges: Floats, run: Any, half: float, within: float) -> float:
    """Return how far ahead a run first has something close on both sides."""
    for gap in (0.9, 0.6, 0.3):
        left = _first_in_lane(edges, run, -half - gap - 0.1, -half, 0.0)[0]
        if left > within:
            break
        right = _first_in_lane(edges, run, half, half + 1.2 - gap, 0.0)[0]
        if abs(left - right) < 4:
            return max(left, right)
    return NEVER


@inner
def _branch(
    chart: Chart, prices: Prices, edges: Floats, angles: Any, runs: Runs, filled: int, at: Any
) -> int:
    """Add a run for each turn that there is room to make from where `at` stands."""
    half = chart.width / 2 + MARGIN
    for side in (-1, 1):
        for angle in angles:
            if filled == len(runs) - 1 or (at.turns and angle % 15):
                continue
            runs[filled] = at
            new = runs[filled]
            new.heading = (at.heading + side * angle) % 360
            new.dx, new.dy = sin(new.heading * DEGREE), -cos(new.heading * DEGREE)
            new.room, new.meets = _first_in_lane(edges, new, -half, half, -chart.length - MARGIN)
            if new.room < MARGIN:
                break
            if angle > chart.free_turn:
                new.risk += prices.turn - prices.turn_an_inch * at.spent
                new.risk_an_inch += prices.turn_an_inch
            new.turns += 1
            new.earlier_at, new.earlier_degrees = at.at, at.degrees
            new.at, new.degrees = at.driven, side * angle
            filled += 1
    return filled


@inner
def _advance(chart: Chart, prices: Prices, at: Any) -> bool:
    """Spend half an inch of the roll, and say whether the model has met something."""
    step = 0.5 / chart.rough_cost if at.under == ROUGH else 0.5
    met = step > at.room - MARGIN
    step = min(step, max(at.room - MARGIN, 0.0))
    gate = chart.gates[at.leg]
    short = (gate.x - at.x) * gate.dx + (gate.y - at.y) * gate.dy
    closing = at.dx * gate.dx + at.dy * gate.dy
    if 0 < short <= step * closing:
        x, y = at.x + at.dx * short / closing - gate.x, at.y + at.dy * short / closing - gate.y
        at.leg += abs(y * gate.dx - x * gate.dy) < gate.half - MARGIN
    at.x += at.dx * step
    at.y += at.dy * step
    at.driven += step
    at.room -= step
    under = chart.ground[int(at.y / chart.fine + 0.5), int(at.x / chart.fine + 0.5)]
    if under == TREACHEROUS and at.under != TREACHEROUS:
        at.risk += prices.easy - prices.easy_an_inch * at.spent
        at.risk_an_inch += prices.easy_an_inch
    at.under = under
    return bool(met)


@kernel
def search(
    chart: Chart,
    prices: Prices,
    edges: Floats,
    walls: int,
    favour: Floats,
    runs: Runs,
    turns: int,
    angles: Any,
    spacing: int,
    curve: Floats,
) -> int:
    """Fill `runs` from the start that the first one holds, and return the number filled.

    So many of the `edges` are `walls`, and the rest rivals. `favour` is what each final heading is
    worth. A turn is tried every `spacing` inches. `curve[n]` becomes the best value of spending
    exactly n inches, and the last n is the roll.
    """
    half, inches, legs = chart.width / 2, len(curve) - 1, len(chart.gates)
    run, at = runs[0], runs[-1]
    run.room, run.meets = _first_in_lane(edges, run, 0.002 - half, half - 0.002, 0.0)
    run.under = chart.ground[int(run.y / chart.fine + 0.5), int(run.x / chart.fine + 0.5)]
    filled, followed = len(runs[:1]), 0  # A bare 1 would have `_branch` compiled twice.
    while followed < filled:
        run = runs[-1] = runs[followed]
        followed += 1
        narrows = NEVER
        if prices.squeeze:
            narrows = run.driven + _narrows_at(edges, run, half, float(inches - run.spent))
        # A second turn is tried more sparingly than a first.
        branches = run.turns < turns and not (
            run.degrees % 15 or run.spent % (2 * spacing) or abs(run.degrees) > chart.free_turn
        )
        run.value, met = NEVER, False
        while True:
            left, stop, price = FINISHED, SPENDS_ALL, 0.0
            if at.leg < legs:
                x, y = at.x + prices.drift_x, at.y + prices.drift_y
                left = distance_left(chart, at.leg, x, y, at.heading, prices.foresight)
                left -= favour[at.heading]
                if at.meets >= walls:
                    left += prices.crowding * max(0.0, 1 - at.room / TAILING)
                elif at.room < half + 0.3:
                    left += CRAMPED
                price = at.risk_an_inch * (inches - at.spent)
                if met:
                    stop, price = RAMS, price + (prices.ram if at.meets >= walls else NEVER)
                elif at.spent < inches:
                    stop, price = at.driven, price + prices.brake
            value = left + at.risk + at.risk_an_inch * at.spent
            if stop != RAMS:
                curve[at.spent] = min(curve[at.spent], value)
            if value + price < run.value:
                run.value, run.left, run.stop = value + price, left, stop
                run.end_x, run.end_y, run.end_leg = at.x, at.y, at.leg
            if met or at.leg == legs:
                break

            due = at.spent % (spacing * (at.turns + 1)) == 0 or at.spent == inches
            if branches and (due or half + 1 <= at.room < half + 2):
                filled = _branch(chart, prices, edges, angles, runs, filled, at)
            if at.spent == inches:
                break
            met = _advance(chart, prices, at)
            if at.leg < legs:
                met = _advance(chart, prices, at)
            if at.driven > narrows:
                at.risk, narrows = at.risk + prices.squeeze, NEVER
            at.spent += 1
    return filled


@kernel
def gather(edges: Floats, walls: Floats, rivals: Floats, x: float, y: float, reach: float) -> int:
    """Fill `edges` with the rivals' from the back, and the near walls' before them.

    A rival is x, y, heading, width and length. It returns the number of edges left unfilled.
    """
    free = len(edges)
    for rival in range(len(rivals)):
        dx, dy = sin(rivals[rival, 2] * DEGREE), -cos(rivals[rival, 2] * DEGREE)
        free -= 4
        for corner in range(4):
            side = rivals[rival, 3] * (0.5 - (corner >> 1))
            back = rivals[rival, 4] * (0 < corner < 3)
            before = free + (corner + 3) % 4
            edges[free + corner, 0] = edges[before, 2] = rivals[rival, 0] - dy * side - dx * back
            edges[free + corner, 1] = edges[before, 3] = rivals[rival, 1] + dx * side - dy * back
    for wall in range(len(walls)):
        ax, ay = walls[wall, 0] - x, walls[wall, 1] - y
        dx, dy = walls[wall, 2] - x - ax, walls[wall, 3] - y - ay
        along = min(max(-(ax * dx + ay * dy) / (dx * dx + dy * dy + 1e-12), 0.0), 1.0)
        ax, ay = ax + along * dx, ay + along * dy
        if ax * ax + ay * ay < reach * reach:
            free -= 1
            for column in range(4):
                edges[free, column] = walls[wall, column]
    return free
