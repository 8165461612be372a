"""The `novice` bot is a keen beginner, who looks no further than this turn."""

from fractions import Fraction
from random import Random

from pacenote.games.grandprix.effects import Speed
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.state import View

_FRIGHT = Fraction(1, 12)


class Novice:
    """It takes High Speed unless that adds a frightening chance of a crash. It ignores wear."""

    def __init__(self, rules: GrandPrix) -> None:
        self._rules = rules

    def choose(self, view: View, chance: Random) -> Speed:
        high, controlled = self._rules.outlooks(view.race)
        if high.finishing and high.wins:
            return "high" if high.wins > controlled.wins else "controlled"
        return "controlled" if high.crashes - controlled.crashes > _FRIGHT else "high"
