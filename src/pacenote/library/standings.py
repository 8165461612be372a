"""How a race ended."""

from dataclasses import dataclass

from pacenote.core.match import Match
from pacenote.core.protocol import Result
from pacenote.kit.places import places


@dataclass(frozen=True, kw_only=True)
class Standing:
    """One driver's result."""

    place: int | None
    """From 1. Drivers who tie share a place. None if everyone is out, so that nobody won."""
    seat: int
    """From 1, as in a record."""
    name: str
    bot: str | None
    finished: bool
    seconds: float | None
    """A finisher's time, in a timed game."""
    reason: str | None
    """Why the driver is out. None for a finisher, or one still running when the race ended."""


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
