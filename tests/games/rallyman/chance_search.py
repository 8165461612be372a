"""The greatest chance of making each time, by searching the rules engine itself."""

import numpy as np
from msgspec.structs import replace

from pacenote.core.chance import Roll
from pacenote.core.protocol import Decision, Outcome, Result
from pacenote.games.rallyman.hand import DIE, GAS
from pacenote.games.rallyman.rules.choices import legal_moves
from pacenote.games.rallyman.state import Attacking, StageTime

TIMES = np.arange(-60, 460)
TRUSTED = range(-20, 400)
"""Markers shift the chances along `TIMES`, so its ends are not to be believed."""


class ChanceSearch:
    """It weighs every move and fall, memoised on states without the seconds that are past."""

    def __init__(self, rules):
        self.rules = rules
        self.known = {}
        self.odds = {}

    def chance(self, state, target):
        assert target in TRUSTED
        return self.chances(state)[target - TIMES[0]]

    def chances(self, state):
        """Return the chance of a total of at most each of `TIMES`."""
        (car,) = state.cars
        past, phase = car.total + car.chrono, state.phase
        times = (StageTime(0, ()),) * len(car.times)
        car = replace(car, chrono=0, times=times, splits=(), posture="road")
        if isinstance(phase, Attacking):
            # Of the dice played, an attack asks only how many were gas.
            phase = Attacking(replace(phase.turn, played=phase.turn.played & -DIE[GAS]))
        bare = replace(state, cars=(car,), phase=phase, dirt=())
        if (found := self.known.get(bare)) is None:
            found = self.known[bare] = self._search(bare)
        return found.take(np.arange(len(TIMES)) - past, mode="clip") if past else found

    def _search(self, state):
        pending = self.rules.pending(state)
        if isinstance(pending, Result):
            return (TIMES >= 0) * float(not state.cars[0].retirement)
        if isinstance(pending, Roll):
            if pending not in self.odds:
                self.odds[pending] = [(Outcome(faces), float(p)) for faces, p in pending.outcomes()]
            return sum(odds * self._after(state, fall) for fall, odds in self.odds[pending])
        moves = legal_moves(self.rules.setup, state)
        return np.max([self._after(state, Decision(0, move)) for move in moves], axis=0)

    def _after(self, state, given):
        return self.chances(self.rules.apply(state, given)[0])
