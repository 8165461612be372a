"""Orders echoed as they were understood. A receipt reads back as the same orders."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pacenote.games.bobsleigh.orders import Orders, Sheet, bob_label
from pacenote.games.bobsleigh.rules import ordering
from pacenote.games.bobsleigh.rules.competition import Setup
from pacenote.games.bobsleigh.state import Bob

_PUSHES = {"cut": "push {}", "permanent": "push {} permanent", "ease": "ease {}"}


@dataclass(frozen=True)
class Echo:
    bob: int
    orders: str
    points_left: int
    notes: Sequence[str]


@dataclass(frozen=True)
class Receipt:
    player: str
    heading: str
    bobs: Sequence[Echo]
    notes: Sequence[str]

    @property
    def text(self) -> str:
        lines = [self.heading]
        for echo in self.bobs:
            left = echo.points_left
            spent = (
                f"Points left unspent, and so lost: {left}." if left else "All points are spent."
            )
            lines.append(f"{bob_label(self.player, echo.bob)}: {echo.orders}")
            lines += [f"  {note}" for note in (spent, *echo.notes)]
        return "\n".join([*lines, *self.notes])


def spell_out(orders: Orders) -> str:
    push = (
        [_PUSHES[orders.push.kind].format(orders.push.hundredths)] if orders.push.hundredths else []
    )
    takes = (
        " ".join([*map(str, take.numbers), "tight" if take.tight else "safe"])
        for take in orders.corners
    )
    return " | ".join([*push, *takes])


def write_receipt(
    setup: Setup,
    player: str,
    heading: str,
    sheet: Sheet,
    bobs: Mapping[int, Bob],
    bob_notes: Mapping[int, Sequence[str]],
    notes: Sequence[str] = (),
) -> Receipt:
    """`bobs` are as they stand before the run. One that is not among them is new."""
    echoes = []
    for number, orders in sheet.bobs:
        bob = bobs.get(number) or ordering.new_bob(setup.track, number)
        left = ordering.points_left(setup.options, bob, orders)
        echoes.append(Echo(number, spell_out(orders), left, bob_notes.get(number, ())))
    return Receipt(player, heading, echoes, notes)
