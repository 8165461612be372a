"""Ratings within a club, worked out from one game's closed rounds in the order that they closed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import ceil

from openskill.models import PlackettLuce, PlackettLuceRating

from pacenote.clubs.classification import Line
from pacenote.store.clubs.rows import Member

_LARGEST_FIELD = 24
"""The model's cost grows with the square of a field, so a larger one is dealt into like fields."""
_START, _SCALE = 1500, 40
_SURE_AFTER = 3


@dataclass(slots=True)
class Rated:
    member: Member
    skill: PlackettLuceRating
    history: list[int] = field(default_factory=list)
    """It holds the rating after each round."""

    @property
    def rating(self) -> int:
        return self.history[-1]

    @property
    def provisional(self) -> bool:
        return len(self.history) < _SURE_AFTER


def _is_rated(line: Line) -> bool:
    """To give up saves no rating, and a heat that others left unfinished costs none."""
    if line.status == "withdrew":
        return line.drive.source == "table" and not line.drive.withdrawn
    if line.status == "unfinished":
        return not (line.drive.heat or line.drive.final)
    return line.status in ("finished", "retired")


def ratings(rounds: Iterable[Sequence[Line]]) -> list[Rated]:
    """Return the best first. Those who started a round and did not finish share last place."""
    model = PlackettLuce()
    rated: dict[str, Rated] = {}
    for lines in rounds:
        starters = list(filter(_is_rated, lines))
        if len(starters) < 2:
            continue
        fields = ceil(len(starters) / _LARGEST_FIELD)
        for dealt in (starters[first::fields] for first in range(fields)):
            drivers = [
                rated.setdefault(line.member.id, Rated(line.member, model.rating()))
                for line in dealt
            ]
            ranks = [float(line.place or len(starters) + 1) for line in dealt]
            after = model.rate([[each.skill] for each in drivers], ranks=ranks)
            for each, (skill,) in zip(drivers, after, strict=True):
                each.skill = skill
                each.history.append(round(_START + _SCALE * (skill.mu - model.mu)))
    return sorted(rated.values(), key=lambda each: (-each.rating, each.member.name))
