"""Checking a race's dice against the commitment that came before it, and its measurements."""

from collections import Counter
from dataclasses import dataclass

from pacenote.core import dice
from pacenote.core.chance import Roll
from pacenote.core.errors import BadInput
from pacenote.core.language import tr, tr_n, translated
from pacenote.core.match import Match
from pacenote.core.protocol import Measure, Measurement, Outcome
from pacenote.core.seats import rolled_by_hand
from pacenote.core.wording import listed


@dataclass(frozen=True, kw_only=True)
class Verification:
    """This is what `verify` found."""

    fair: bool
    """Every roll and measurement was checked, and agrees with the seed that was committed to."""
    commitment: str
    entropy: tuple[str, ...]
    """These are what each seat added to the seed."""
    checked: int = 0
    """So many rolls were compared with the seed."""
    measured: int = 0
    """So many measurements of an open table were made again."""
    typed: int = 0
    """So many rolls were of real dice, which no seed can vouch for."""
    copied: int = 0
    """So many rolls were taken over from another race by a practice copy."""
    by_hand: int = 0
    """So many measurements were a referee's, on a real table."""
    faults: tuple[str, ...]
    """There is a sentence for each thing that differs."""

    def agreed(self) -> str:
        """Return what was checked, in words, or nothing if nothing was."""
        rolls = tr_n("{n} roll", "{n} rolls", self.checked)
        measurements = tr_n("{n} measurement", "{n} measurements", self.measured)
        return listed([rolls] * bool(self.checked) + [measurements] * bool(self.measured))

    def unchecked(self) -> list[str]:
        typed, copied, by_hand = numbers = self.typed, self.copied, self.by_hand
        parts = (
            tr_n("{n} roll of real dice, typed in", "{n} rolls of real dice, typed in", typed),
            tr_n("{n} roll copied from another race", "{n} rolls copied from another race", copied),
            tr_n(
                "{n} measurement that a referee made on a real table",
                "{n} measurements that a referee made on a real table",
                by_hand,
            ),
        )
        return [part for part, number in zip(parts, numbers, strict=True) if number]


def verify(match: Match, noted: str | None = None) -> Verification:
    """Check a race. `noted` is the commitment as somebody wrote it down at the start."""
    seed = match.dice.seed
    if seed is None:
        cure = "Download the record again when the race is over"
        raise BadInput("the seed is not revealed yet, so the dice cannot be checked", cure)
    faults = []
    if noted is not None and "".join(noted.split()).lower() != match.dice.commitment:
        faults.append("The record's commitment is not the one that you noted.")
    if dice.commitment(seed) != match.dice.commitment:
        faults.append(tr("The seed is not the one that was committed to."))
    key, seats, rules = match.dice.key, match.own_seats(), match.rules
    counts, rolls = Counter[str](), 0
    for number, step in enumerate(match.steps, 1):
        fault = ""
        match step.pending, step.given:
            case Roll() as roll, Outcome(faces, typed):
                if rolls < match.dice.first_roll and not typed:
                    counts["copied"] += 1
                elif not typed:
                    counts["checked"] += 1
                    if faces != (thrown := dice.throw(key, rolls, roll)):
                        fault = _differs(", ".join(faces), tr("the seed"), ", ".join(thrown))
                else:
                    counts["typed"] += 1
                    if not rolled_by_hand(roll, seats):
                        fault = tr("it is marked as typed, but the program makes this roll")
                rolls += 1
            case Measure(by_hand=True), Measurement():
                counts["by_hand"] += 1
            case Measure(), Measurement(fact):
                counts["measured"] += 1
                if not rules.measures_alike(step.before, fact):
                    now = rules.write_fact(rules.measure(step.before))
                    fault = _differs(rules.write_fact(fact), tr("measuring again"), now)
        if fault:
            assert isinstance(step.pending, Roll | Measure)
            faults.append(
                tr(
                    "Step {step}, {what}: {fault}.",
                    step=number,
                    what=translated(step.pending.what),
                    fault=fault,
                )
            )
    return Verification(
        fair=not faults and counts.keys() <= {"checked", "measured"},
        commitment=match.dice.commitment,
        entropy=match.dice.entropy,
        faults=tuple(faults),
        **counts,
    )


def _differs(recorded: str, source: str, found: str) -> str:
    return tr(
        "the record has {recorded}, and {source} gives {found}",
        recorded=recorded,
        source=source,
        found=found,
    )
