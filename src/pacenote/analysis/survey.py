"""The job of a simulation: its races, and for a report some duels that test skill."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from pacenote.analysis import sheet
from pacenote.analysis.ledger import Ledger
from pacenote.analysis.simulation import Entry
from pacenote.analysis.stories import BEST, story_of
from pacenote.analysis.tally import Tally, win_shares
from pacenote.core.match import Seat
from pacenote.core.protocol import Measurement, Standing

RIVALS = ("club", "novice", "random")
MOST_DUELS = 400
"""Against each rival. They pin a win rate to within five points."""


@dataclass(frozen=True)
class Gathered:
    tally: Tally
    ledger: Ledger = field(default_factory=Ledger)
    jobs: int = 0
    rows: str = ""
    """Of one part only: they go to a file as they come, and a sum drops them."""

    def __add__(self, other: "Gathered") -> "Gathered":
        return Gathered(
            self.tally + other.tally, self.ledger + other.ledger, self.jobs + other.jobs
        )


def duels_for(races: int) -> int:
    """Against each rival: half as many as the races, and as often from one seat as the other."""
    return min(-(-races // 4) * 2, MOST_DUELS, races)


@dataclass(frozen=True)
class Survey:
    entry: Entry
    races: int
    report: bool = False
    raw: bool = False

    @property
    def duels(self) -> int:
        return duels_for(self.races) if self.report else 0

    @property
    def size(self) -> int:
        return self.races + self.duels * len(RIVALS)

    @cached_property
    def _ladder(self) -> list[Entry]:
        return [
            replace(
                self.entry,
                seats=(Seat(BEST, BEST), Seat(rival, rival)),
                seed=f"{self.entry.seed}/{rival}",
                picks=(),
                rotate=True,
            )
            for rival in RIVALS
        ]

    def _job(self, job: int) -> tuple[int, int]:
        """A race's number, and 0 or else its rival's from 1.

        Duels are dealt in among the first races, so that a run that is cut short has both.
        """
        if job < self.duels * (1 + len(RIVALS)):
            return divmod(job, 1 + len(RIVALS))
        return job - self.duels * len(RIVALS), 0

    def __call__(self, jobs: range) -> Gathered:
        entry, ledger, steps = self.entry, Ledger(), 0
        racers = [each.racer() for each in (entry, *self._ladder)]
        results: list[Sequence[Standing]] = []
        rows: list[Sequence[object]] = []
        for number, rival in map(self._job, jobs):
            match = racers[rival](number)
            if self.report:
                ledger.enter_choices(match)
            if rival:
                duel = self._ladder[rival - 1].standings(number, match)
                wins, losses = win_shares(sorted(duel, key=lambda row: row.seat))
                ledger.enter_duel(RIVALS[rival - 1], wins, losses)
                continue
            results.append(entry.standings(number, match))
            steps += sum([type(step.given) is not Measurement for step in match.steps])
            if self.report or self.raw:
                story = story_of(match)
                if self.report:
                    ledger.enter_race(match, story)
                if self.raw:
                    rows += sheet.rows(entry, number, match, story)
        tally = Tally.of(results, len(entry.seats), steps)
        return Gathered(tally, ledger, len(jobs), sheet.as_csv(rows))
