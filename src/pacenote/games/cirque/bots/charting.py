"""Charts a course for one size of conveyance: how much is left to drive from any pose."""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from math import ceil, hypot, sqrt

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from pacenote.games.cirque.bots.model import GATE, ROUGH, TREACHEROUS, Chart, Flags, Floats, Ints
from pacenote.games.cirque.bots.sweeps import HEADINGS, STAGES, STRIDE, flood, sweep
from pacenote.games.cirque.course import Circuit
from pacenote.games.cirque.moves import SHARPEST_TURN
from pacenote.games.cirque.table.gates import Gate
from pacenote.games.cirque.table.ground import ground_of

FINE_POINTS = 400_000
COARSE_POINTS = 24_000
"""These are over all legs. A long course on a large table is charted more coarsely."""
COARSEST = 4.0
"""With points further apart than this, a narrow gate would fall between them."""
SWEEPS = 5
BORDER = 2
NO_ROOM = 1000.0
"""An inch where the model does not fit costs so much that any other way is better."""
BRAKE, MANHANDLE, UNKNOWN = 2.0, 10.0, 20.0
"""These are inches wasted by braking, by a turn of manhandling, and from a pose not yet charted."""
UNREACHED = 1e15

_ANGLES = np.radians(np.arange(HEADINGS) * 360 / HEADINGS)
_AHEAD = np.sin(_ANGLES) - 1j * np.cos(_ANGLES)


