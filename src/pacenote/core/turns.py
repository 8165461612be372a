"""Whole turns: where one begins, how one is planned, and what is done for an absent player."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from pacenote.core.protocol import Decide, Decision, Pending

if TYPE_CHECKING:
    from pacenote.core.match import Match, Step

R = TypeVar("R")

Lines = tuple[str, ...]
"""A plan: moves as a record writes them, and any conditions that its game knows."""


class Turns(ABC, Generic[R]):
    """The module `<game>.turns` holds one of these, as `TURNS`. Plans see a seat's view only."""

    stand_in = "novice"
    """The bot that decides for an absent player where `cautious` does not."""
    absence = "a cautious bot finishes the turn"
    """What comes of a missed deadline, as the table is told."""

    @abstractmethod
    def begins(self, state: Any) -> bool: ...

    def keeps_turn(self, move: Any) -> bool:
        """Whether this move leaves what looks like a new turn, and is the same one."""
        return False

    def cautious(self, rules: R, view: Any) -> Any | None:
        """An absent player's move, if it needs no thought."""
        return None

    def closing(self, state: Any) -> Any | None:
        """The ruling that ends a round of orders, if the rules wait for one however many come."""
        return None

    def holds_up(self, papers: str, state: Any) -> bool:
        """Whether something in the referee's papers must be seen to before the round is closed."""
        return False

    def after_closing(self, match: "Match") -> None:
        """Play whatever the referee's papers hold for the round that has now opened."""

    def standing(self, state: Any, latest: Decision) -> Decision:
        """All that a seat has sealed, where its latest orders may replace only some."""
        return latest

    @abstractmethod
    def check(self, rules: R, plan: Lines) -> None:
        """Raise `IllegalMove` unless the plan can be read. Whether it fits is found later."""

    def passes_over(self, rules: R, view: Any, plan: Lines) -> bool:
        """Whether a plan that was sent ahead is for a later question than this one."""
        return False

    @abstractmethod
    def follow(self, rules: R, view: Any, plan: Lines) -> tuple[Any, Lines]:
        """The plan's next move and what is left of it, or `IllegalMove` saying why it stops."""


def turn_began(match: "Match") -> int:
    """The number of steps before the turn, or the round of orders, that is under way.

    Hints, rulings, and the moves of those who decide side by side all leave it where it is.
    """
    if isinstance(match.pending, Decide) and match.pending.sealed:
        return match.sealed_from()
    turns, steps = match.game.turns(), match.steps
    state, pending = match.state, match.pending
    for number in range(len(steps), 0, -1):
        step = steps[number - 1]
        if _opens_turn(turns, step, state, pending):
            return number
        state, pending = step.before, step.pending
    return 0


def _opens_turn(turns: Turns[Any], step: "Step", state: Any, after: Pending) -> bool:
    before, given = step.pending, step.given
    if not (isinstance(before, Decide) and isinstance(after, Decide)):
        return turns.begins(state)
    if not set(after.seats) <= set(before.seats):
        return True
    if isinstance(given, Decision) and given.seat in after.seats:
        return turns.begins(state) and not turns.keeps_turn(given.move)
    return False


def tidy(lines: Sequence[str]) -> list[str]:
    """As conditions are compared."""
    return [" ".join(line.casefold().split()) for line in lines]
