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
class Sample:
    size: int = 0
    total: Fraction = Fraction(0)
    squares: Fraction = Fraction(0)

    @classmethod
    def of(cls, value: float, times: int = 1) -> "Sample":
        exact = Fraction(value)
        return cls(times, times * exact, times * exact**2)

    def __add__(self, other: "Sample") -> "Sample":
        size = self.size + other.size
        return Sample(size, self.total + other.total, self.squares + other.squares)

    @property
    def mean(self) -> float | None:
        return float(self.total / self.size) if self.size else None

    @property
    def standard_error(self) -> float | None:
        if self.size < 2:
            return None
        variance = (self.squares - self.total**2 / self.size) / (self.size - 1)
        return sqrt(variance / self.size)


@dataclass(frozen=True)
class SeatTally:
    wins: Fraction = Fraction(0)
    finishes: int = 0
    seconds: Sample = Sample()

    def __add__(self, other: "SeatTally") -> "SeatTally":
        wins, finishes = self.wins + other.wins, self.finishes + other.finishes
        return SeatTally(wins, finishes, self.seconds + other.seconds)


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
            seconds = Sample() if scored is None else Sample.of(scored, times)
            seats[seat] += SeatTally(wins, times * finished, seconds)
        return cls(tuple(seats), len(races), steps)

    def __add__(self, other: "Tally") -> "Tally":
        seats = tuple(a + b for a, b in zip(self.seats, other.seats, strict=True))
        return Tally(seats, self.races + other.races, self.steps + other.steps)
