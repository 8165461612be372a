"""The order sheet shows a form's prices and odds, and why it cannot be sealed."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pacenote.core.language import tr
from pacenote.core.wording import sentence
from pacenote.games.bobsleigh import notation
from pacenote.games.bobsleigh.course import Corner
from pacenote.games.bobsleigh.odds import CornerOdds, number_chances, run_odds
from pacenote.games.bobsleigh.orders import MOST_BOBS, NUMBERS, Orders, Push, Sheet, Take
from pacenote.games.bobsleigh.rules import competition, ordering, push
from pacenote.games.bobsleigh.ui.guidance import guidance
from pacenote.games.bobsleigh.ui.web.order_form import OrderForm, offered_pushes

_EASES_SHOWN = 3


@dataclass(frozen=True)
class Row:
    corner: Corner
    take: Take
    fixed: tuple[int, ...]
    chances: tuple[Fraction, ...]
    odds: CornerOdds | None
    """It is None while the corner has no number."""


def _pushes(form: OrderForm) -> dict[str, list[tuple[Push, int]]]:
    """Return the pushes by kind, with prices. The eases slide, so that all can be reached."""
    chosen, offered = form.orders.push, offered_pushes(form.setup, form.bob)
    last = chosen.hundredths + 1 if chosen.kind == "ease" else 0
    last = min(max(last, _EASES_SHOWN), push.MOST_EASE)
    kinds: dict[str, list[tuple[Push, int]]] = {"cut": [], "permanent": [], "ease": []}
    for each in offered:
        if each.kind != "ease" or last - _EASES_SHOWN < each.hundredths <= last:
            kinds.get(each.kind, kinds["ease"]).append((each, push.price(each)))
    return kinds


def _why_not(form: OrderForm) -> str:
    faults = competition.sheet_faults(form.setup, form.view.team, form.sheet, form.view.run)
    if not faults:
        return ""
    number, fault = faults[0]
    words = f"{fault.problem}. {fault.cure}."
    return sentence(tr("bob {n}: {words}", n=number, words=words) if form.sheet.bobs[1:] else words)


def order_sheet(form: OrderForm) -> dict[str, Any]:
    setup, bob, orders = form.setup, form.bob, form.orders
    takes = list(zip(orders.corners, bob.fixed, strict=True))
    named = [bool(take.numbers or fixed) for take, fixed in takes]
    # A corner still to be filled in stands in as perfect, so that the others keep their odds.
    whole = (t if ok else Take(tuple(NUMBERS)) for t, ok in zip(orders.corners, named, strict=True))
    odds = run_odds(setup, bob, Orders(orders.push, tuple(whole)))
    rows = [
        Row(corner, *takes[n], number_chances(corner.kind), odds.corners[n] if named[n] else None)
        for n, corner in enumerate(setup.track.corners)
    ]
    entered = [number for number, _ in form.sheet.bobs]
    unentered = (n for n in range(1, MOST_BOBS + 1) if n not in entered and not form.view.run)
    # By post a bob's orders stand until they are replaced, so leaving it out is not enough.
    sent = dict((form.view.posted or Sheet()).bobs)
    withdrawn = () if form.view.run else tuple(number for number in sent if number not in entered)
    return {
        "guide": guidance(setup.options, bob),
        "entered": entered,
        "next_bob": entered[(entered.index(form.number) + 1) % len(entered)],
        "to_enter": next(unentered, None),
        "pushes": _pushes(form),
        "push_time": push.push_time(bob.cut, orders.push),
        "rows": rows,
        "points": ordering.points(setup.options, bob),
        "left": ordering.points_left(setup.options, bob, orders),
        "odds": odds if all(named) else None,
        "why_not": _why_not(form),
        "move": notation.write_sheet(Sheet(form.sheet.bobs, withdrawn)),
    }
