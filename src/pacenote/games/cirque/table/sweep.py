"""What a footprint touches as it stands, drives straight or swings about its nose.

Edges are seen from the nose: `u` inches ahead of it, and `v` to its right.
"""

from collections.abc import Iterable
from math import acos, asin, atan2, degrees, hypot, inf, pi, sqrt, tau

from pacenote.games.cirque.table.edges import AHEAD, Edge, Run, nearest_on

APART = 0.003
"""No model is put nearer than this to anything."""
GRAZE = 0.002
"""A moving model stops this near. It is under APART by more than a corner's diagonal, so a model
that has been put somewhere can always leave."""
SQUEEZE = 1.0

Seen = tuple[float, float, float, float, int]
"""It holds an edge's ends as (u, v, u, v), and its owner."""


def seen_from(runs: Iterable[Run], x: float, y: float, heading: int, aside: float) -> list[Seen]:
    """Return the edges that come within `aside` of the line that the model stands on."""
    dx, dy = AHEAD[heading]
    ahead, level = x * dx + y * dy, y * dx - x * dy
    seen = []
    for run in runs:
        for x1, y1, x2, y2 in run[4]:
            v1, v2 = y1 * dx - x1 * dy - level, y2 * dx - x2 * dy - level
            if (v1 <= aside or v2 <= aside) and (v1 >= -aside or v2 >= -aside):
                seen.append((x1 * dx + y1 * dy - ahead, v1, x2 * dx + y2 * dy - ahead, v2, run[5]))
    return seen


def in_lane(seen: Iterable[Seen], half: float) -> list[tuple[float, float, int]]:
    """Return the stretch of each edge that lies in a lane, which reaches `half` to either side."""
    found = []
    for u1, v1, u2, v2, owner in seen:
        if v1 > v2:
            u1, v1, u2, v2 = u2, v2, u1, v1
        if v1 <= half and v2 >= -half:
            a = u1 + (u2 - u1) * (-half - v1) / (v2 - v1) if v1 < -half else u1
            b = u1 + (u2 - u1) * (half - v1) / (v2 - v1) if v2 > half else u2
            found.append((a, b, owner) if a < b else (b, a, owner))
    return found


def touched(seen: Iterable[Seen], half: float, length: float, by: float = APART) -> int | None:
    """Return the owner of an edge that is within `by` of the footprint."""
    for first, last, owner in in_lane(seen, half + by):
        if first <= by and last >= -length - by:
            return owner
    return None


def first_ahead(seen: Iterable[Seen], half: float) -> tuple[float, int | None]:
    """Return how far the model can drive, and the owner of what it then meets."""
    room, met = inf, None
    for first, last, owner in in_lane(seen, half + GRAZE):
        if last > 0 and first < room:
            room, met = first, owner
    return room - GRAZE, met


def swing_room(seen: Iterable[Seen], half: float, length: float, right: bool) -> float:
    """Return the degrees that the model can turn before it touches something.

    Either a corner of it meets an edge, or a side of it meets an edge's end. Angles are taken
    from dead astern, the way that the rear is going.
    """
    half, length = half + GRAZE, length + GRAZE
    reach = hypot(half, length)
    corners = (half, pi / 2), (reach, atan2(half, length))
    room = inf
    for u1, v1, u2, v2, _ in seen:
        if (u1 > reach and u2 > reach) or (u1 < -reach and u2 < -reach):
            continue
        u1, u2 = -u1, -u2
        if right:
            v1, v2 = -v1, -v2
        du, dv = u2 - u1, v2 - v1
        square = du * du + dv * dv
        foot = -(u1 * du + v1 * dv) / square
        off = u1 * u1 + v1 * v1 - foot * foot * square
        for radius, corner in corners:
            if off < radius * radius:
                spread = sqrt((radius * radius - off) / square)
                for part in (foot - spread, foot + spread):
                    if 0 <= part <= 1:
                        angle = atan2(v1 + dv * part, u1 + du * part)
                        room = min(room, (angle - corner) % tau, (angle + corner) % tau)
        for u, v in ((u1, v1), (u2, v2)):
            if 0 < (radius := hypot(u, v)) < reach:
                angle = atan2(v, u)
                room = min(room, (angle - asin(min(1, half / radius))) % tau)
                if radius > length:
                    room = min(room, (angle + acos(length / radius)) % tau)
    return degrees(room)


def first_squeeze(seen: Iterable[Seen], half: float, distance: float) -> float | None:
    """Return how far on the nose is in a gap that is less than an inch wider than the model."""
    sides: tuple[list[Edge], list[Edge]] = [], []
    for u1, v1, u2, v2, _ in seen:
        if u1 > u2:
            u1, v1, u2, v2 = u2, v2, u1, v1
        if u1 <= distance and u2 >= 0:
            a = v1 + (v2 - v1) * -u1 / (u2 - u1) if u1 < 0 else v1
            b = v1 + (v2 - v1) * (distance - u1) / (u2 - u1) if u2 > distance else v2
            if min(abs(a), abs(b)) < half + SQUEEZE:
                sides[a > 0].append((max(u1, 0), a, min(u2, distance), b))
    wide = 2 * half + SQUEEZE - 1e-6
    found = []
    for these, those in (sides, sides[::-1]):
        for edge in those:
            for u1, v1, u2, v2 in these:
                for u, v in ((u1, v1), (u2, v2)):
                    far_u, far_v = nearest_on(edge, u, v)
                    if hypot(far_u - u, far_v - v) < wide and v * far_v < 0:
                        found.append(u + (far_u - u) * v / (v - far_v))
    return min(found, default=None)
