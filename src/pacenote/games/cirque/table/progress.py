"""How far a nose has still to go (rule 1.4), and where a pilot should steer."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import dist

from pacenote.games.cirque.table.edges import Spot
from pacenote.games.cirque.table.gates import Gate
from pacenote.games.cirque.table.ground import Ground
from pacenote.games.cirque.table.ways import Way, straight_to, ways_of

_ELBOW_ROOM = 0.9
_INSIDE_FLAGS = 1.5
_WORTH_A_SQUEEZE = 10
"""A tight way is steered for only if it saves this many inches."""
_THROUGH = 0.5
_RUN_UP = 2.0
_REACHED = 0.4


@lru_cache(maxsize=8192)
def shortest(ground: Ground, width: float | None, gate: Gate, spot: Spot) -> Way:
    """Return the way for a model of this width, or None for a flyer. If walled in, go straight."""
    way = None if width is None else ways_of(ground, width / 2, 0).to(gate, *spot)
    return way or straight_to(gate, *spot, 0)


@lru_cache(maxsize=2048)
def _steered(ground: Ground, width: float | None, gate: Gate, spot: Spot) -> tuple[Spot, ...]:
    if width is None:
        way = straight_to(gate, *spot, _INSIDE_FLAGS)
    else:
        roomy = ways_of(ground, width / 2 + _ELBOW_ROOM, _INSIDE_FLAGS).to(gate, *spot)
        if roomy and len(roomy.spots) == 1:
            way = roomy
        else:
            way = shortest(ground, width, gate, spot)
            if roomy and roomy.length < way.length + _WORTH_A_SQUEEZE:
                way = roomy
    *corners, (x, y) = way.spots
    last = corners[-1] if corners else spot
    if gate.beyond(*last) >= 0:
        # A missed gate is gone back through, and taken again.
        corners.append((x - gate.dx * _RUN_UP, y - gate.dy * _RUN_UP))
    corners = [corner for corner in corners if dist(corner, spot) > _REACHED]
    return (*corners, (x + gate.dx * _THROUGH, y + gate.dy * _THROUGH))


def route(ground: Ground, width: float | None, gates: Sequence[Gate], spot: Spot) -> Iterator[Spot]:
    """Return the places to steer for, with room to spare, through each of these gates."""
    for gate in gates:
        spots = _steered(ground, width, gate, spot)
        yield from spots
        spot = spots[-1]
