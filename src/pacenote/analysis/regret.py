"""What drivers' decisions lose to best play, over many races.

A loss is fixed before the dice fall. So its mean is the mean gap between a driver's result and
best play's, without the luck that makes that gap so noisy.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import fsum

from pacenote.analysis.review import Account, review
from pacenote.analysis.simulation import RaceSetup
from pacenote.analysis.tally import Sample
from pacenote.core.coaching import Unit
from pacenote.core.errors import BadInput
from pacenote.core.match import Match
from pacenote.kit.solving.progress import watching


@dataclass(frozen=True)
class Regret:
    lost: Sample = field(default_factory=Sample)
    raw: Sample = field(default_factory=Sample)
    """It is how far the results fell short of what best play expects, luck and all."""
    estimates: frozenset[str] = frozenset()

    @classmethod
    def of(cls, account: Account, unit: Unit) -> "Regret":
        gap = account.actual - account.expected
        reasons = frozenset(filter(None, account.estimate.split(", ")))
        spent = fsum(each.lost - each.wasted for each in account.decisions)
        lost = Sample.of(account.lost - spent)
        return cls(lost, Sample.of(gap if unit == "seconds" else -gap), reasons)

    def __add__(self, other: "Regret") -> "Regret":
        reasons = self.estimates | other.estimates
        return Regret(self.lost + other.lost, self.raw + other.raw, reasons)


def added(some: Sequence[Regret], others: Sequence[Regret]) -> tuple[Regret, ...]:
    return tuple(a + b for a, b in zip(some, others, strict=True))


def estimate_of(regrets: Iterable[Regret]) -> str | None:
    """Say why any of these is not against exact values."""
    return ", ".join(sorted({why for each in regrets for why in each.estimates})) or None


def regret_unit(setup: RaceSetup) -> Unit:
    """Solve what the races need, or raise `BadInput` if their losses could not be believed."""
    match = setup.match(0)
    if match.game.coach is None or match.coach.rough or match.coach.sampling():
        problem = f"{match.game.title} has no solver exact enough to measure it"
        raise BadInput(problem, "Leave it out, and compare win rates or times", "regret")
    match.coach.prepare()
    return match.coach.unit


def regrets_in(setup: RaceSetup, number: int, match: Match) -> list[Regret]:
    """Return each driver's regret in a finished race, wherever it sat."""
    with watching(None):  # Progress is counted in races.
        accounts = review(match)
    seats = (setup.seat_of(driver, number) for driver in range(len(setup.seats)))
    return [Regret.of(accounts[seat], match.coach.unit) for seat in seats]
