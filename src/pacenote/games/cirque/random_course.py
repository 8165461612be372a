"""A course made up from a seed: a lap round an island, with one choke point.

It is drawn anticlockwise from a start at the foot of the table, and then mirrored by lot.
"""

import tomllib
from cmath import phase, rect
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise
from math import degrees, tau
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from pacenote.core.errors import BadInput
from pacenote.core.language import (
    tr_later,
)
from pacenote.core.schema import convert
from pacenote.games.cirque.course import Area, Circuit, Ground, Line, Look, Point
from pacenote.games.cirque.course_check import checked

WIDTH, DEPTH = 96, 60
SHORTEST_LAP, LONGEST_LAP = 150, 180


class _Setting(NamedTuple):
    cast: str
    """This is the shipped course that lends its referees, spoilers and Fortune."""
    places: tuple[str, ...]
    obstacles: tuple[Look, ...]
    rough: tuple[Look, ...]
    treacherous: tuple[Look, ...]


_SETTINGS = (
    _Setting(
        "emerald-hell",
        ("Mosquito", "Tapir", "Liana", "Monsoon", "Quinine", "Toucan"),
        ("trees", "trees", "rocks"),
        ("scrub", "mud"),
        ("water", "mud"),
    ),
    _Setting(
        "dry-gulch",
        ("Buzzard", "Tin Cup", "Sarsaparilla", "Lame Mule", "Cactus", "Fool's Gold"),
        ("rocks", "rocks", "trees"),
        ("scrub", "sand"),
        ("rocks", "mud"),
    ),
    _Setting(
        "pharaohs-mile",
        ("Mirage", "Scorpion", "Date Palm", "Sirocco", "Ibis", "Obelisk"),
        ("rocks", "rocks", "trees"),
        ("sand",),
        ("ruins", "mud"),
    ),
)
_EVENTS = ("Stakes", "Handicap", "Scramble", "Plate", "Trials", "Cup")
# The left, top, right and bottom of the box in which each turning point of the lap may fall.
_TURNS = ((74, 44, 84, 51), (80, 12, 88, 26), (12, 9, 22, 20), (9, 36, 16, 46))


def random_course(seed: int) -> Circuit:
    chance = Random(f"cirque {seed}")
    setting = chance.choice(_SETTINGS)
    while True:
        try:
            circuit = checked(_drawn(chance, setting))
        except BadInput:
            continue
        if SHORTEST_LAP <= lap_length(circuit) <= LONGEST_LAP:
            return circuit


def lap_length(circuit: Circuit) -> float:
    """Return a lap's inches for a Medium model that heads for the nearest part of each line."""
    from pacenote.games.cirque.table.gates import Gate
    from pacenote.games.cirque.table.ground import ground_of
    from pacenote.games.cirque.table.progress import shortest

    ground, spot, total = ground_of(circuit), (circuit.start.at[0], circuit.start.at[1]), 0.0
    for line in circuit.lap:
        length, (*_, spot) = shortest(ground, 2, Gate.of(line), spot)
        total += length
    return total


@cache
def _shipped(name: str) -> Circuit:
    keys = tomllib.loads((files(__package__) / "courses" / f"{name}.toml").read_text("utf-8"))
    return convert({k: v for k, v in keys.items() if k not in ("format", "game")}, Circuit)


def _drawn(chance: Random, setting: _Setting) -> Circuit:
    start = complex(chance.randint(44, 52), 47)
    first, second, third, last = (
        complex(chance.randint(left, right), chance.randint(top, bottom))
        for left, top, right, bottom in _TURNS
    )
    choke = complex(chance.randint(42, 60), chance.randint(9, 15))
    lap = [start, first, second, choke, choke - 9, third, last, start]
    mirror = _Mirror(chance.random() < 0.5, chance.random() < 0.5)
    gates = [
        mirror.line(lap[n], _bisector(*lap[n - 1 : n + 2]), chance.choice((12, 14, 16)))
        for n in (1, 2, 4, 5, 6)
    ]
    pieces = [*_patches(chance, setting, lap), *_obstacles(chance, setting, choke)]
    cast = _shipped(setting.cast)
    posts = (60 + 58j, 94 + 32j, 72 + 2j, 2 + 28j, 28 + 2j)
    lairs = chance.sample((91 + 54j, 91 + 6j, 5 + 6j, 66 + 36j, 30 + 22j, 68 + 21j), 4)
    return replace(
        cast,
        name=f"The {chance.choice(setting.places)} {chance.choice(_EVENTS)}",
        description=tr_later("A course made up from a seed."),
        width=WIDTH,
        depth=DEPTH,
        start=mirror.line(start, 1, 24),
        gates=tuple(gates),
        finish=None,
        terrain=tuple(
            Area(kind=kind, look=look, tall=tall, outline=tuple(map(mirror.point, outline)))
            for kind, look, tall, outline in pieces
        ),
        referees_face=chance.choice((0, 90, 180, 270)),
        referees=tuple(
            replace(referee, at=mirror.point(post))
            for referee, post in zip(cast.referees, posts, strict=False)
        ),
        spoilers=tuple(
            replace(spoiler, at=mirror.point(lair))
            for spoiler, lair in zip(cast.spoilers, lairs, strict=False)
        ),
    )


