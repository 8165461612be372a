"""Whole turns: where one begins, how one is planned, and what is done for an absent player."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from pacenote.core.errors import IllegalMove
from pacenote.core.language import tr, tr_later
from pacenote.core.protocol import AnyRules

R = TypeVar("R", bound=AnyRules)

Lines = tuple[str, ...]
"""A plan is moves as a record writes them, and any conditions that its game knows."""


class Turns(Generic[R]):
    """A game says here what a whole turn is. Its plans see a seat's view only.

    Unless it says otherwise each decision is a turn, and a plan is one move.
    """

    stand_in = "novice"
    """This bot decides for an absent player where `cautious` does not."""
    absence = tr_later("a cautious bot finishes the turn")
    """It tells the table what comes of a missed deadline."""

    def begins(self, state: Any) -> bool:
        """Return whether a turn may begin here, with a deadline of its own."""
        return True

    def keeps_turn(self, move: Any) -> bool:
        """Return whether this move leaves what looks like a new turn, and is the same one."""
        return False

    def cautious(self, rules: R, view: Any) -> Any | None:
        """Return an absent player's move if it needs no thought, or else None."""
        return None

    def check(self, rules: R, plan: Lines) -> None:
        """Raise `IllegalMove` unless the plan can be read. Whether it fits is found later."""
        if len(plan) > 1:
            raise IllegalMove(tr("a plan is one move"), tr("Give it on one line"))
        rules.read_move(plan[0])

    def passes_over(self, rules: R, view: Any, plan: Lines) -> bool:
        """Return whether a plan that was sent ahead is for a later question than this one."""
        return False

    def follow(self, rules: R, view: Any, plan: Lines) -> tuple[Any, Lines]:
        """Return the plan's next move and the rest, or raise `IllegalMove` to say why it stops."""
        if not plan:
            raise IllegalMove(tr("it has no more moves"))
        return rules.read_move(plan[0]), plan[1:]


def tidy(lines: Sequence[str]) -> list[str]:
    """Return a plan's lines as its conditions are compared."""
    return [" ".join(line.casefold().split()) for line in lines]
