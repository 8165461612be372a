"""A contest compares solo, timed attempts at one course, each raced at a table of its own."""

from msgspec import Struct

from pacenote.core.match import Match
from pacenote.core.protocol import Hint


class Attempt(Struct, frozen=True):
    """A table that has one of these is raced alone, and records any advice that it is given."""

    contest: str
    """The attempts that share this are compared. It has 32 characters at most."""
    course_id: str
    """It names the kept course that is raced."""
    stage: int = 1
    """It counts from 1, in a course that has several."""
    ghost: str = ""
    """It is the run to race against, as its game writes it."""


class Run(Struct, frozen=True):
    """This is an attempt that is over."""

    table_id: str
    """Only its own driver may be told this. Anybody else gets the `public_id`."""
    public_id: str
    contest: str
    course_id: str
    stage: int
    driver: str
    date: str
    seconds: float | None
    """It is None if the run sets no time."""
    hinted: bool | None
    """It is none if the server stopped before it took the time."""
    luck: float | None
    attempt: int
    """It counts from 1, among the `attempts` started in this contest under its driver's name."""
    attempts: int


def took_hint(match: Match) -> bool:
    return any(isinstance(step.given, Hint) for step in match.steps)