class _Mirror(NamedTuple):
    across: bool
    down: bool

    def point(self, spot: complex) -> Point:
        x, y = min(max(spot.real, 0), WIDTH), min(max(spot.imag, 0), DEPTH)
        x, y = WIDTH - x if self.across else x, DEPTH - y if self.down else y
        return round(float(x), 1), round(float(y), 1)

    def line(self, spot: complex, way: complex, width: float) -> Line:
        way = complex(-way.real if self.across else way.real, -way.imag if self.down else way.imag)
        heading = round((degrees(phase(way)) + 90) / 5) * 5 % 360
        return Line(at=self.point(spot), heading=heading, width=float(width))


_Piece = tuple[Ground, Look, bool, Sequence[complex]]


def _bisector(before: complex, spot: complex, after: complex) -> complex:
    return (spot - before) / abs(spot - before) + (after - spot) / abs(after - spot)


def _blob(chance: Random, middle: complex, across: float, down: float) -> list[complex]:
    spokes = (rect(chance.uniform(0.82, 1), tau * n / 12) for n in range(12))
    return [middle + complex(spoke.real * across, spoke.imag * down) for spoke in spokes]


def _box(middle: complex, across: float, down: float) -> list[complex]:
    return [middle + complex(x * across, y * down) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


def _patches(chance: Random, setting: _Setting, lap: list[complex]) -> Iterator[_Piece]:
    """Yield patches on or beside the way, to give a choice between going through and round."""
    legs = list(pairwise(lap))
    for start, end in (legs[1], legs[2], legs[4], legs[5], legs[0]):
        aside = (end - start) / abs(end - start) * 1j * chance.uniform(-5, 5)
        middle = start + (end - start) * chance.uniform(0.45, 0.65) + aside
        outline = _blob(chance, middle, chance.uniform(3.5, 6.5), chance.uniform(3.5, 6))
        if chance.random() < 0.35:
            yield "treacherous", chance.choice(setting.treacherous), False, outline
        else:
            yield "rough", chance.choice(setting.rough), False, outline


def _obstacles(chance: Random, setting: _Setting, choke: complex) -> Iterator[_Piece]:
    gap = chance.uniform(3.5, 4.5)
    if chance.random() < 0.5:
        bank = [complex(choke.real + chance.uniform(-1, 1), y) for y in range(0, 31, 5)]
        river = [*(b - 2.5 for b in bank), *(b + 2.5 for b in bank[::-1])]
        yield "impassable", "water", False, river
        yield "clear", "bridge", False, _box(choke, 5, gap)
    else:
        above, below = choke.imag - gap, choke.imag + gap
        for end, tip in ((0, above), (30, below)):
            sides = ((-7, end), (-4.5, (end + tip) / 2), (-2, tip))
            flank = [complex(choke.real + x + chance.uniform(-0.5, 0.5), y) for x, y in sides]
            other = [complex(2 * choke.real - spot.real, spot.imag) for spot in flank[::-1]]
            yield "impassable", "rocks", True, flank + other
    island = _blob(chance, complex(choke.real, 28), chance.uniform(12, 17), chance.uniform(5, 7))
    yield "impassable", chance.choice(setting.obstacles), True, island
    for x in (chance.uniform(26, 32), chance.uniform(70, 75)):
        if chance.random() < 0.7:
            outline = _blob(chance, complex(x, chance.uniform(27, 31)), 3, chance.uniform(2.5, 4))
            yield "impassable", chance.choice(setting.obstacles), True, outline