@lru_cache(maxsize=24)
def chart_course(
    circuit: Circuit,
    laps: int,
    flies: bool,
    footprint: tuple[float, float],
    turns: int,
    free_turn: int,
    rough_cost: int,
    check: float,
) -> Chart:
    """`check` is the price in inches of entering treacherous ground, or of a sharp turn."""
    gates = tuple(map(Gate.of, circuit.lap)) * laps
    area = circuit.width * circuit.depth * len(gates)
    land = Land(circuit, flies, footprint[0], 0.5 if area * 4 <= FINE_POINTS else 1.0)
    going, toll = land.costs(rough_cost, check)
    far = _distances(land, gates, going, toll)
    swings = np.arange(0, SHARPEST_TURN + 1, 360 // HEADINGS)
    turning = np.where(swings > free_turn, check, 0.0)
    coarse = min(max(2.0, sqrt(area / COARSE_POINTS)), COARSEST)
    strides = _Strides(land, coarse, footprint, land.pace(rough_cost), toll)
    extra = strides.extras(far, gates, turns, turning)
    return Chart(
        land.ground, far[:-1], land.cell, extra, coarse, np.array(list(gates), GATE), land.walls,
        float(rough_cost), float(footprint[0]), float(footprint[1]), free_turn,
    )  # fmt: skip


class Land:
    """This is the table as a grid of points. Places are complex numbers."""

    def __init__(self, circuit: Circuit, flies: bool, width: float, cell: float) -> None:
        self.cell, self.size = cell, (circuit.width, circuit.depth)
        self.points = _lattice(self.size, cell, spare=0)
        ground = ground_of(circuit)
        free = ground.table if flies else ground.table - ground.impassable
        rings = map(shapely.get_coordinates, shapely.get_rings(shapely.get_parts(free)))
        self.walls = np.vstack([np.hstack([ring[:-1], ring[1:]]) for ring in rings])
        self.ground = np.zeros(self.points.shape, np.int8)
        if not flies:
            self.ground[self._within(ground.painted(lambda area: area.kind == "rough"))] = ROUGH
            treacherous = ground.painted(lambda area: area.kind == "treacherous")
            self.ground[self._within(treacherous.buffer(0.75 * cell, 2))] = TREACHEROUS
        self.free = self._within(free)
        self.roomy = self._within(free.buffer(-max(width / 2 - 0.1, 0.7 * cell), 3))
        self.snug = ~self._within(free.buffer(-width / 2 - 0.5, 3))

    def _within(self, shape: BaseGeometry) -> Flags:
        shape = copy(shape)  # A prepared shape may not be shared between threads.
        shapely.prepare(shape)
        return np.asarray(shapely.contains_xy(shape, self.points.real, self.points.imag))

    def pace(self, rough_cost: int) -> Floats:
        """Return the inches of a roll that an inch uses at each point."""
        return np.where(self.ground == ROUGH, float(rough_cost), 1.0)

    def costs(self, rough_cost: int, check: float) -> tuple[Floats, Floats]:
        """Return the price of an inch at each point, and that of entering it."""
        going = np.where(self.roomy, self.pace(rough_cost) + 0.3 * self.snug, NO_ROOM)
        return going, np.where(self.ground == TREACHEROUS, check, 0.0)

    def through(self, gate: Gate) -> Flags:
        """Return the points at which a gate is passed."""
        seen = _seen_from(gate, self.points)
        level = abs(seen.real - self.cell / 2) <= self.cell
        return np.asarray(level & (abs(seen.imag) < gate.half - 0.5))

    def index(self, places: Floats) -> tuple[Ints, Ints]:
        rows, columns = self.points.shape
        return (
            np.clip(np.rint(places.imag / self.cell), 0, rows - 1).astype(np.intp),
            np.clip(np.rint(places.real / self.cell), 0, columns - 1).astype(np.intp),
        )


def _lattice(size: tuple[int, int], cell: float, spare: int) -> Floats:
    across, down = (np.arange(ceil(side / cell) + 1 + spare) * cell for side in size)
    points: Floats = across + 1j * down[:, None]
    return points


def _seen_from(gate: Gate, places: Floats) -> Floats:
    """Real parts are inches beyond the gate's line, and imaginary ones along it."""
    seen: Floats = (places - complex(gate.x, gate.y)) * complex(gate.dx, -gate.dy)
    return seen


def flooded(
    seeds: Floats, going: Floats, toll: Floats, cell: float, stride: int = BORDER
) -> Floats:
    """Return each point's cheapest way to a seed, with that seed's own figure added.

    A step goes up to `stride` points each way. A longer one is slower, and straighter.
    """
    far, going, toll = (
        _bordered(each, rim) for each, rim in ((seeds, UNREACHED), (going, np.inf), (toll, 0))
    )
    steps = _steps(far.shape[1], cell, stride)
    queue, queued = np.empty(far.size, np.intp), np.empty(far.size, np.bool_)
    flood(far.ravel(), going.ravel(), toll.ravel(), *steps, queue, queued)
    return far[BORDER:-BORDER, BORDER:-BORDER]


def _bordered(inner: Floats, rim: float) -> Floats:
    """`np.pad` would take longer than a small flood."""
    whole = np.full(np.add(inner.shape, 2 * BORDER), rim, np.float64)
    whole[BORDER:-BORDER, BORDER:-BORDER] = inner
    return whole


@lru_cache(maxsize=256)
def _steps(columns: int, cell: float, stride: int) -> tuple[Ints, Floats]:
    span = range(-stride, stride + 1)
    ways = [(x, y) for x in span for y in span if x % 2 or y % 2]
    steps = np.array([(y * columns + x, _half(y) * columns + _half(x)) for x, y in ways])
    return steps, np.array([hypot(x, y) * cell for x, y in ways])


def _distances(land: Land, gates: Sequence[Gate], going: Floats, toll: Floats) -> Floats:
    """Return the shortest way to the finish for each leg, and for a last one of nothing."""
    # A point with no room is as far as the nearest that has some, and a little more.
    depth = flooded(np.where(land.roomy, 0.0, UNREACHED), going, toll, land.cell)
    depth *= 1 - 2 / NO_ROOM
    far = np.zeros((len(gates) + 1, *land.points.shape), np.float32)
    onward = depth
    for leg in reversed(range(len(gates))):
        seeds = np.where(land.through(gates[leg]), onward, UNREACHED)
        onward = flooded(seeds, going, toll, land.cell)
        far[leg] = onward - depth
    return far


def _half(step: int) -> int:
    return step // 2 if abs(step) == 2 else step


class _Strides:
    """This is one stride on every heading from every point of a coarser grid."""

    def __init__(
        self, land: Land, cell: float, footprint: tuple[float, float], going: Floats, toll: Floats
    ) -> None:
        self.land = land
        lattice = _lattice(land.size, cell, spare=1)
        self.shape, self.lattice = lattice.shape, lattice.ravel()
        width, length = footprint

        # A point in or by a wall stands for the nearest place that has room.
        span = np.arange(-ceil(cell + width / 2), ceil(cell + width / 2) + 0.1, land.cell)
        shifts = (span + 1j * span[:, None]).ravel()
        tried = land.index(self.lattice[:, None] + shifts[np.argsort(abs(shifts), kind="stable")])
        roomy = land.roomy[tried]
        self.live = np.flatnonzero(roomy.any(axis=1))
        self.starts = land.points[tried][np.arange(len(roomy)), roomy.argmax(axis=1)]

        stride = max(STRIDE, cell)
        path = land.index(self.starts[:, None, None] + _AHEAD[:, None] * np.linspace(0, stride, 7))
        self.ends = self.starts[:, None] + _AHEAD * stride
        self.cost = going[path][..., 1:].mean(axis=2) * stride
        self.cost += np.diff(toll[path]).clip(0).sum(axis=2)
        self.cost[~land.roomy[path].all(axis=2)] = np.inf
        outline = np.array([-length, -length / 2]) + np.array([[0.5j], [-0.5j]]) * width
        body = land.index(self.starts[:, None, None] + _AHEAD[:, None] * outline.ravel())
        self.fits = np.asarray(land.free[body].all(axis=2))
        self.corners, self.weights = _among(self.ends, cell, self.shape)

    def extras(self, far: Floats, gates: Sequence[Gate], turns: int, turning: Floats) -> Floats:
        land, points = self.land, len(self.starts)
        extras = np.empty((len(gates), *self.shape, HEADINGS), np.float32)
        # The leg in hand, and below it the next.
        extra = np.zeros((2 * points, HEADINGS, turns + 1, STAGES), np.float32)
        around, shares = _among(self.ends, land.cell, land.points.shape)
        for leg in reversed(range(len(gates))):
            extra[points:], extra[:points] = extra[:points], UNKNOWN
            start = _seen_from(gates[leg], self.starts[:, None])
            end = _seen_from(gates[leg], self.ends)
            share = -start.real / np.maximum(end.real - start.real, 1e-9)
            between = abs(start.imag + share * (end.imag - start.imag)) < gates[leg].half - 0.75
            passes = (start.real <= 0) & (end.real > 0) & between
            here = far[leg][land.index(self.starts)]
            there = far[leg : leg + 2].ravel()[around + passes[..., None] * far[0].size]
            regret = self.cost + (there * shares).sum(axis=2) - here[:, None]
            beyond = _seen_from(gates[leg], self.starts).real > 0
            alike = passes[..., None] | (beyond[self.corners] == (end.real > 0)[..., None])
            weights = self.weights * alike + 1e-6
            weights /= weights.sum(axis=2, keepdims=True)
            corners = self.corners + passes[..., None] * points
            order = self.live[np.argsort(here[self.live], kind="stable")]
            for _ in range(SWEEPS):
                sweep(extra, order, corners, weights, regret, self.fits, turning, BRAKE, MANHANDLE)
            extras[leg] = extra[:points, :, 0, 0].reshape(extras.shape[1:])
        return extras


def _among(places: Floats, cell: float, shape: tuple[int, ...]) -> tuple[Ints, Floats]:
    """Return the four points of a grid that surround each place, and the share of each."""
    down, v = np.divmod(np.clip(places.imag / cell, 0, shape[0] - 1.001), 1)
    across, u = np.divmod(np.clip(places.real / cell, 0, shape[1] - 1.001), 1)
    first = (down * shape[1] + across).astype(np.intp)
    corners = first[..., None] + np.array([0, 1, shape[1], shape[1] + 1])
    return corners, np.stack([(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v], axis=-1)
