"""Le Grand Cirque as the game protocol has it: the engine, with its table and its notation."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from pacenote.core.errors import IllegalMove
from pacenote.core.language import (
    tr,
)
from pacenote.core.protocol import Decide, Preview, Rules
from pacenote.games.cirque.facts import Fact
from pacenote.games.cirque.moves import Move
from pacenote.games.cirque.notation import facts, moves, rulings
from pacenote.games.cirque.rules.engine import Engine
from pacenote.games.cirque.rulings import Ruled
from pacenote.games.cirque.state import State, View

if TYPE_CHECKING:
    from pacenote.games.cirque.table import Surveyor


class Cirque(Engine, Rules[State, View, Move]):
    """Whatever needs Shapely is imported late, since it is slow to import."""

    @cached_property
    def table(self) -> "Surveyor":
        from pacenote.games.cirque.table import Surveyor

        return Surveyor(self.setup.circuit, self.setup.pack, self.setup.options.laps)

    def measure(self, state: State) -> Fact:
        return self.table.measure(state)

    def measures_alike(self, state: State, fact: Fact) -> bool:
        from pacenote.games.cirque.table.remeasuring import agrees

        return agrees(self.table, state, fact)

    def choices(self, view: View) -> Sequence[Move]:
        from pacenote.games.cirque.choices import choices

        pending = self.pending(view.race)
        if view.seat is None or not isinstance(pending, Decide) or view.seat not in pending.seats:
            return ()
        return choices(self.setup, self.table, view.race, view.seat)

    def preview(self, view: View, plan: Sequence[Move]) -> Preview:
        from pacenote.games.cirque.outlook import outlook

        if len(plan) != 1:
            raise IllegalMove(tr("dice come between one move and the next"), tr("Give one move"))
        self.check(view.race, view.seat, plan[0])
        assert view.seat is not None
        return outlook(self.setup, self.table, view.race, view.seat, plan[0])

    def write_move(self, move: Move) -> str:
        return moves.write_move(self.setup.pack, move)

    def read_move(self, text: str) -> Move:
        return moves.read_move(self.setup.pack, text)

    def write_ruling(self, ruling: Ruled) -> str:
        return rulings.write_ruling(ruling)

    def read_ruling(self, text: str) -> Ruled:
        return rulings.read_ruling(self.setup.pack, text)

    def write_fact(self, fact: Fact) -> str:
        return facts.write_fact(fact)

    def read_fact(self, what: str, text: str) -> Fact:
        return facts.read_fact(what, text)
