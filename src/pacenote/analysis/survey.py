"""The work of a simulation: its races, and for a report some duels that test skill."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from pacenote.analysis import sheet
from pacenote.analysis.counts import Counts
from pacenote.analysis.regret import Regret, added, regrets_in
from pacenote.analysis.simulation import RaceSetup
from pacenote.analysis.summaries import BEST, summary_of
from pacenote.analysis.tally import Tally, win_shares
from pacenote.core.match import Seat
from pacenote.core.protocol import Measurement, Standing

RIVALS = ("club", "novice", "random")
MOST_DUELS = 400
"""So many duels against each rival pin a win rate to within five points."""


@dataclass(frozen=True)
class Gathered:
    tally: Tally
    counts: Counts = field(default_factory=Counts)
    tasks: int = 0
    rows: str = ""
    """These are of one part only: they go to a file as they come, and a sum drops them."""
    regrets: tuple[Regret, ...] = ()
    """Each driver has one, if they were asked for."""

    def __add__(self, other: "Gathered") -> "Gathered":
        tally, counts = self.tally + other.tally, self.counts + other.counts
        return Gathered(
            tally, counts, self.tasks + other.tasks, regrets=added(self.regrets, other.regrets)
        )


def duels_for(races: int) -> int:
    """Return the duels for each rival: half the races, shared evenly between the two seats."""
    return min(-(-races // 4) * 2, MOST_DUELS, races)


@dataclass(frozen=True)
class Survey:
    setup: RaceSetup
    races: int
    report: bool = False
    raw: bool = False
    regret: bool = False

    @property
    def duels(self) -> int:
        return duels_for(self.races) if self.report else 0

    @property
    def size(self) -> int:
        return self.races + self.duels * len(RIVALS)

    @cached_property
    def _ladder(self) -> list[RaceSetup]:
        return [
            replace(
                self.setup,
                seats=(Seat(BEST, BEST), Seat(rival, rival)),
                seed=f"{self.setup.seed}/{rival}",
                picks=(),
                rotate=True,
            )
            for rival in RIVALS
        ]

    def _task(self, task: int) -> tuple[int, int]:
        """Return a race's number, and 0 or else its rival's from 1.

        Duels are dealt in among the first races, so that a run that is cut short has both.
        """
        if task < self.duels * (1 + len(RIVALS)):
            return divmod(task, 1 + len(RIVALS))
        return task - self.duels * len(RIVALS), 0

    def __call__(self, tasks: range) -> Gathered:
        setup, counts, steps = self.setup, Counts(), 0
        racers = [each.racer() for each in (setup, *self._ladder)]
        results: list[Sequence[Standing]] = []
        rows: list[Sequence[object]] = []
        regrets = (Regret(),) * len(setup.seats) * self.regret
        for number, rival in map(self._task, tasks):
            match = racers[rival](number)
            if self.report:
                counts.enter_choices(match)
            if rival:
                duel = self._ladder[rival - 1].standings(number, match)
                wins, losses = win_shares(sorted(duel, key=lambda row: row.seat))
                counts.enter_duel(RIVALS[rival - 1], wins, losses)
                continue
            results.append(setup.standings(number, match))
            steps += sum([type(step.given) is not Measurement for step in match.steps])
            if self.regret:
                regrets = added(regrets, regrets_in(setup, number, match))
            if self.report or self.raw:
                summary = summary_of(match)
                if self.report:
                    counts.enter_race(match, summary)
                if self.raw:
                    rows += sheet.rows(setup, number, match, summary)
        tally = Tally.of(results, len(setup.seats), steps)
        return Gathered(tally, counts, len(tasks), sheet.as_csv(rows), regrets)
