"""Whether a recorded race's dice were the ones promised."""

from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import asdict

from pacenote.core import fairness
from pacenote.core.errors import at
from pacenote.core.names import printable
from pacenote.files.records import load_record
from pacenote.library.catalogue import FilePath


@dataclass(frozen=True, kw_only=True)
class Verification:
    """What `verify` found."""

    fair: bool
    """Every roll and measurement was checked, and agrees with the seed that was committed to."""
    commitment: str
    entropy: tuple[str, ...]
    """What each seat added to the seed."""
    checked: int
    """Rolls that were compared with the seed."""
    measured: int
    """Measurements of an open table that were made again."""
    typed: int
    """Rolls of real dice, which no seed can vouch for."""
    copied: int
    """Rolls that a practice copy took over from another race, likewise."""
    by_hand: int
    """Measurements that a referee made on a real table, likewise."""
    faults: tuple[str, ...]
    """A sentence for each thing that differs."""


def verify(path: FilePath, *, commitment: str | None = None) -> Verification:
    """Check a record's dice. Give the `commitment` that you noted at the start, if you did."""
    match = load_record(Path(path))
    with at(printable(str(path))):
        verdict = fairness.verify(match, commitment)
    dice = match.dice
    return Verification(
        fair=verdict.fair, commitment=dice.commitment, entropy=dice.entropy, **asdict(verdict)
    )
