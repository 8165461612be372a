"""The page keeps the orders being filled in as its plan, and the server keeps nothing."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from pacenote.core.errors import IllegalMove
from pacenote.games.bobsleigh import notation
from pacenote.games.bobsleigh.orders import Orders, Push, Sheet, Take
from pacenote.games.bobsleigh.rules import competition, ordering, push
from pacenote.games.bobsleigh.rules.competition import Setup
from pacenote.games.bobsleigh.rules.descent import standing_orders
from pacenote.games.bobsleigh.state import Bob, View


def opening_orders(setup: Setup, bob: Bob) -> Orders:
    """Return the last run's orders, less the numbers that have since been fixed."""
    orders = standing_orders(setup.track, bob)
    takes = (
        Take(tuple(number for number in take.numbers if number not in fixed), take.tight)
        for take, fixed in zip(orders.corners, bob.fixed, strict=True)
    )
    return Orders(orders.push, tuple(takes))


def offered_pushes(setup: Setup, bob: Bob) -> list[Push]:
    return push.affordable(ordering.points(setup.options, bob), push.MOST_EASE)


@dataclass(frozen=True)
class OrderForm:
    setup: Setup
    view: View
    sheet: Sheet
    number: int
    """This bob's page is open."""
    corner: int = 0
    """The keys act on this one."""

    @classmethod
    def fresh(cls, setup: Setup, view: View) -> Self:
        bobs = view.team.racing
        sheet = Sheet(tuple((bob.number, opening_orders(setup, bob)) for bob in bobs))
        return cls(setup, view, sheet, bobs[0].number).with_sheet(view.mine or Sheet())

    def with_sheet(self, sent: Sheet) -> Self:
        """Any bob that it leaves out keeps its page."""
        return replace(self, sheet=competition.merged(self.sheet, sent)) if sent.bobs else self

    def resumed(self, plan: Sequence[str]) -> Self | None:
        """Return None unless the plan is this seat's for this run, so that no other's is shown."""
        if len(plan) != 3 or plan[0] != self.plan[0]:
            return None
        with suppress(IllegalMove):
            if at := re.fullmatch(r"bob ([0-9]) corner ([0-9]{1,2})", plan[1]):
                sheet = notation.read_sheet(plan[2])
                form = replace(self, sheet=sheet, number=int(at[1]), corner=int(at[2]))
                return form if form._can_be_shown() else None
        return None

    def _can_be_shown(self) -> bool:
        team, corners = self.view.team, len(self.setup.track.corners)
        for number, orders in self.sheet.bobs:
            bob = competition.bob_for(self.setup, team, number, self.view.run == 0)
            if not isinstance(bob, Bob) or bob.out or len(orders.corners) != corners:
                return False
            if orders.push not in offered_pushes(self.setup, bob):
                return False
        needed = {self.number, *(bob.number for bob in team.racing)}
        return needed <= dict(self.sheet.bobs).keys() and self.corner < corners

    @property
    def plan(self) -> tuple[str, ...]:
        return (
            f"seat {self.view.seat} run {self.view.run}",
            f"bob {self.number} corner {self.corner}",
            notation.write_sheet(self.sheet),
        )

    @property
    def link(self) -> str:
        return "|".join(self.plan)

    @property
    def bob(self) -> Bob:
        return competition.bob_numbered(self.setup, self.view.team, self.number)

    @property
    def orders(self) -> Orders:
        return dict(self.sheet.bobs)[self.number]

    def at_corner(self, corner: int) -> Self:
        return replace(self, corner=corner % len(self.setup.track.corners))

    def at_bob(self, number: int) -> Self:
        """A bob that is not on the sheet is entered."""
        orders = dict(self.sheet.bobs).get(number)
        turned = replace(self, number=number, corner=0)
        return turned.with_orders(orders or opening_orders(self.setup, turned.bob))

    def withdrawn(self) -> Self:
        kept = tuple(pair for pair in self.sheet.bobs if pair[0] != self.number)
        return replace(self, sheet=Sheet(kept), number=1)

    def with_orders(self, orders: Orders) -> Self:
        bobs = dict(self.sheet.bobs) | {self.number: orders}
        return replace(self, sheet=Sheet(tuple((n, bobs[n]) for n in sorted(bobs))))

    def reset(self) -> Self:
        return self.with_orders(opening_orders(self.setup, self.bob))

    def with_push(self, start: Push) -> Self:
        return self.with_orders(Orders(start, self.orders.corners))

    def _with_take(self, corner: int, take: Take) -> Self:
        takes = self.orders.corners
        orders = Orders(self.orders.push, (*takes[:corner], take, *takes[corner + 1 :]))
        return self.with_orders(orders).at_corner(corner)

    def toggled(self, corner: int, number: int) -> Self:
        take = self.orders.corners[corner]
        return self._with_take(corner, Take(tuple(sorted({*take.numbers} ^ {number})), take.tight))

    def with_line(self, corner: int, tight: bool) -> Self:
        return self._with_take(corner, Take(self.orders.corners[corner].numbers, tight))
