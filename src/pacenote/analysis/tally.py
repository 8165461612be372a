"""Running totals over races. They are exact, so the order of adding cannot change a result."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

from pacenote.core.protocol import Standing
from pacenote.kit.places import winners


def win_shares(rows: Sequence[Standing]) -> list[Fraction]:
    """Drivers who tie split the win, and a race from which everyone is out has none."""
    won = {row.seat for row in winners(rows)}
    return [Fraction(int(row.seat in won), max(len(won), 1)) for row in rows]


@dataclass(frozen=True)
class SeatTally:
    wins: Fraction = Fraction(0)
    finishes: int = 0
    timed: int = 0
    seconds: Fraction = Fraction(0)
    squares: Fraction = Fraction(0)

    def __add__(self, other: "SeatTally") -> "SeatTally":
        return SeatTally(
            self.wins + other.wins,
            self.finishes + other.finishes,
            self.timed + other.timed,
            self.seconds + other.seconds,
            self.squares + other.squares,
        )

    @property
    def mean(self) -> float | None:
        return float(self.seconds / self.timed) if self.timed else None

    @property
    def standard_error(self) -> float | None:
        if self.timed < 2:
            return None
        variance = (self.squares - self.seconds**2 / self.timed) / (self.timed - 1)
        return sqrt(variance / self.timed)


@dataclass(frozen=True)
class Tally:
    seats: tuple[SeatTally, ...]
    races: int = 0
    steps: int = 0

    @classmethod
    def of(cls, races: Sequence[Sequence[Standing]], drivers: int, steps: int) -> "Tally":
        """Sum the standings of some races. Fractions are slow, so like rows are counted first."""
        alike = Counter[tuple[int, int, bool, float | None]]()
        for rows in races:
            won = [row.seat for row in winners(rows)]
            for row in rows:
                sharers = len(won) if row.seat in won else 0
                alike[row.seat, sharers, not row.reason, row.scored_seconds] += 1
        seats = [SeatTally()] * drivers
        for (seat, sharers, finished, scored), times in alike.items():
            wins = Fraction(times, sharers) if sharers else Fraction(0)
            timed, seconds = times * (scored is not None), Fraction(scored or 0)
            sums = timed * seconds, timed * seconds**2
            seats[seat] += SeatTally(wins, times * finished, timed, *sums)
        return cls(tuple(seats), len(races), steps)

    def __add__(self, other: "Tally") -> "Tally":
        seats = tuple(a + b for a, b in zip(self.seats, other.seats, strict=True))
        return Tally(seats, self.races + other.races, self.steps + other.steps)
