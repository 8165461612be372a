"""A season's standings, from the classifications of its closed rounds."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from pacenote.clubs.classification import Line, ranked
from pacenote.core.language import tr_later
from pacenote.store.clubs.rows import Member, Round, Scoring

T = TypeVar("T")

PRESETS = {
    tr_later("World rally, top ten"): (25, 18, 15, 12, 10, 8, 6, 4, 2, 1),
    tr_later("Classic, top six"): (10, 6, 4, 3, 2, 1),
    tr_later("Top eight"): (10, 8, 6, 5, 4, 3, 2, 1),
    tr_later("Club, top twenty"): (
        30,
        25,
        21,
        18,
        16,
        15,
        14,
        13,
        12,
        11,
        10,
        9,
        8,
        7,
        6,
        5,
        4,
        3,
        2,
        1,
    ),
}
TIE_BREAK = tr_later(
    "Ties go to more wins, then more second places, and so on, over all rounds. "
    "Those still level share the place."
)


@dataclass(slots=True)
class Tally(Generic[T]):
    """A driver's season, or a team's."""

    who: T
    by_round: dict[str, int] = field(default_factory=dict)
    """It holds the points from each round that they started, by the round's id."""
    finishes: list[int] = field(default_factory=list)
    dropped: frozenset[str] = frozenset()
    points_off: int = 0
    points: int = 0
    place: int | None = None
    lines: dict[str, Line] = field(default_factory=dict)

    @property
    def wins(self) -> int:
        return self.finishes.count(1)


def driver_standings(
    scoring: Scoring, members: Iterable[Member], rounds: Mapping[str, Sequence[Line]]
) -> list[Tally[Member]]:
    """List everyone who has a line in these rounds, and then the other `members` with no place."""
    tallies = {member.id: Tally(member) for member in members}
    for round_id, lines in rounds.items():
        for line in lines:
            if (tally := tallies.get(line.member.id)) is None:
                tally = tallies[line.member.id] = Tally(line.member)
            tally.lines[round_id] = line
            tally.points_off += line.points_off
            if line.status in ("finished", "retired", "unfinished"):
                tally.by_round[round_id] = line.points
            if line.place:
                tally.finishes.append(line.place)
    for tally in tallies.values() if scoring.best_of else ():
        best_first = sorted(tally.by_round, key=tally.by_round.__getitem__, reverse=True)
        tally.dropped = frozenset(best_first[scoring.best_of :])
    return _placed(sorted(tallies.values(), key=lambda tally: tally.who.name.casefold()))


def team_standings(scoring: Scoring, rounds: Mapping[str, Sequence[Line]]) -> list[Tally[str]]:
    """In each round, a team scores with its best few drivers. Every round counts."""
    tallies: dict[str, Tally[str]] = {}
    for round_id, lines in rounds.items():
        teams: dict[str, list[Line]] = defaultdict(list)
        for line in lines:
            if line.drive.team and line.status in ("finished", "retired", "unfinished"):
                teams[line.drive.team].append(line)
        for team, drivers in teams.items():
            scorers = sorted(drivers, key=lambda line: -line.points)[: scoring.team_scorers]
            tally = tallies.setdefault(team, Tally(team))
            tally.by_round[round_id] = sum(line.points for line in scorers)
            tally.finishes += (line.place for line in scorers if line.place)
    return _placed(sorted(tallies.values(), key=lambda tally: tally.who.casefold()))


def _placed(tallies: Sequence[Tally[T]]) -> list[Tally[T]]:
    for tally in tallies:
        counted = (points for key, points in tally.by_round.items() if key not in tally.dropped)
        tally.points = sum(counted) - tally.points_off
    if not any(tally.finishes for tally in tallies):
        return list(tallies)
    order = ranked((tally for tally in tallies if tally.by_round), _countback)
    for place, tally in order:
        tally.place = place
    return [tally for _, tally in order] + [tally for tally in tallies if not tally.by_round]


def _countback(tally: Tally[T]) -> tuple[object, ...]:
    """Sorted finishes compare as counts of wins and so on do, once no finish ranks below any."""
    return not tally.finishes, -tally.points, (*sorted(tally.finishes), float("inf"))


def could_start(member: Member, round_: Round) -> bool:
    """Return whether a member belonged to the club while a round was open."""
    return member.joined < round_.closes and (member.left is None or member.left > round_.opens)
