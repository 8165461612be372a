"""Two courses or sets of options, raced in pairs on the same seeds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from pacenote.analysis.counts import Amount, Counts
from pacenote.analysis.simulation import Entry
from pacenote.analysis.stories import best_play, playtest_of, story_of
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
    a: Entry
    b: Entry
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

    def _read(self, setup: Entry, number: int, match: Match) -> dict[Metric, Amount]:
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
    story, seats = story_of(match), len(labels)
    by_label = defaultdict(list)
    for label, win in zip(labels, story.wins, strict=True):
        by_label[label].append(win)
    for label, wins in by_label.items() if len(by_label) > 1 else ():
        yield Metric(order.index(label), f"{label} wins", "share"), Fraction(sum(wins), len(wins))
    if seats > 1:
        yield Metric(1000, "seat 1 wins", "share"), story.wins[0]
    out = sum(bool(row.reason) for row in story.rows)
    yield Metric(1001, "starters put out", "share"), Fraction(out, seats)
    playtest, setbacks = playtest_of(match), sum(map(len, story.setbacks))
    if playtest.setbacks_are:
        yield Metric(1002, "setbacks for each starter", "number"), Fraction(setbacks, seats)
    yield Metric(1003, f"{playtest.turn}s", "number"), story.length
    if times := [Fraction(round(time * 100), 100) for time in story.times]:
        yield Metric(1004, "winning time", "seconds"), times[0]
        if times[1:]:
            yield Metric(1005, "winning margin", "seconds"), times[1] - times[0]
    if story.leaders:
        yield Metric(1006, "lead changes", "number"), story.lead_changes
        if (leader := story.leader_at(2)) is not None:
            yield Metric(1007, "halfway leader wins", "share"), story.wins[leader]
