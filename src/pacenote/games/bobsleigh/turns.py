"""A turn is a run's orders, and a missed one is an NMR."""

from pacenote.core.errors import IllegalMove
from pacenote.core.language import tr, tr_later
from pacenote.core.turns import Lines, Turns
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.orders import Sheet
from pacenote.games.bobsleigh.state import Ordering, State, View


class BobsleighTurns(Turns[Bobsleigh]):
    absence = tr_later("it is an NMR")

    def begins(self, state: State) -> bool:
        """Each corner is a turn, and so is a whole round of orders, whoever seals first."""
        if isinstance(state.phase, Ordering):
            return state.run > 0 and not any(state.sealed)
        return True

    def cautious(self, rules: Bobsleigh, view: View) -> Sheet:
        return Sheet()

    def check(self, rules: Bobsleigh, plan: Lines) -> None:
        if len(plan) > 1:
            raise IllegalMove(tr("a plan is one run's orders"), tr("Give them on one line"))
        rules.read_move(plan[0])

    def follow(self, rules: Bobsleigh, view: View, plan: Lines) -> tuple[Sheet, Lines]:
        return rules.read_move(plan[0]), ()


TURNS = BobsleighTurns()
