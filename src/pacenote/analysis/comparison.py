"""Two courses or sets of options, raced in pairs on the same seeds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from pacenote.analysis.ledger import Amount, Ledger
from pacenote.analysis.simulation import Entry
from pacenote.analysis.stories import best_play, playtest_of, story_of
from pacenote.core.match import Match

Unit = Literal["share", "seconds", "number"]


class Gauge(NamedTuple):
    """Something that can be read from one race."""

    order: int
    name: str
    unit: Unit


_CHOICES = 10**6
"""The order of a choice's gauge. In a race that lacks one, it reads 0."""


@dataclass(frozen=True)
class Pairs:
    races: int = 0
    sums: Ledger = field(default_factory=Ledger)

    def __add__(self, other: "Pairs") -> "Pairs":
        return Pairs(self.races + other.races, self.sums + other.sums)

    def counted(self, gauge: Gauge) -> int:
        """The pairs in which both races had a reading."""
        return self.races if gauge.order == _CHOICES else self.sums["pairs"][gauge]


@dataclass(frozen=True)
class Pairing:
    a: Entry
    b: Entry
    labels: Sequence[str]
    size: int

    def __call__(self, numbers: range) -> Pairs:
        sums = Ledger()
        for number in numbers:
            first, second = (self._read(entry, number) for entry in (self.a, self.b))
            for gauge in first.keys() | second.keys():
                if gauge.order == _CHOICES or (gauge in first and gauge in second):
                    a, b = first.get(gauge, 0), second.get(gauge, 0)
                    row = {"pairs": 1, "a": a, "b": b, "squares": (b - a) ** 2, "unequal": a != b}
                    for column, amount in row.items():
                        sums.add(column, gauge, amount)
        return Pairs(len(numbers), sums)

    def _read(self, entry: Entry, number: int) -> dict[Gauge, Amount]:
        match = entry.raced(number)
        labels = [self.labels[entry.driver_in(seat, number)] for seat in range(len(self.labels))]
        readings = dict(_readings(match, labels, order=self.labels))
        _, taken = best_play(match)
        if taken:
            readings[Gauge(_CHOICES - 1, "different choices that best makes", "number")] = len(
                taken
            )
        for choice, times in taken.items():
            if not choice.place:
                readings[Gauge(_CHOICES, f"best chooses {choice.what}", "number")] = times
        return readings


def _readings(
    match: Match, labels: Sequence[str], order: Sequence[str]
) -> Iterator[tuple[Gauge, Amount]]:
    story, seats = story_of(match), len(labels)
    by_label = defaultdict(list)
    for label, win in zip(labels, story.wins, strict=True):
        by_label[label].append(win)
    for label, wins in by_label.items() if len(by_label) > 1 else ():
        yield Gauge(order.index(label), f"{label} wins", "share"), Fraction(sum(wins), len(wins))
    if seats > 1:
        yield Gauge(1000, "seat 1 wins", "share"), story.wins[0]
    out = sum(bool(row.reason) for row in story.rows)
    yield Gauge(1001, "starters put out", "share"), Fraction(out, seats)
    playtest, setbacks = playtest_of(match), sum(map(len, story.setbacks))
    if playtest.setbacks_are:
        yield Gauge(1002, "setbacks for each starter", "number"), Fraction(setbacks, seats)
    yield Gauge(1003, f"{playtest.turn}s", "number"), story.length
    if times := [Fraction(round(time * 100), 100) for time in story.times]:
        yield Gauge(1004, "winning time", "seconds"), times[0]
        if times[1:]:
            yield Gauge(1005, "winning margin", "seconds"), times[1] - times[0]
    if story.leaders:
        yield Gauge(1006, "lead changes", "number"), story.lead_changes
        if (leader := story.leader_at(2)) is not None:
            yield Gauge(1007, "halfway leader wins", "share"), story.wins[leader]
