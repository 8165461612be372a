"""A race as text, from which a worker process rebuilds it."""

import json
from collections.abc import Sequence
from typing import NamedTuple, Self

from pacenote.core.match import Dice, Match, Seat
from pacenote.core.record import read_record, write_record
from pacenote.hosting.table_log import play_entry
from pacenote.kit.registry import find_game
from pacenote.store.log import LogEntry, TakeBack


def opening_record(match: Match) -> str:
    """Return the private record of a race before its first step."""
    return _record(match, match.opening_seats, match.dice, match.date)


def grid_record(match: Match) -> str:
    """Return an opening record with nothing of this one race: no names, no date and no seed."""
    seats = [Seat(f"Seat {number + 1}") for number in range(len(match.opening_seats))]
    return _record(match, seats, Dice.seeded(0), "")


def _record(match: Match, seats: Sequence[Seat], dice: Dice, date: str) -> str:
    version = match.rules_version
    empty = Match(
        match.course, match.options, seats, dice, date, entries_follow=True, rules_version=version
    )
    return write_record(empty, private=True)


class Transcript(NamedTuple):
    """It holds the race's secrets, and so is for a worker alone."""

    opening: str
    entries: Sequence[LogEntry] = ()

    @classmethod
    def at_the_start(cls, match: Match) -> Self:
        return cls(opening_record(match))

    def replay(self) -> Match:
        match = read_record(json.loads(self.opening), find_game)
        for entry in self.entries:
            if isinstance(entry, TakeBack):
                match.rewind(entry.steps)
            else:
                play_entry(match, entry)
        return match
