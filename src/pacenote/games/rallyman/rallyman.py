"""Rallyman as the game protocol has it: the engine, with its preview and notation."""

from collections.abc import Sequence

from pacenote.core.protocol import Rules
from pacenote.games.rallyman import notation
from pacenote.games.rallyman.moves import Move
from pacenote.games.rallyman.preview import Line, preview
from pacenote.games.rallyman.rules.engine import Engine
from pacenote.games.rallyman.state import State, View


class Rallyman(Engine, Rules[State, View, Move]):
    def preview(self, view: View, plan: Sequence[Move]) -> Line:
        return preview(self, view, plan)

    def write_move(self, move: Move) -> str:
        return notation.write_move(move)

    def read_move(self, text: str) -> Move:
        return notation.read_move(text)
