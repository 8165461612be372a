"""What a game's pages may ask about contests, and what the shared table asks in return."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from fastapi import Response
from msgspec import Struct

from pacenote.core.game import BaseGame, Course, course_data
from pacenote.core.match import Match
from pacenote.kit.contests import Attempt, Run
from pacenote.kit.web.table import Beat


class Contests(Protocol):
    """One visitor sees the server's contests as this. Call it with no table open."""

    def start(self, match: Match, attempt: Attempt, typed_dice: bool, hints: bool) -> str:
        """Store a race for one seat as this visitor's attempt. Return its table's id."""

    def runs(self, game: BaseGame, contest: str | None = None) -> list[Run]:
        """Return the runs of one of the game's contests, or of all, the earliest first."""

    def started(self) -> dict[str, int]:
        """Count each contest's attempts, whether finished, abandoned or since deleted."""

    def mine(self) -> set[str]:
        """Return the ids of the tables at which this visitor takes part."""

    def under_way(self, contest: str) -> str | None:
        """Return the table's id of this visitor's latest unfinished attempt, if there is one."""

    def race_of(self, run: Run) -> Match | None:
        """Return a run as it was raced, unless it has been deleted."""

    def par(self, match: Match) -> float | None:
        """Return the seconds that best play expects, or None while that is being worked out."""

    def answer_with_par(self, match: Match, show: Callable[[float], Response]) -> Response:
        """Answer with `show(par)`, or until it is known with progress for `data-waiting`."""


class Pacing(Struct, frozen=True):
    """A frame of an attempt shows these too, to compare it with par and with its ghost."""

    beats: Sequence[Beat] = ()
    overlay: str = ""
    standings: str = ""
    verdict: str = ""


_DRESSING = {"name", "description", "scenery", "theme", "look"}


def _undressed(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _undressed(each) for key, each in data.items() if key not in _DRESSING}
    return list(map(_undressed, data)) if isinstance(data, list) else data


def _as_raced(course: Course) -> object:
    """A course is the same one under any other name or scenery."""
    return _undressed(course_data(course))


class ContestUI:
    """A game gives one of these as `Browser.contests`, to say more about its attempts."""

    def helps(self, advised: Course, attempted: Course) -> bool:
        """Return whether advice about one of the game's courses helps in an attempt at another."""
        return _as_raced(advised) == _as_raced(attempted)

    def ghost(self, match: Match) -> str:
        """Return a solo race that is over as a ghost for `with_ghost`, or nothing for none.

        It is stored, so it must stay readable, and it holds no name.
        """
        return ""

    def with_ghost(self, match: Match, ghost: str, steps: range) -> Pacing:
        """Return what the leader's ghost adds to the frame of these steps of a solo race."""
        return Pacing()

    def pacing(self, match: Match, attempt: Attempt, par: float | None, steps: range) -> Pacing:
        """Return what is added to the frame that shows these steps."""
        return Pacing()
