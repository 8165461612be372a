"""Bobsleigh as the game protocol has it: the engine, with its preview and notation."""

from collections.abc import Sequence

from pacenote.core.errors import IllegalMove
from pacenote.core.protocol import Preview, Rules
from pacenote.games.bobsleigh import notation
from pacenote.games.bobsleigh.odds import RunOdds, run_odds
from pacenote.games.bobsleigh.orders import NUMBERS, GameMasters, Orders, Push, Sheet, Take
from pacenote.games.bobsleigh.rules import competition
from pacenote.games.bobsleigh.rules.descent import standing_orders
from pacenote.games.bobsleigh.rules.engine import Engine
from pacenote.games.bobsleigh.rules.ordering import new_bob
from pacenote.games.bobsleigh.state import Ordering, State, View


class Forecast(Preview, frozen=True):
    """`risk` is the chance that the first of the seat's bobs still racing crashes."""

    bobs: tuple[tuple[int, RunOdds], ...]


class Bobsleigh(Engine, Rules[State, View, Sheet]):
    def choices(self, view: View) -> Sequence[Sheet]:
        """Orders are too many to list. These name one number everywhere, which is always legal."""
        if not isinstance(view.phase, Ordering) or view.seat not in view.phase.waiting:
            return ()
        assert view.seat is not None
        corners = len(self.setup.track.corners)
        takes = [Take((n,), tight) for tight in (False, True) for n in (3, 4, *NUMBERS[:2], 5, 6)]
        bobs = view.teams[view.seat].racing
        return [
            Sheet(tuple((bob.number, Orders(Push(), (take,) * corners)) for bob in bobs))
            for take in takes
        ]

    def preview(self, view: View, plan: Sequence[Sheet]) -> Forecast:
        """The odds of one sheet. A bob that it leaves out is an NMR."""
        if view.seat is None or not self.choices(view):
            raise IllegalMove("this seat has no orders to give now")
        if len(plan) > 1:
            raise IllegalMove("orders are for one run at a time")
        sheet, track = plan[0] if plan else Sheet(), self.setup.track
        if faults := competition.sheet_faults(self.setup, view, view.seat, sheet):
            raise competition.refusal([(f"bob {number}", fault) for number, fault in faults])
        sent = dict(sheet.bobs)
        bobs = {n: new_bob(track, n) for n in sent} | {
            bob.number: bob for bob in view.teams[view.seat].racing
        }
        odds = tuple(
            (n, run_odds(self.setup, bobs[n], sent.get(n) or standing_orders(track, bobs[n])))
            for n in sorted(bobs)
        )
        return Forecast(odds[0][1].crash, odds)

    def write_move(self, move: Sheet) -> str:
        return notation.write_sheet(move)

    def read_move(self, text: str) -> Sheet:
        return notation.read_sheet(text)

    def write_ruling(self, ruling: GameMasters) -> str:
        return notation.write_ruling(ruling)

    def read_ruling(self, text: str) -> GameMasters:
        return notation.read_ruling(text)
