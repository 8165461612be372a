"""Le Grand Cirque for agents that learn, as docs/programming/research.md describes."""

from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.encoding.actions import ActionSpace
from pacenote.games.cirque.encoding.observations import Observer
from pacenote.games.cirque.moves import Move
from pacenote.games.cirque.state import State, View
from pacenote.kit.encoding import Encoding, PartialMove


def _seated(view: View) -> tuple[State, int]:
    assert view.seat is not None
    return view.race, view.seat


class CirqueEncoding(Encoding[View, Move]):
    def __init__(self, rules: Cirque) -> None:
        seats = len(rules.opening().pilots)
        self._space = ActionSpace(rules.setup, seats)
        self._observer = Observer(rules, seats, self._space.farthest)
        self.actions, self.features = self._space.names, self._observer.features

    def observe(self, view: View, begun: PartialMove | None) -> bytes:
        return self._observer.observe(*_seated(view), begun)

    def legal(self, view: View, begun: PartialMove | None) -> tuple[int, ...]:
        return self._space.legal(*_seated(view), begun)

    def take(self, view: View, begun: PartialMove | None, action: int) -> Move | PartialMove:
        return self._space.take(*_seated(view), begun, action)

    def spell(self, view: View, move: Move) -> list[int]:
        return self._space.spell(*_seated(view), move)
