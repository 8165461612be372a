"""What each mishap costs a pilot, in turns."""

from functools import cache

from pacenote.games.cirque import odds
from pacenote.games.cirque.effects import Effect

ENERGY = 0.13
"""One EP is worth so many turns."""
OUT = 12.0
"""Leaving the race costs so many that no hope is left."""

_FIXED: dict[Effect, float] = {
    "nothing": 0.0,
    "dodge": 0.6,
    "displaced": 0.3,
    "crash": 1.0,
    "lose energy": 3.5 * ENERGY,
    "lose activation": 1.0,
    "lose a die": 0.9,
    "no turning": 0.3,
    "bad things": 1.0,
    "wrecked": OUT,
}


@cache
def check_odds(hard: bool, check_die: str) -> tuple[float, float]:
    """Return the chance of failing a check, and that of paying to stay up."""
    return float(odds.check(hard, check_die)), float(odds.check(hard, check_die, "stayed up"))


def setback(
    effect: Effect, tips: bool = True, hit_points: int = 4, check_die: str = "lowest"
) -> float:
    """Return the turns that an effect costs a pilot with so many hit points left."""
    if effect in ("easy check", "hard check"):
        fails, pays = check_odds(effect == "hard check", check_die)
        return fails * _FIXED["crash" if tips else "displaced"] + pays * ENERGY
    if effect in ("light wound", "serious wound"):
        serious = effect == "serious wound"
        left = hit_points - 1 - serious
        return OUT if left <= 0 else 0.4 / left + 2.0 * serious
    return _FIXED[effect]
