"""One finished race, boiled down to what reports, comparisons and sheets use."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from pacenote.analysis.tally import win_shares
from pacenote.core.match import Match
from pacenote.core.protocol import Result, Standing
from pacenote.kit.playtest import Choice, Playtest, Setback
from pacenote.kit.registry import game_of

BEST = "best"


@dataclass(frozen=True)
class RaceSummary:
    """Its lists are by seat."""

    rows: list[Standing]
    wins: list[Fraction]
    groups: list[dict[str, str]]
    setbacks: list[list[Setback]]
    length: int
    leaders: list[int | None]
    """The last is the winner. There are none for a driver alone, or if the game does not say."""

    @property
    def lead_changes(self) -> int:
        ahead = [seat for seat in self.leaders if seat is not None]
        return sum(a != b for a, b in pairwise(ahead))

    def leader_at(self, quarter: int) -> int | None:
        """Return who led at the last look before so many quarters of the race were gone."""
        looks = len(self.leaders) * quarter // 4
        return self.leaders[looks - 1] if looks else None

    @property
    def times(self) -> list[float]:
        """Return the finishers' times, the quickest first."""
        return sorted(row.seconds for row in self.rows if row.seconds is not None)


def playtest_of(match: Match) -> Playtest:
    return game_of(match).playtest(match.rules)


def summary_of(match: Match) -> RaceSummary:
    assert isinstance(match.pending, Result)
    playtest, seats = playtest_of(match), range(len(match.seats))
    rows = sorted(match.pending.standings, key=lambda row: row.seat)
    wins = win_shares(rows)
    setbacks: list[list[Setback]] = [[] for _ in seats]
    for setback in playtest.setbacks(match):
        setbacks[setback.seat].append(setback)
    winner = next((seat for seat in seats if wins[seat] == 1), None)
    leaders = playtest.leaders(match) if len(seats) > 1 else None
    return RaceSummary(
        rows=rows,
        wins=wins,
        groups=[playtest.groups(match, seat) for seat in seats],
        setbacks=setbacks,
        length=playtest.length(match),
        leaders=[] if leaders is None else [*leaders, winner],
    )


def best_play(match: Match) -> tuple[Counter[Choice], Counter[Choice]]:
    """Count how often each choice was offered to a race's `best` bots, and how often taken."""
    playtest = playtest_of(match)
    offered: Counter[Choice] = Counter()
    taken: Counter[Choice] = Counter()
    for number, seat in enumerate(match.seats):
        for fork in playtest.forks(match, number) if seat.bot == BEST else ():
            offered.update(fork.offered)
            taken.update(fork.taken)
    return offered, taken
