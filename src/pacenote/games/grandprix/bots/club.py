"""The `club` bot takes the speed with the better estimated chance of winning."""

from itertools import accumulate
from random import Random

from pacenote.games.grandprix.bots.prospects import ProspectTable, prospect_table
from pacenote.games.grandprix.effects import SPEEDS, Speed
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.odds import odds
from pacenote.games.grandprix.rules.checks import chance_to_pass
from pacenote.games.grandprix.state import Choosing, State, View

_FAILURE_COSTS = 0.35
"""This is the share of its chances that a car loses, on average, by failing a check."""
_TIE_BREAK = 0.01
"""Where the race is as good as settled, a car still makes the best of its own."""


class Club:
    """This turn's odds are exact. Each ending is then judged against every rival's prospects.

    So it guards its Control when it leads or has far to go, and gambles when it trails.
    """

    def __init__(self, rules: GrandPrix) -> None:
        self._setup = rules.setup
        self._rivals = min(rules.seats - 1, 3)

    def choose(self, view: View, chance: Random) -> Speed:
        race, phase = view.race, view.race.phase
        assert isinstance(phase, Choosing)
        seat = phase.driver
        rivals = self._rivals if len(race.order) > 1 else 0
        field = _Field(prospect_table(self._setup.track, rivals, race.spaces[seat]), race, seat)

        def worth(speed: Speed) -> float:
            total = 0.0
            for ending, share in odds(self._setup, race, seat, speed, phase.spaces(speed)):
                if ending.how == "won":
                    total += float(share) * (1 + _TIE_BREAK)
                elif ending.how == "running":
                    total += float(share) * field.chance_to_win(ending.moved, ending.control)
            return total

        return max(SPEEDS, key=worth)


class _Field:
    """It has each rival's chance of being home within 0, 1, 2 ... turns."""

    def __init__(self, table: ProspectTable, race: State, seat: int) -> None:
        self._table, self._race, self._start = table, race, race.spaces[seat]
        self._home = {
            rival: list(accumulate(table.prospect(race.spaces[rival], race.control[rival]).turns))
            for rival in race.order
            if rival != seat and race.spaces[rival] >= table.first
        }

    def chance_to_win(self, moved: int, control: int) -> float:
        """Return the chance of winning, for a car that ends its turn so."""
        race, space = self._race, self._start + moved
        mine = self._table.prospect(space, control)
        wins, must_pass = mine.turns, False
        for rival, home in self._home.items():
            edge, to_move = control - race.control[rival], rival in race.to_move
            # In the last round, Control and then distance decide who goes first.
            sooner = 0.5 - 0.3 * edge + (0.1 if race.spaces[rival] >= space else -0.1)
            sooner = min(max(sooner, 0.05), 0.95)
            by = ([0.0, *home] + home[-1:] * (len(wins) + 1))[to_move:]
            wins = [
                chance * (1 - by[turn] - sooner * (by[turn + 1] - by[turn]))
                for turn, chance in enumerate(wins)
            ]
            must_pass |= race.spaces[rival] == space and edge > 0 and not to_move
        spoiled = must_pass * _FAILURE_COSTS * float(1 - chance_to_pass(control))
        return sum(wins) * (1 - spoiled) + _TIE_BREAK * mine.worth
