"""Chapter 6: the time of a run."""

from pacenote.games.bobsleigh.options import Options
from pacenote.games.bobsleigh.rules.push import STANDARD

CRASH_PENALTY = 1000
"""6.2"""


def pace(options: Options, push: int, previous: int) -> int:
    """6.1: a corner's time before its adjustment."""
    return {"push": push, "momentum": previous, "flat": STANDARD}[options.pace]
