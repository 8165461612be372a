"""The words for the moments and the moves of a review."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any, Generic

from pacenote.core.chance import percent
from pacenote.core.game import R
from pacenote.core.language import tr, tr_later, translated
from pacenote.core.match import Match
from pacenote.core.protocol import Decision
from pacenote.core.wording import sentence

_MOST_FAULTS = 2


class Commentary(Generic[R]):
    """These words suit any game, and a subclass gives its own. It may ask `match.coach`.

    Each method returns translated text.
    """

    def __init__(self, match: Match[R]) -> None:
        self.match, self.rules = match, match.rules

    def turn(self, step: int) -> str:
        """Return the table's name for the turn that is under way after so many steps."""
        return tr("Move {n}", n=self._moves_made[min(step + 1, len(self.match.steps))] or 1)

    @cached_property
    def _moves_made(self) -> list[int]:
        """After each number of steps, it counts the moves of the seat that moved last."""
        made, numbers = Counter[int](), [0]
        for given in (step.given for step in self.match.steps):
            if isinstance(given, Decision):
                made[given.seat] += 1
            numbers.append(made[given.seat] if isinstance(given, Decision) else numbers[-1])
        return numbers

    def situation(self, view: Any) -> str:
        """Return a few words on where the seat stands as it decides."""
        progress = self.rules.progress(view)
        return progress.caption if progress else ""

    def move(self, view: Any, move: Any) -> str:
        """Return a move's name as the table's buttons have it."""
        return sentence(translated(self.rules.write_move(move)))

    def advice(self, view: Any, move: Any) -> str:
        """Return the best move's name, with whatever must follow for it to be the best."""
        return self.move(view, move)

    def faults(self, view: Any, played: Any, best: Any) -> Iterator[str]:
        """Yield at least one way in which a move is worse than the best, the gravest first."""
        ours, theirs = (self.rules.preview(view, [move]).risk for move in (played, best))
        fault = tr_later("it goes wrong {chance} of the time, against {least}")
        risks = list(likelier(fault, ours, theirs))
        yield from risks or [self._prospects(view, played, best)]

    def _prospects(self, view: Any, played: Any, best: Any) -> str:
        coach = self.match.coach
        values = dict(coach.rank(view, [played, best]))
        ours, theirs = (coach.worded(values[move].amount) for move in (played, best))
        fault = (
            tr_later("with {play} to follow it takes {ours}, against {theirs} for {best}")
            if coach.unit == "seconds"
            else tr_later(
                "with {play} to follow it wins {ours} of races, against {theirs} for {best}"
            )
        )
        better = self.advice(view, best)
        return translated(fault).format(play=coach.premise(), ours=ours, theirs=theirs, best=better)

    def fault(self, view: Any, played: Any, best: Any) -> str:
        """Return the gravest faults as sentences."""
        gravest = islice(self.faults(view, played, best), _MOST_FAULTS)
        return " ".join(f"{sentence(each)}." for each in gravest)


def likelier(fault: str, chance: Fraction, least: Fraction) -> Iterator[str]:
    """Yield the fault that a move does something more often than the best does, if it does.

    It is a clause that `tr_later` has marked, with the fields `{chance}` and `{least}`.
    """
    if chance > least:
        yield translated(fault).format(chance=percent(chance), least=percent(least))
