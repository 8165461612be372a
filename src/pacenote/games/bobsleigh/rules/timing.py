"""Chapter 6 gives the time of a run."""

from pacenote.games.bobsleigh.options import Options
from pacenote.games.bobsleigh.rules.push import STANDARD

CRASH_PENALTY = 1000  # 6.2


def pace(options: Options, push: int, previous: int) -> int:
    """Return a corner's time before its adjustment (6.1)."""
    return {"push": push, "momentum": previous, "flat": STANDARD}[options.pace]
