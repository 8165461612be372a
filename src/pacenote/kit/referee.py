"""Races that a referee or a game master runs, in place of the shared table."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from pacenote.core.match import Match
from pacenote.core.protocol import Decision


class Referee(ABC):
    """A game gives one as `Game.referee`, if its own pages or commands can run a race.

    The terminal does not race such a race on, and it has no rematch. The methods about rounds
    are called only once `RefereedTable.open_to_players` has been.
    """

    command: Sequence[str]
    """These words, and then a record's name, carry a race on. With none, only the server does."""
    real_table: bool
    """If the pieces stand on a real table, the program never rolls unasked, and cannot review."""

    @abstractmethod
    def runs(self, state: Any) -> bool:
        """Say whether a referee runs the race that is in this state."""

    def standing(self, state: Any, latest: Decision) -> Decision:
        """Return all that a seat has sealed, where its latest orders may replace only some."""
        return latest

    def holds_up(self, match: Match) -> bool:
        """Say whether something in the papers must be seen to before a deadline ends the round."""
        return False

    def close_round(self, match: Match) -> bool:
        """Play out the round at its deadline, or return False to have stand-ins finish it."""
        return False
