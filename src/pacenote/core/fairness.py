"""Checking a race's dice against the commitment that was published before it began."""

from msgspec import Struct

from pacenote.core import dice
from pacenote.core.chance import Roll
from pacenote.core.errors import BadInput
from pacenote.core.match import Match
from pacenote.core.protocol import Outcome


class Throw(Struct, frozen=True):
    """One roll of the record, beside what the seed gives for it."""

    step: int
    """From 1."""
    number: int
    """Among the race's rolls, from 0."""
    roll: Roll
    recorded: tuple[str, ...]
    expected: tuple[str, ...]


class Verdict(Struct, frozen=True):
    seed_matches: bool
    throws: list[Throw]
    typed: int
    """Rolls of real dice, which no seed can vouch for."""
    copied: int
    """Rolls that a practice copy took over from another race, likewise."""

    @property
    def differences(self) -> list[Throw]:
        return [throw for throw in self.throws if throw.recorded != throw.expected]

    @property
    def fair(self) -> bool:
        return self.seed_matches and not self.differences


def verify(match: Match) -> Verdict:
    seed = match.dice.seed
    if seed is None:
        cure = "Download the record again when the race is over"
        raise BadInput("the seed is not revealed yet, so the dice cannot be checked", cure)
    key = dice.mixed(seed, match.dice.entropy)
    rolls = (
        (step, each.pending, each.given)
        for step, each in enumerate(match.steps, 1)
        if isinstance(each.pending, Roll) and isinstance(each.given, Outcome)
    )
    throws, typed, copied = [], 0, 0
    for number, (step, roll, outcome) in enumerate(rolls):
        if outcome.typed:
            typed += 1
        elif number < match.dice.first_roll:
            copied += 1
        else:
            throws.append(Throw(step, number, roll, outcome.faces, dice.throw(key, number, roll)))
    return Verdict(dice.commitment(seed) == match.dice.commitment, throws, typed, copied)
