"""Whether a recorded race's dice were the ones promised."""

from dataclasses import dataclass
from pathlib import Path

from pacenote.core import fairness
from pacenote.core.errors import at
from pacenote.core.names import printable
from pacenote.files.records import load_record
from pacenote.library.catalogue import FilePath


@dataclass(frozen=True, kw_only=True)
class Verification:
    """What `verify` found."""

    fair: bool
    """The seed is the one committed to, and every roll that was checked comes from it."""
    commitment: str
    entropy: tuple[str, ...]
    """What each seat added to the seed."""
    checked: int
    typed: int
    """Rolls of real dice, which no seed can vouch for."""
    copied: int
    """Rolls that a practice copy took over from another race, likewise."""
    faults: tuple[str, ...]
    """A sentence for each thing that differs."""


def verify(path: FilePath, *, commitment: str | None = None) -> Verification:
    """Check a record's dice. Give the `commitment` that you noted at the start, if you did."""
    match = load_record(Path(path))
    with at(printable(str(path))):
        verdict = fairness.verify(match)
    faults = []
    if commitment is not None and "".join(commitment.split()).lower() != match.dice.commitment:
        faults.append("The record's commitment is not the one that you noted.")
    if not verdict.seed_matches:
        faults.append("The seed is not the one that was committed to.")
    faults += (
        f"Step {throw.step}, {throw.roll.what}: the record has {', '.join(throw.recorded)}, "
        f"and the seed gives {', '.join(throw.expected)}."
        for throw in verdict.differences
    )
    return Verification(
        fair=not faults,
        commitment=match.dice.commitment,
        entropy=match.dice.entropy,
        checked=len(verdict.throws),
        typed=verdict.typed,
        copied=verdict.copied,
        faults=tuple(faults),
    )
