"""Rally Grand Prix as the game protocol has it: the engine, with its preview and notation."""

from collections.abc import Sequence

from pacenote.core.errors import IllegalMove, quoted
from pacenote.core.protocol import Rules
from pacenote.games.grandprix.effects import SPEEDS, Speed
from pacenote.games.grandprix.preview import Outlook, outlook
from pacenote.games.grandprix.rules.engine import Engine
from pacenote.games.grandprix.state import Choosing, State, View

_SPELLINGS: dict[str, Speed] = {
    spelling: speed for speed in SPEEDS for spelling in (speed, speed[0], f"{speed} speed")
}


class GrandPrix(Engine, Rules[State, View, Speed]):
    def preview(self, view: View, plan: Sequence[Speed]) -> Outlook:
        if len(plan) != 1:
            raise IllegalMove("a turn takes one speed", "Choose high or controlled")
        phase = self.choosing(view.race, view.seat, plan[0])
        return outlook(self.setup, view.race, phase, plan[0])

    def outlooks(self, state: State) -> list[Outlook]:
        """Both speeds, for anyone who is watching a driver choose."""
        if not isinstance(state.phase, Choosing):
            return []
        return [outlook(self.setup, state, state.phase, speed) for speed in SPEEDS]

    def write_move(self, move: Speed) -> str:
        return move

    def read_move(self, text: str) -> Speed:
        words = " ".join(text.casefold().split())
        if words not in _SPELLINGS:
            raise IllegalMove(f"{quoted(text.strip())} is not a speed", "Write high or controlled")
        return _SPELLINGS[words]
