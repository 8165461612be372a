"""A real table's Undo: what it goes back to, and what is left standing of the record."""

from collections.abc import Iterator

from msgspec.structs import replace

from pacenote.core.errors import IllegalMove
from pacenote.core.history import renaming_in
from pacenote.core.match import Match, Step
from pacenote.core.protocol import Entry, Hint, Input, Outcome, Ruling
from pacenote.games.cirque.rulings import Undo
from pacenote.games.cirque.state import State

UNDO = Ruling(Undo())
MOST_UNDONE = 30


def by_hand(given: Input | Hint) -> bool:
    """Say whether a person entered it and the rules heard of it, so that Undo stops there."""
    if isinstance(given, Outcome):
        return given.typed
    return not (isinstance(given, Hint) or renaming_in(given))


def remembering(state: State, given: Input) -> tuple[State, ...]:
    """A seat cannot be taken away again, so nothing before a late entry can be undone."""
    if isinstance(given, Entry):
        return ()
    if not by_hand(given):
        return state.earlier
    return (*state.earlier, replace(state, earlier=()))[-MOST_UNDONE:]


def undo(state: State) -> State:
    if not state.earlier:
        raise IllegalMove("there is nothing to undo", "Amend the sheet instead")
    return replace(state.earlier[-1], earlier=state.earlier[:-1])


def standing(match: Match) -> Iterator[Step]:
    """Yield the steps that have not been undone, the latest first."""
    undone = 0
    for step in reversed(match.steps):
        if step.given == UNDO:
            undone += 1
        elif undone:
            undone -= by_hand(step.given)
        else:
            yield step
