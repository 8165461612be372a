"""What a seat can expect, from its view and the rules: exactly if possible, or else sampled."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from random import Random
from statistics import fmean
from threading import Lock
from typing import Any

from pacenote.core.coaching import Value
from pacenote.core.errors import BadInput
from pacenote.core.language import tr_later
from pacenote.core.protocol import AnyRules, Decide, Decision, Result
from pacenote.kit.solving import expectimax
from pacenote.kit.solving.expectimax import NO_GUESSING, Node, Unsolved
from pacenote.kit.solving.rollouts import estimate, is_timed, payoffs, random_races, roll_out

LEAST_RACES, MOST_RACES = 8, 200
STEPS_A_DECISION = 50_000
SAMPLED = tr_later("a sample of races played on at random")
_FAVOURS = tr_later("ties that a driver may break in a rival's favour")
_MOST_SHARED = 4

Guesses = tuple[Any, ...]
"""A seat holds these states possible. Where it has nothing to guess there is one."""


class Lookahead:
    """Building one plays a few races, to learn the game's size and its kind of secrets."""

    def __init__(self, rules: AnyRules) -> None:
        self.rules = rules
        races = list(random_races(rules, most=20, steps=2_000))
        results = [end for *_, (_, end) in races if isinstance(end, Result)]
        self.timed, self.seats = is_timed(results[0]), len(results[0].standings)
        self.typical = abs(fmean(payoffs(result)[0] for result in results))
        self.hidden = False
        """It says whether there are secrets to guess, besides sealed orders."""
        self.fault: BadInput | None = None
        """It says why nothing can be worked out, if a view is not enough to go on."""
        asked = [(s, seat) for race in races for s, p in race for seat in getattr(p, "seats", ())]
        widest = max((self._try_out(*each) for each in asked), default=1)
        affordable = STEPS_A_DECISION // int(widest * fmean(map(len, races)))
        self.races = min(max(affordable, LEAST_RACES), MOST_RACES)
        self._sample = lru_cache(maxsize=4096)(self._sampled)

    def _try_out(self, state: Any, seat: int) -> int:
        """Note what a seat can make of its view, and return the number of its choices."""
        rules = self.rules
        view, pending = rules.view(state, seat), rules.pending(state)
        assert isinstance(pending, Decide)
        if len(pending.seats) > 1 and getattr(view, "seat", None) != seat:
            self.fault = BadInput("a view does not say whose it is", "Give it a field `seat`")
        elif not (pending.sealed and len(pending.seats) < len(rules.running(state))):
            try:
                if rules.imagine(view, NO_GUESSING) != state:
                    cure = "Define `imagine` in the rules, to guess the rest"
                    self.fault = BadInput("a view shows too little to look ahead from", cure)
            except Unsolved:
                self.hidden = True
        return len(rules.choices(view))

    @cached_property
    def solution(self) -> tuple[dict[Any, Node], str]:
        """Return the solved positions, if any, and why their values are not exact, if not."""
        try:
            nodes = expectimax.solve(self.rules, self.rules.opening())
        except Unsolved as why:
            return {}, str(why)
        return nodes, _FAVOURS * any(map(expectimax.favours, nodes.values()))

    def _node(self, state: Any) -> tuple[Node | None, str]:
        nodes, why = self.solution
        if nodes and state not in nodes:  # A resignation or a ruling has led here.
            try:
                more = expectimax.solve(self.rules, state)
            except Unsolved as failure:
                return None, str(failure)
            if not why and any(map(expectimax.favours, more.values())):
                return more[state], _FAVOURS
            nodes.update(more)
        return nodes.get(state), why

    def seat_of(self, view: Any, state: Any) -> int:
        """Return the seat that has this view, and is asked to decide in this state."""
        pending, seat = self.rules.pending(state), getattr(view, "seat", None)
        assert isinstance(pending, Decide)
        return pending.seats[0] if seat is None else int(seat)

    def _guesses(self, view: Any) -> Guesses:
        try:
            return (self.rules.imagine(view, NO_GUESSING),)
        except Unsolved:
            chance = Random("guesses")
            return tuple(self.rules.imagine(view, chance) for _ in range(self.races))

    def value(self, state: Any, seat: int) -> Value:
        """Return what a seat can expect, going only by what it may know."""
        pending = self.rules.pending(state)
        secret = isinstance(pending, Decide) or (self.hidden and not isinstance(pending, Result))
        if secret and not self.solution[0]:
            return self._value(self._guesses(self.rules.view(state, seat)), seat)
        return self._value((state,), seat)

    def rank(self, view: Any, moves: Sequence[Any]) -> list[tuple[Any, Value]]:
        """Return these moves of the view's seat with their values, the best first."""
        guesses = self._guesses(view)
        seat, node = self.seat_of(view, guesses[0]), self._node(guesses[0])[0]
        values = [
            self._value(tuple(self.rules.apply(g, Decision(seat, move))[0] for g in guesses), seat)
            for move in moves
        ]
        sign = 1 if self.timed else -1
        order = sorted(range(len(moves)), key=lambda index: sign * values[index].amount)
        # Of moves that tie, only the solver's own is sure to get anywhere.
        if node and len(moves) == len(node.after):
            values[node.best] = values[order[0]]
            order.sort(key=lambda index: index != node.best)
        return [(moves[index], values[index]) for index in order]

    def _value(self, guesses: Guesses, seat: int) -> Value:
        pending = self.rules.pending(guesses[0])
        if len(guesses) == 1 and isinstance(pending, Result):
            return self._exact(payoffs(pending)[seat], "")
        node, why = self._node(guesses[0])
        if node:
            return self._exact(node.values[seat], why)
        return estimate(self._sample(guesses)[seat], self.timed, f"{why}, {SAMPLED}")

    def _exact(self, payoff: float, why: str) -> Value:
        return Value(-payoff if self.timed else min(max(payoff, 0.0), 1.0), why)

    def _sampled(self, guesses: Guesses) -> list[tuple[float, ...]]:
        """Every position is tried on the same dice, so that luck cancels between moves."""
        starts = (guesses[number % len(guesses)] for number in range(self.races))
        races = (roll_out(self.rules, start, Random(n)) for n, start in enumerate(starts))
        return list(zip(*races, strict=True))


_shared: dict[tuple[type, str], Lookahead] = {}
_lock = Lock()


def lookahead(rules: AnyRules) -> Lookahead:
    """Return the one that races with these rules share, so that a simulation solves once."""
    key = type(rules), repr(vars(rules))  # A course need not be hashable.
    found = _shared.get(key) or Lookahead(rules)
    with _lock:
        _shared[key] = _shared.pop(key, found)
        if len(_shared) > _MOST_SHARED:
            del _shared[next(iter(_shared))]
    return found
