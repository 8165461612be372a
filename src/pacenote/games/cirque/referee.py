"""The referee of a race with real models, as the server and the terminal know them."""

from pacenote.games.cirque.state import State
from pacenote.kit.referee import Referee


class ConsoleReferee(Referee):
    command = ()
    real_table = True

    def runs(self, state: State) -> bool:
        return state.real
