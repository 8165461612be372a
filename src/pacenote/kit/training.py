"""What a game gives its puzzles, its first lesson and a driver's form."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic

from msgspec import Struct

from pacenote.core.chance import Roll
from pacenote.core.game import R
from pacenote.core.language import tr, tr_later
from pacenote.core.match import Match


class Moment(Struct, frozen=True):
    """This is a position's code, and the steps that follow it."""

    at: str = ""
    """Without one, the steps follow the start of the race."""
    line: tuple[str, ...] = ()
    """Each is a move as a record writes it, or a roll's faces with commas between them."""


class Habit(Struct, frozen=True):
    """This is a kind of mistake."""

    theme: str
    """It is a key of `Training.themes`."""
    words: str
    """They tell it to the driver, as in "you go die by die where an attack pays", and are kept.

    So they are one constant clause, marked by `tr_later`.
    """


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """This is one step of a first lesson: an idea, and a small position in which to use it.

    Its texts are marked by `tr_later`, and what `check` returns is translated.
    """

    title: str
    idea: str
    task: str
    course: str
    moment: Moment
    options: Mapping[str, object] = field(default_factory=dict)
    seats: int = 0
    """So many start a moment that has no code. By default they are as few as the game allows."""
    check: Callable[[Match, Sequence[Any]], str] | None = None
    """It says what is wrong with an answer, if anything. Without it, the coach judges."""
    moral: str = ""
    """It follows a right answer."""


class Training(Generic[R]):
    """As it stands, it brings a driver's own mistakes back. A subclass adds the rest."""

    themes: Mapping[str, str] = {}
    """It gives each theme's label, marked by `tr_later`. Without any, the game has no puzzles."""
    courses: Sequence[str] = ()
    """Puzzles are found on these shipped courses."""
    lesson: Sequence[Exercise] = ()
    margin: float | None = None
    """An answer that costs no more is right. By default it is a sixth of the least mistake."""
    clear: float | None = None
    """In a puzzle the natural move costs at least this. By default it is the least mistake."""
    part = tr_later("race")
    """A habit's cost is told for each of these."""

    def task(self, match: Match[R]) -> str:
        """Tell the driver what to do in a puzzle, without a hint of the answer."""
        return tr("Find the best move.")

    def margin_in(self, match: Match[R]) -> float | None:
        """Return the `margin` of one position, for a game in which some need a wider one."""
        return self.margin

    def parts(self, match: Match[R]) -> int:
        """Return how many of `part` a finished race has."""
        return 1

    def candidate(self, match: Match[R], theme: str, chance: Random) -> Moment | None:
        """Return a likely place on the match's course for a puzzle of this theme."""
        return None

    def natural(self, match: Match[R], view: Any) -> Sequence[Any]:
        """Return the `answer` that a sensible player gives without looking deeper."""
        return match.rules.choices(view)[:1]

    def level(self, match: Match[R], view: Any) -> int | None:
        """Return a puzzle's level from 1 to 3, or None to let the `club` bot's answer tell it."""
        return None

    def answer(self, rules: R, view: Any, move: Any, then: Sequence[str]) -> Sequence[Any]:
        """Return the whole turn that a move means, with the plan that the table keeps after it."""
        return [move]

    def calm(self, state: Any, roll: Roll) -> tuple[str, ...] | None:
        """Return the faces with which a planned turn goes on, or None if no plan outlasts them."""
        return None

    def habit(self, match: Match[R], view: Any, played: Any, best: Any) -> Habit | None:
        """Return the kind of mistake that a move is, if it has one. It may ask `match.coach`."""
        return None
