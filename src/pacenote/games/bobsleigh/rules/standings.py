"""Rules 1.2 and 6.2 say who leads."""

from collections.abc import Sequence

from msgspec import Struct

from pacenote.core.language import tr_later
from pacenote.core.protocol import Standing
from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.options import Options
from pacenote.games.bobsleigh.rules import timing
from pacenote.games.bobsleigh.rules.push import STANDARD
from pacenote.games.bobsleigh.state import Bob, Public

_CRASHED, _RESIGNED = tr_later("crashed"), tr_later("resigned")


class Placing(Struct, frozen=True):
    place: int
    seat: int
    bob: Bob
    out: str
    """It is empty, "crashed" or "resigned"."""


def _rank(out: str, bob: Bob) -> tuple[bool, int, int]:
    return bool(out), -bob.completed if out else 0, bob.total


def shared_places(ranks: Sequence[tuple[bool, int, int]]) -> list[int]:
    """Return the places of sorted ranks. Equal ones share a place."""
    places: list[int] = []
    for index, rank in enumerate(ranks):
        places.append(places[-1] if index and rank == ranks[index - 1] else index + 1)
    return places


def placings(state: Public) -> list[Placing]:
    """Return every bob, the leader first. Between runs these are the standings."""
    rows = [
        (seat, bob, _CRASHED if bob.out else _RESIGNED if team.resigned else "")
        for seat, team in enumerate(state.teams)
        for bob in team.bobs
    ]
    rows.sort(key=lambda row: _rank(row[2], row[1]))
    places = shared_places([_rank(out, bob) for _, bob, out in rows])
    return [Placing(place, *row) for place, row in zip(places, rows, strict=True)]


def scored(track: Track, options: Options, bob: Bob) -> int:
    """Time a crash as under "penalty", and a run not taken as a standard one (chapter 8)."""
    segments = len(track.corners) + 1
    total = bob.total + (options.runs - len(bob.descents)) * segments * STANDARD
    if bob.descents and (last := bob.descents[-1]).time is None:
        pace = timing.pace(options, last.push, last.corners[-1].time if last.corners else last.push)
        total += last.split + pace * (len(track.corners) - len(last.corners))
    return total + timing.CRASH_PENALTY * (bob.completed < options.runs)


def standings(track: Track, options: Options, state: Public) -> tuple[Standing, ...]:
    """A player stands where their best bob does."""
    best: dict[int, Placing] = {}
    for placing in placings(state):
        best.setdefault(placing.seat, placing)
    places = shared_places([_rank(row.out, row.bob) for row in best.values()])
    return tuple(
        Standing(
            seat=row.seat,
            place=place,
            finished=not row.out,
            seconds=None if row.out else row.bob.total / 100,
            scored_seconds=scored(track, options, row.bob) / 100,
            reason=row.out,
        )
        for place, row in zip(places, best.values(), strict=True)
    )
