"""What a driver's answers so far come to: their level, and when a mistake comes back."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from fsrs import Card, Rating, Scheduler

from pacenote.analysis.training.puzzles import LEVELS
from pacenote.store.training import Answer

RETRY = timedelta(minutes=10)
"""An answer that follows another so soon was remembered, not worked out, and does not count."""

_SCHEDULER = Scheduler(learning_steps=[RETRY], relearning_steps=[RETRY], enable_fuzzing=False)
_GAIN, _LOSS = 0.25, 0.5
"""With these, a driver settles where two answers in three are right."""


def first_tries(answers: Sequence[Answer]) -> list[Answer]:
    """Return the first answer to each puzzle, earliest first. No other counts."""
    first = {each.puzzle: each for each in reversed(answers) if each.kind == "puzzle"}
    return sorted(first.values(), key=lambda each: each.at)


def level(answers: Sequence[Answer]) -> int:
    """Return the level of the next puzzle."""
    reached = float(min(LEVELS))
    for each in first_tries(answers):
        reached += _GAIN if each.right else -_LOSS
        reached = min(max(reached, min(LEVELS)), max(LEVELS) + 1 - _GAIN)
    return int(reached)


def due(answers: Sequence[Answer]) -> float | None:
    """Return when a mistake with these answers comes back, or None after two right in a row."""
    card, rights, last = Card(card_id=0, due=datetime.fromtimestamp(0, UTC)), 0, None
    for each in answers:
        at = datetime.fromtimestamp(each.at, UTC)
        # A right answer counts only once it is due, so that none is crammed.
        if (last and at - last < RETRY) or (each.right and at < card.due):
            continue
        card, _ = _SCHEDULER.review_card(card, Rating.Good if each.right else Rating.Again, at)
        rights, last = (rights + 1) * each.right, at
    return None if rights >= 2 else card.due.timestamp()
