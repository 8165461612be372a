"""The form under a seat's controls that sends a whole turn, or saves it for the deadline."""

from collections.abc import Sequence

from pacenote.core.protocol import Decide
from pacenote.hosting.plans import why_stopped
from pacenote.hosting.table import Table
from pacenote.kit.registry import game_of
from pacenote.kit.web.access import Access
from pacenote.web.templating import render


def opening_drawing(table: Table, access: Access, at_screen: int | None) -> Sequence[str]:
    """A page opens on what its seat has saved or withdrawn, so that no other is sent by mistake."""
    if at_screen is None or _changes_hands(table, access):
        return ()
    return saved_drawing(table, at_screen) or _withdrawn(table, at_screen)


def _changes_hands(table: Table, access: Access) -> bool:
    """Say whether orders are secret, and whoever is at this device may not have given them."""
    pending = table.match.pending
    return isinstance(pending, Decide) and pending.sealed and len(access.seats) != 1


def _withdrawn(table: Table, seat: int) -> Sequence[str]:
    orders = table.log.withdrawn(seat)
    return game_of(table.match).ui.table.plan_of(table.match, orders) if orders else ()


def saved_drawing(table: Table, at_screen: int | None) -> Sequence[str]:
    plan = None if at_screen is None else table.meta.plans.get(at_screen)
    if plan is None or plan.stopped:
        return ()
    match = table.match
    return game_of(match).ui.plans.drawing(match, match.view(at_screen), plan.lines)


def plan_form(table: Table, access: Access, at_screen: int | None, drawn: Sequence[str]) -> str:
    """Draw it for the seat at the screen or, out of turn, the first that these links hold."""
    match, meta = table.match, table.meta
    if meta.pace != "correspondence" or table.status != "racing":
        return ""
    mine = (s for s in match.rules.running(match.state) if s in access.seats)
    seat = at_screen if at_screen is not None else next(mine, None)
    if seat is None or match.seats[seat].bot or seat in table.log.answered:
        return ""
    ui, view, my_turn = game_of(match).ui.plans, match.view(seat), seat == at_screen
    offer, plan = ui.offer(match, view, drawn if my_turn else (), my_turn), meta.plans.get(seat)
    if _changes_hands(table, access) and not drawn:
        plan = None
    if offer and not (offer.sends or meta.terms):
        offer = None
    return render(
        "correspondence/plan.html",
        table=table,
        seat=seat,
        my_turn=my_turn,
        offer=offer,
        plan=plan,
        why_stopped=plan and plan.stopped and why_stopped(match, seat, plan),
        noun=ui.noun,
        drawing=saved_drawing(table, at_screen),
        **(offer.context if offer else {}),
    )
