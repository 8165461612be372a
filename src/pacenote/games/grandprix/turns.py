"""A turn has one choice, so a plan answers it before the dice are rolled.

high      controlled      high | unless crash over 5%      high | unless wear over 50%
"""

import re
from fractions import Fraction

from pacenote.core.errors import IllegalMove, quoted
from pacenote.core.language import tr
from pacenote.core.turns import Lines, Turns, tidy
from pacenote.games.grandprix.effects import Speed
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.preview import Outlook
from pacenote.games.grandprix.state import Over, Rolling, State, View

_UNLESS = re.compile(r"unless (crash|wear) over ([0-9]{1,2}) ?%")


def _chance(outlook: Outlook, what: str) -> Fraction:
    return outlook.crashes + (outlook.loses_control if what == "wear" else 0)


def _limits(plan: Lines) -> list[tuple[str, Fraction]]:
    limits = []
    for line in tidy(plan[1:]):
        if not (found := _UNLESS.fullmatch(line)):
            cure = tr("Write such as 'unless crash over 5%' or 'unless wear over 50%'")
            raise IllegalMove(tr("{text} is not a condition", text=quoted(line)), cure)
        limits.append((found[1], Fraction(int(found[2]), 100)))
    return limits


class GrandPrixTurns(Turns[GrandPrix]):
    def begins(self, state: State) -> bool:
        return isinstance(state.phase, Rolling | Over)

    def cautious(self, rules: GrandPrix, view: View) -> Speed:
        """Return Controlled Speed, unless High Speed is the less likely to crash."""
        high, controlled = rules.outlooks(view.race)
        return "high" if high.crashes < controlled.crashes else "controlled"

    def check(self, rules: GrandPrix, plan: Lines) -> None:
        rules.read_move(plan[0])
        _limits(plan)

    def follow(self, rules: GrandPrix, view: View, plan: Lines) -> tuple[Speed, Lines]:
        """Past a limit, the other speed is taken if it is safer in that very way."""
        speed = rules.read_move(plan[0])
        for what, limit in _limits(plan):
            mine, other = sorted(rules.outlooks(view.race), key=lambda each: each.speed != speed)
            if _chance(mine, what) > max(limit, _chance(other, what)):
                return other.speed, ()
        return speed, ()


TURNS = GrandPrixTurns()
