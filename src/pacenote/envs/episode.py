"""One race, an action at a time. Dice, the table and any bots go on by themselves."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from math import prod
from random import Random
from typing import Any

from pacenote.core.chance import Die, Roll
from pacenote.core.protocol import (
    Bot,
    Decide,
    Decision,
    Input,
    Measure,
    Measurement,
    Outcome,
    Resignation,
    Result,
)
from pacenote.envs.config import EnvConfig
from pacenote.kit.encoding import PartialMove

_MOST_FALLS = 128


@lru_cache(maxsize=2048)
def _falls(dice: tuple[Die, ...]) -> tuple[list[Outcome], list[float]] | None:
    """Return every way that a few dice can fall, and where each one's share of 0 to 1 ends."""
    if prod(len(die.faces) for die in dice) > _MOST_FALLS:
        return None
    falls, chances = zip(*Roll("", None, dice).outcomes(), strict=True)
    return [*map(Outcome, falls)], [*map(float, accumulate(chances))]


def throw(dice: tuple[Die, ...], chance: Random) -> Outcome:
    """A hosted race's keyed hash would cost more than all the rest of a step."""
    if falls := _falls(dice):
        return falls[0][bisect(falls[1], chance.random())]
    return Outcome(tuple(die.face_at(chance.getrandbits(64)) for die in dice))


class Episode:
    """Until there is a `result`, `seat` must take one of the `legal` actions."""

    def __init__(
        self,
        config: EnvConfig,
        dice: Random,
        bots: Mapping[int, Bot],
        picks: Sequence[Decision] = (),
    ) -> None:
        self._rules, self._encoding, self._dice = config.rules, config.encoding, dice
        self._bots = bots
        self._bot_chance = Random(dice.getrandbits(64)) if bots else dice
        self.inputs: list[Input] = []
        self.state = config.opening
        self.result: Result | None = None
        self.seat = 0
        self.view: Any = None
        self.begun: PartialMove | None = None
        self.legal: tuple[int, ...] = ()
        state = self.state
        for pick in picks:
            state = self._applied(state, pick)
        self._go_on(state)

    def act(self, action: int) -> None:
        encoding = self._encoding
        move = encoding.take(self.view, self.begun, action)
        if isinstance(move, PartialMove):
            self.begun, self.legal = move, encoding.legal(self.view, move)
            return
        self._go_on(self._applied(self.state, Decision(self.seat, move)))

    def resign(self) -> None:
        self._go_on(self._applied(self.state, Resignation(self.seat)))

    def _applied(self, state: Any, given: Input) -> Any:
        self.inputs.append(given)
        return self._rules.apply(state, given)[0]

    def _go_on(self, state: Any) -> None:
        rules, self.begun = self._rules, None
        given: Input
        while True:
            pending = rules.pending(state)
            if type(pending) is Decide:
                seat = pending.seats[0]
                view = rules.view(state, seat)
                if seat not in self._bots:
                    self.state, self.seat, self.view = state, seat, view
                    self.legal = self._encoding.legal(view, None)
                    return
                given = Decision(seat, self._bots[seat].choose(view, self._bot_chance))
            elif type(pending) is Roll:
                given = throw(pending.dice, self._dice)
            elif type(pending) is Measure:
                given = Measurement(rules.measure(state))
            else:
                assert isinstance(pending, Result)
                self.state, self.result, self.legal = state, pending, ()
                return
            state = self._applied(state, given)
