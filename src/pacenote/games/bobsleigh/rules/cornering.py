"""Chapter 5 says how a corner is taken."""

from functools import cache

from pacenote.games.bobsleigh.course import Kind
from pacenote.games.bobsleigh.state import Line

_SAFE = ((0, 0), (0, 0), (1, 0), (2, 0), (3, 1), (5, 2))
_TIGHT = ((-1, 0), (1, 0), (2, 0), (3, 1), (5, 2))


@cache
def distance(covered: tuple[int, ...], line: Line) -> int:
    """Return the distance of rule 5.1, before any carry."""
    return sum(min(abs(best - number) for number in covered) for best in line)


def adjustment(kind: Kind, tight: bool, distance: int) -> tuple[int, int] | None:
    """Return the hundredths and the carry, or None for a crash (5.2 and 5.3)."""
    table = _TIGHT if tight else _SAFE
    if distance >= len(table):
        return None
    hundredths, carry = table[distance]
    if kind == "slingshot" and hundredths:
        hundredths += 1 if hundredths > 0 else -1
    return hundredths, carry


def learned(covered: tuple[int, ...], fixed: tuple[int, ...], line: Line) -> tuple[int, ...]:  # 5.5
    return tuple(number for number in covered if number in line and number not in fixed)
