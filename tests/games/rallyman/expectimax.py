"""The best expected time of one car on one stage, by searching the rules engine itself."""

from msgspec.structs import replace

from pacenote.core.chance import Roll
from pacenote.core.protocol import Decision, Outcome, Result
from pacenote.games.rallyman.hand import DIE, GAS
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.rules.choices import legal_moves
from pacenote.games.rallyman.state import Attacking, RollingAttack, RollingDie


class Expectimax:
    """Memoised on states with what cannot matter taken out, and otherwise plain.

    One saving: a move is passed over if, even in a shakedown, it is no better than one already
    weighed. Passing over a move can only raise the value, so it cannot hide a faster line.
    """

    def __init__(self, rules, lucky=False):
        setup = rules.setup
        self.rules = rules
        self.known = {}
        self.odds = {}
        self.shakedown = None
        if not lucky:
            options = replace(setup.options, shakedown=True, securing=False, sisu=False)
            self.shakedown = Expectimax(Rallyman(setup.rally, options, 1), lucky=True)

    def seconds(self, state):
        if not state.to_move:
            result = self.rules.pending(state)
            assert isinstance(result, Result)
            return result.standings[0].scored_seconds
        bare = self._bare(state)
        if (found := self.known.get(bare)) is None:
            found = self.known[bare] = self._search(bare)
        return found + state.car.clock - bare.car.clock

    def _bare(self, state):
        """Without the chrono, markers that cannot be spent, or dirt, which is all behind."""
        car, phase, options = state.car, state.phase, self.rules.setup.options
        markers, sisu = car.markers * options.securing, car.sisu and options.sisu
        car = replace(car, chrono=0, markers=markers, sisu=sisu, posture="road")
        if isinstance(phase, Attacking):
            # Of the dice played, an attack asks only how many were gas.
            turn = replace(phase.turn, played=phase.turn.played & -DIE[GAS])
            phase = Attacking(turn if self.shakedown else replace(turn, hazards=0, showing=0))
        return replace(state, cars=(car,), phase=phase, dirt=())

    def _search(self, state):
        roll = self.rules.pending(state)
        if isinstance(roll, Roll):
            return sum(
                chance * self._after(state, fall) for fall, chance in self._falls(state, roll)
            )
        moves = legal_moves(self.rules.setup, state)
        nexts = [self.rules.apply(state, Decision(0, move))[0] for move in moves]
        if not self.shakedown or len(nexts) == 1:
            return min(map(self.seconds, nexts))
        best = float("inf")
        for hope, index in sorted((self.shakedown.seconds(n), i) for i, n in enumerate(nexts)):
            if hope >= best:
                break
            best = min(best, self.seconds(nexts[index]))
        return best

    def _falls(self, state, roll):
        if roll not in self.odds:
            self.odds[roll] = [(Outcome(faces), float(p)) for faces, p in roll.outcomes()]
        if not self.shakedown and isinstance(state.phase, RollingDie | RollingAttack):
            return [(self.odds[roll][0][0], 1)]
        return self.odds[roll]

    def _after(self, state, given):
        return self.seconds(self.rules.apply(state, given)[0])
