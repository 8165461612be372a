"""What a crowd adds to the chart: the inches lost by going through it, or round it."""

from functools import lru_cache

import numpy as np

from pacenote.games.cirque.bots.charting import NO_ROOM, UNREACHED, Land, flooded
from pacenote.games.cirque.bots.model import Chart, Floats
from pacenote.games.cirque.bots.sweeps import crowd
from pacenote.games.cirque.course import Circuit
from pacenote.games.cirque.table.gates import Gate

CELL = 1.0
SIGHT = 24
"""A crowd is heeded for so many inches each way."""
ELBOW_ROOM = 0.5
JAM = 1.0
"""This is what a rival adds to each inch that is driven too close to it."""


class Traffic:
    """This is a coarse chart for one width of conveyance, quick to work out again in part."""

    def __init__(
        self, circuit: Circuit, laps: int, width: float, rough_cost: int, check: float
    ) -> None:
        land, self._width = Land(circuit, False, width, CELL), width
        self._going, self._toll = land.costs(rough_cost, check)
        self._gates = [land.through(Gate.of(line)) for line in circuit.lap] * laps
        depth = flooded(np.where(land.roomy, 0.0, UNREACHED), self._going, self._toll, CELL, 1)
        # No nose is ever far inside a wall, so those points need not be flooded again and again.
        self._going[depth > NO_ROOM * (width / 2 + 2 * CELL)] = np.inf
        self._clear = [depth]
        for gate in reversed(self._gates):
            seeds = np.where(gate, self._clear[0], UNREACHED)
            self._clear.insert(0, flooded(seeds, self._going, self._toll, CELL, 1))

    def added_to(self, chart: Chart, leg: int, x: float, y: float, rivals: Floats) -> Chart:
        """Return the chart with the delays near a place, on this leg and the next."""
        top, left = max(round(y) - SIGHT, 0), max(round(x) - SIGHT, 0)
        near = np.s_[top : round(y) + SIGHT + 1, left : round(x) + SIGHT + 1]
        going = self._going[near].copy()
        crowd(going, rivals - (left, top, 0, 0, 0), self._width / 2 + ELBOW_ROOM, JAM)
        far, fine = chart.far.copy(), round(CELL / chart.fine)
        legs = range(leg, min(leg + 2, len(self._gates)))
        onward = self._clear[legs.stop][near]
        for each in reversed(legs):
            # Beyond the rim of what is in sight, the way is taken to be clear.
            seeds = self._clear[each][near].copy()
            seeds[1:-1, 1:-1] = UNREACHED
            seeds = np.where(self._gates[each][near], onward, seeds)
            onward = flooded(seeds, going, self._toll[near], CELL, 1)
            delay = np.where(onward < UNREACHED, onward - self._clear[each][near], 0).clip(0)
            delay = delay.repeat(fine, 0).repeat(fine, 1)
            part = far[each, top * fine :, left * fine :][: delay.shape[0], : delay.shape[1]]
            part += delay[: part.shape[0], : part.shape[1]]
        return chart._replace(far=far)


traffic_of = lru_cache(maxsize=12)(Traffic)
