"""How a race ended."""

from dataclasses import dataclass

from pacenote.core.match import Match
from pacenote.core.protocol import Result
from pacenote.kit.places import places


@dataclass(frozen=True, kw_only=True)
class Standing:
    """This is one driver's result."""

    place: int | None
    """It counts from 1, and ties share it. It is None if everyone is out, so that nobody won."""
    seat: int
    """It counts from 1, as in a record."""
    name: str
    bot: str | None
    finished: bool
    seconds: float | None
    """It is a finisher's time, in a timed game."""
    reason: str | None
    """It says why the driver is out, and is None for one who finished or was still running."""


def standings(match: Match) -> tuple[Standing, ...]:
    if not isinstance(match.pending, Result):
        return ()
    return tuple(
        Standing(
            place=place,
            seat=row.seat + 1,
            name=match.names[row.seat],
            bot=match.seats[row.seat].bot,
            finished=row.finished,
            seconds=row.seconds,
            reason=row.reason or None,
        )
        for place, row in places(match.pending.standings)
    )
