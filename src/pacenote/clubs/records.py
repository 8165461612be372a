"""A member's record and form, and the club's ratings."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from pacenote.clubs.classification import Line
from pacenote.clubs.ratings import Rated, ratings
from pacenote.clubs.results import counting, results_of
from pacenote.store.clubs.books import Books
from pacenote.store.clubs.rows import Member, Round


class Start(NamedTuple):
    round: Round
    line: Line
    field: int
    """It is the number who started."""


@dataclass
class Record:
    starts: list[Start]
    """The latest comes first."""

    @property
    def places(self) -> list[int]:
        return [start.line.place for start in self.starts if start.line.place]

    @property
    def stage_wins(self) -> int:
        return sum(start.line.stage_wins for start in self.starts)


def _closed(books: Books, club_id: str, now: float) -> list[Round]:
    return sorted(counting(books.rounds.all(club_id=club_id), now), key=lambda each: each.closes)


def record_of(books: Books, member: Member, now: float) -> Record:
    driven = {d.round_id for d in books.drives.all(member_id=member.id) if d.source != "none"}
    rounds = [each for each in _closed(books, member.club_id, now) if each.id in driven]
    results = results_of(books, rounds, now)
    starts: list[Start] = []
    for round_ in reversed(rounds):
        lines = [line for line in results[round_.id] if line.drive.source != "none"]
        starts += (Start(round_, line, len(lines)) for line in lines if line.member.id == member.id)
    return Record(starts)


def club_ratings(books: Books, club_id: str, now: float) -> dict[str, list[Rated]]:
    """Return each game's ratings, by the game's name."""
    rounds, by_game = _closed(books, club_id, now), defaultdict(list)
    results = results_of(books, rounds, now)
    for round_ in rounds:
        by_game[round_.game].append(results[round_.id])
    return {game: rated for game, raced in by_game.items() if (rated := ratings(raced))}
