"""Moves that were made for a seat by somebody else: how a record lists them, and how they read."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from pacenote.core.errors import BadInput
from pacenote.core.language import language, tr, tr_later, tr_n, translated
from pacenote.core.protocol import Decision, Hint, Input, StandIn, Why
from pacenote.core.schema import Name
from pacenote.core.wording import bot_kind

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
            problem = tr("step {step} is not a decision of seat {seat}", step=number, seat=seat + 1)
            raise BadInput(problem, cure, "stand_ins", ("stand_ins",))


_TOOK_OVER: dict[Why, str] = {
    "handed": tr_later("The {bot} bot takes over for {name}."),
    "deadline": tr_later("{name} missed the deadline, so {absence}."),
    "unready": tr_later("The {bot} bot drives for {name} until the co-driver has its notes."),
    "slow": tr_later("{name} takes too long to think, so the {bot} bot makes this move."),
    "failed": tr_later("{name} gives no legal move, so the {bot} bot makes this one."),
}
_FOR_BOTS = "unready", "slow", "failed"


def took_over(stand_in: StandIn, name: str, absence: str) -> str:
    fields = {"bot": bot_kind(stand_in.bot or ""), "name": name, "absence": translated(absence)}
    return language().fill(translated(_TOOK_OVER[stand_in.why]), fields)


def moves_for_bots(inputs: Iterable[Input | Hint], names: Sequence[str]) -> list[str]:
    """Return a sentence for each bot whose moves were not all its own."""
    made = Counter(
        (given.seat, given.stand_in)
        for given in inputs
        if isinstance(given, Decision) and given.stand_in and given.stand_in.why in _FOR_BOTS
    )
    return [_made(stand_in, names[seat], moves) for (seat, stand_in), moves in made.items()]


def _made(stand_in: StandIn, name: str, moves: int) -> str:
    fields = {"bot": bot_kind(stand_in.bot or ""), "name": name}
    if stand_in.why == "unready":
        return tr_n(
            "The {bot} bot made {n} move for {name}, while the co-driver made notes.",
            "The {bot} bot made {n} moves for {name}, while the co-driver made notes.",
            moves,
            **fields,
        )
    if stand_in.why == "slow":
        return tr_n(
            "The {bot} bot made {n} move for {name}, which took too long to think.",
            "The {bot} bot made {n} moves for {name}, which took too long to think.",
            moves,
            **fields,
        )
    return tr_n(
        "The {bot} bot made {n} move for {name}, which gave no legal move.",
        "The {bot} bot made {n} moves for {name}, which gave no legal move.",
        moves,
        **fields,
    )
