"""Two courses or sets of options, raced in pairs on the same seeds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from pacenote.analysis.counts import Amount, Counts
from pacenote.analysis.simulation import RaceSetup
from pacenote.analysis.summaries import best_play, playtest_of, summary_of
from pacenote.core.match import Match

Unit = Literal["share", "seconds", "number"]


class Metric(NamedTuple):
    order: int
    name: str
    unit: Unit


_CHOICES = 10**6
"""This is the order of a choice's metric, which reads 0 in a race that lacks it."""
_VARIETY = Metric(_CHOICES - 1, "different choices that best makes", "number")


@dataclass(frozen=True)
class Pairs:
    races: int = 0
    sums: Counts = field(default_factory=Counts)

    def __add__(self, other: "Pairs") -> "Pairs":
        return Pairs(self.races + other.races, self.sums + other.sums)

    def counted(self, metric: Metric) -> int:
        """Count the pairs in which both races had a reading."""
        return self.races if metric.order == _CHOICES else self.sums["pairs"][metric]


@dataclass(frozen=True)
class Pairing:
    a: RaceSetup
    b: RaceSetup
    labels: Sequence[str]
    size: int

    def __call__(self, numbers: range) -> Pairs:
        sums, sides = Counts(), [(setup, setup.racer()) for setup in (self.a, self.b)]
        for number in numbers:
            first, second = (self._read(setup, number, raced(number)) for setup, raced in sides)
            for metric in first.keys() | second.keys():
                if metric.order == _CHOICES or (metric in first and metric in second):
                    a, b = first.get(metric, 0), second.get(metric, 0)
                    row = {"pairs": 1, "a": a, "b": b, "squares": (b - a) ** 2, "unequal": a != b}
                    for column, amount in row.items():
                        sums.add(column, metric, amount)
        return Pairs(len(numbers), sums)

    def _read(self, setup: RaceSetup, number: int, match: Match) -> dict[Metric, Amount]:
        labels = [self.labels[setup.driver_in(seat, number)] for seat in range(len(self.labels))]
        readings = dict(_readings(match, labels, order=self.labels))
        _, taken = best_play(match)
        if taken:
            readings[_VARIETY] = len(taken)
        for choice, times in taken.items():
            if not choice.place:
                readings[Metric(_CHOICES, f"best chooses {choice.what}", "number")] = times
        return readings


def _readings(
    match: Match, labels: Sequence[str], order: Sequence[str]
) -> Iterator[tuple[Metric, Amount]]:
    summary, seats = summary_of(match), len(labels)
    by_label = defaultdict(list)
    for label, win in zip(labels, summary.wins, strict=True):
        by_label[label].append(win)
    for label, wins in by_label.items() if len(by_label) > 1 else ():
        yield Metric(order.index(label), f"{label} wins", "share"), Fraction(sum(wins), len(wins))
    if seats > 1:
        yield Metric(1000, "seat 1 wins", "share"), summary.wins[0]
    out = sum(bool(row.reason) for row in summary.rows)
    yield Metric(1001, "starters put out", "share"), Fraction(out, seats)
    playtest, setbacks = playtest_of(match), sum(map(len, summary.setbacks))
    if playtest.setbacks_are:
        yield Metric(1002, "setbacks for each starter", "number"), Fraction(setbacks, seats)
    yield Metric(1003, f"{playtest.turn}s", "number"), summary.length
    if times := [Fraction(round(time * 100), 100) for time in summary.times]:
        yield Metric(1004, "winning time", "seconds"), times[0]
        if times[1:]:
            yield Metric(1005, "winning margin", "seconds"), times[1] - times[0]
    if summary.leaders:
        yield Metric(1006, "lead changes", "number"), summary.lead_changes
        if (leader := summary.leader_at(2)) is not None:
            yield Metric(1007, "halfway leader wins", "share"), summary.wins[leader]
