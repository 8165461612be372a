"""Le Grand Cirque for agents that learn. docs/research.md describes each action and feature."""

from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.encoding.actions import Helm
from pacenote.games.cirque.encoding.senses import Senses
from pacenote.games.cirque.moves import Move
from pacenote.games.cirque.state import State, View
from pacenote.kit.encoding import Draft, Encoding


def _seated(view: View) -> tuple[State, int]:
    assert view.seat is not None
    return view.race, view.seat


class CirqueEncoding(Encoding[View, Move]):
    def __init__(self, rules: Cirque) -> None:
        seats = len(rules.opening().pilots)
        self._helm = Helm(rules.setup, seats)
        self._senses = Senses(rules, seats, self._helm.farthest)
        self.actions, self.features = self._helm.names, self._senses.features

    def observe(self, view: View, draft: Draft | None) -> bytes:
        return self._senses.observe(*_seated(view), draft)

    def legal(self, view: View, draft: Draft | None) -> tuple[int, ...]:
        return self._helm.legal(*_seated(view), draft)

    def take(self, view: View, draft: Draft | None, action: int) -> Move | Draft:
        return self._helm.take(*_seated(view), draft, action)

    def spell(self, view: View, move: Move) -> list[int]:
        return self._helm.spell(*_seated(view), move)
