"""Moves that were made for a seat by somebody else: how a record lists them, and how they read."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from pacenote.core.errors import BadInput
from pacenote.core.protocol import Decision, Hint, Input, StandIn, Why
from pacenote.core.schema import Name
from pacenote.core.wording import count

Number = Annotated[int, Meta(ge=1)]


class Stint(Struct, frozen=True, omit_defaults=True):
    """A stand-in made all of one seat's decisions in these steps. Both count from 1."""

    seat: Number
    from_step: Number
    to_step: Number
    why: Why
    bot: Name | None = None


def stints(inputs: Iterable[Input | Hint]) -> tuple[Stint, ...]:
    found: list[Stint] = []
    latest: dict[int, tuple[StandIn | None, int]] = {}
    for number, given in enumerate(inputs, 1):
        if isinstance(given, Decision):
            before, index = latest.get(given.seat, (None, 0))
            if (stand_in := given.stand_in) and stand_in == before:
                found[index] = replace(found[index], to_step=number)
            else:
                latest[given.seat] = stand_in, len(found)
                if stand_in:
                    found.append(Stint(given.seat + 1, number, number, stand_in.why, stand_in.bot))
    return tuple(found)


class StintReader:
    """This puts a record's stand-ins back on its decisions, as its steps are read in order."""

    def __init__(self, listed: Iterable[Stint]) -> None:
        self._coming = {(stint.seat - 1, stint.from_step): stint for stint in listed}
        self._begun: dict[int, Stint] = {}

    def marked(self, number: int, given: Input | Hint) -> Input | Hint:
        if not isinstance(given, Decision):
            return given
        if stint := self._coming.pop((given.seat, number), None):
            self._begun[given.seat] = stint
        if (stint := self._begun.get(given.seat)) and number <= stint.to_step:
            return replace(given, stand_in=StandIn(stint.why, stint.bot))
        return given

    def check_all_found(self, cure: str) -> None:
        for seat, number in self._coming:
            problem = f"step {number} is not a decision of seat {seat + 1}"
            raise BadInput(problem, cure, "stand_ins", ("stand_ins",))


_TOOK_OVER: dict[Why, str] = {
    "handed": "The {bot} bot takes over for {name}.",
    "deadline": "{name} missed the deadline, so {absence}.",
    "unready": "The {bot} bot drives for {name} until the co-driver has its notes.",
    "slow": "{name} takes too long to think, so the {bot} bot makes this move.",
    "failed": "{name} gives no legal move, so the {bot} bot makes this one.",
}
_BECAUSE: dict[Why, str] = {
    "unready": "while the co-driver made notes",
    "slow": "which took too long to think",
    "failed": "which gave no legal move",
}


def took_over(stand_in: StandIn, name: str, absence: str) -> str:
    return _TOOK_OVER[stand_in.why].format(bot=stand_in.bot, name=name, absence=absence)


def moves_for_bots(inputs: Iterable[Input | Hint], names: Sequence[str]) -> list[str]:
    """Return a sentence for each bot whose moves were not all its own."""
    made = Counter(
        (given.seat, given.stand_in)
        for given in inputs
        if isinstance(given, Decision) and given.stand_in and given.stand_in.why in _BECAUSE
    )
    return [
        f"The {stand_in.bot} bot made {count(moves, 'move')} for {names[seat]}, "
        f"{_BECAUSE[stand_in.why]}."
        for (seat, stand_in), moves in made.items()
    ]
