"""A receipt gives orders as they were understood, and reads back as the same orders."""

from collections.abc import Sequence
from dataclasses import dataclass

from pacenote.core.match import Match
from pacenote.games.bobsleigh.desk import competition
from pacenote.games.bobsleigh.orders import Orders, bob_label
from pacenote.games.bobsleigh.rules import ordering
from pacenote.games.bobsleigh.rules.competition import bob_numbered

_PUSHES = {"cut": "push {}", "permanent": "push {} permanent", "ease": "ease {}"}


@dataclass(frozen=True)
class ReceiptItem:
    bob: int
    run: int
    orders: str
    points_left: int
    notes: Sequence[str]


@dataclass(frozen=True)
class Receipt:
    player: str
    heading: str
    bobs: Sequence[ReceiptItem]
    notes: Sequence[str] = ()
    ahead: Sequence[ReceiptItem] = ()
    unread: Sequence[str] = ()

    @property
    def text(self) -> str:
        lines = [self.heading]
        for each in self.bobs:
            lost = f"Points left unspent, and so lost: {each.points_left}."
            spent = lost if each.points_left else "All points are spent."
            lines.append(f"{bob_label(self.player, each.bob)}: {each.orders}")
            lines += [f"  {note}" for note in (spent, *each.notes)]
        for each in self.ahead:
            lines.append(f"{bob_label(self.player, each.bob)} (run {each.run}): {each.orders}")
            notes = ("These wait, and will be checked again.", *each.notes)
            lines += [f"  {note}" for note in notes]
        unread = ["These lines were not read as orders:"] * bool(self.unread)
        return "\n".join([*lines, *self.notes, *unread, *(f"> {line}" for line in self.unread)])


def spell_out(orders: Orders) -> str:
    size = orders.push.hundredths
    takes = (
        " ".join([*map(str, take.numbers), "tight" if take.tight else "safe"])
        for take in orders.corners
    )
    return " | ".join([*([_PUSHES[orders.push.kind].format(size)] if size else []), *takes])


def receipt_item(
    match: Match, name: str, number: int, run: int, orders: Orders, notes: Sequence[str] = ()
) -> ReceiptItem:
    setup, team = competition.setup_of(match), match.state.teams[match.names.index(name)]
    bob = competition.bob_after(setup, match.state, bob_numbered(setup, team, number), run - 1)
    left = ordering.points_left(setup.options, bob, orders)
    return ReceiptItem(number, run, spell_out(orders), left, notes)
