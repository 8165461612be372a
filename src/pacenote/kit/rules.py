"""A start for a small game's rules, which checks every input before the game hears of it."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import inf
from typing import Any

from pacenote.core.chance import Roll
from pacenote.core.errors import IllegalMove, nearest, quoted
from pacenote.core.language import tr
from pacenote.core.protocol import (
    Decide,
    Decision,
    Event,
    Input,
    Move,
    Outcome,
    Preview,
    Resignation,
    Result,
    Rules,
    Standing,
    State,
    View,
    no_referee,
)
from pacenote.core.schema import fold


class SimpleRules(Rules[State, View, Move]):
    """A game gives `moves`, `opening`, `pending`, `view` and `decided`, and `rolled` for its dice.

    There is no default view, since only the game knows what is secret.
    """

    moves: Sequence[Move]
    """These are all the moves that the game has. Each is written as `str` gives it."""

    def __init__(self, course: Any, options: Any, seats: int) -> None:
        self.course, self.options, self.seats = course, options, seats
        self.takes_resignations = type(self).resigned is not SimpleRules.resigned

    @abstractmethod
    def decided(self, state: State, seat: int, move: Move) -> tuple[State, Sequence[Event]]:
        """Return the next state and what happened, once a seat has made a legal move."""

    def rolled(self, state: State, faces: tuple[str, ...]) -> tuple[State, Sequence[Event]]:
        """Return the next state and what happened, once each die that was due shows a face."""
        raise NotImplementedError(f"{type(self).__name__} rolls dice, so it must define rolled()")

    def resigned(self, state: State, seat: int) -> tuple[State, Sequence[Event]]:
        """Return the next state and what happened. Unless a game defines this, nobody resigns."""
        raise IllegalMove(tr("nobody resigns in this game"), tr("Race on to the finish"))

    def choices(self, view: View) -> Sequence[Move]:
        """Return the moves that the view's seat may make when it is asked. By default, all."""
        return self.moves

    def running(self, state: State) -> tuple[int, ...]:
        """Return the seats that are still in the race. By default all are, until it is over."""
        return () if isinstance(self.pending(state), Result) else tuple(range(self.seats))

    def apply(self, state: State, given: Input) -> tuple[State, Sequence[Event]]:
        match given, self.pending(state):
            case _, Result():
                raise IllegalMove(tr("the race is over"))
            case Decision(seat, move), Decide(seats) if seat in seats:
                self._check(self.view(state, seat), move)
                return self.decided(state, seat, move)
            case Outcome(faces), Roll() as roll:
                roll.check(faces)
                return self.rolled(state, faces)
            case Resignation(seat), _ if seat in self.running(state):
                return self.resigned(state, seat)
            case Decision(seat) | Resignation(seat), _:
                raise IllegalMove(tr("seat {seat} has no move to make now", seat=seat + 1))
            case Outcome(), _:
                raise IllegalMove(tr("no roll is due now"))
        raise no_referee()

    def preview(self, view: View, plan: Sequence[Move]) -> Preview:
        """Check a plan's first move. A game that says nothing of risks has none."""
        if plan:
            self._check(view, plan[0])
        return Preview(Fraction(0))

    def _check(self, view: View, move: Move) -> None:
        if move not in (legal := self.choices(view)):
            cure = tr("Choose one of: {moves}", moves=", ".join(map(self.write_move, legal)))
            raise IllegalMove(
                tr("{move} is not allowed now", move=quoted(self.write_move(move))), cure
            )

    def write_move(self, move: Move) -> str:
        return str(move)

    def read_move(self, text: str) -> Move:
        written = {self.write_move(move): move for move in self.moves}
        for line, move in written.items():
            if fold(line) == fold(text):
                return move
        raise IllegalMove(
            tr("{move} is not a move", move=quoted(text.strip())), nearest(text.strip(), written)
        )


def ranking(
    scores: Sequence[float], out: Mapping[int, str] | None = None, finish: float = -inf
) -> Result:
    """Return the result in which the highest score wins, and equal scores share a place.

    The seats that are `out`, each with the reason, come after all the others. One whose score
    is short of `finish` has a place, but has not finished.
    """
    reasons = out or {}
    marks = [(seat not in reasons, score) for seat, score in enumerate(scores)]
    rows = []
    for seat, mark in enumerate(marks):
        place, finished = 1 + sum(m > mark for m in marks), mark >= (True, finish)
        rows.append(Standing(seat, place, finished, reason=reasons.get(seat, "")))
    return Result(tuple(sorted(rows, key=lambda row: row.place)))
