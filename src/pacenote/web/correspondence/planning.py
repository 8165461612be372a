"""The form under a seat's controls that sends a whole turn, or saves it for the deadline."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

from msgspec import Struct

from pacenote.core.game import Game
from pacenote.core.match import Match
from pacenote.core.protocol import Decide, Decision
from pacenote.tables.sitting import Access
from pacenote.tables.table import Table
from pacenote.web.scene import ui_of
from pacenote.web.templating import render


class Offer(Struct, frozen=True):
    context: Mapping[str, Any] = {}
    """For the game's `plan.html`, which holds the form's fields."""
    sends: bool = True
    """False where sending would be no more than making the move, so that it is only saved."""
    folded: bool = True


class PlanUI(ABC):
    """The module `<game>.ui.web.plans` holds one of these, as `UI`.

    `drawn` is the page's own plan, as `GameUI.scene` has it.
    """

    noun = "plan"

    @abstractmethod
    def offer(self, match: Match, view: Any, drawn: Sequence[str], my_turn: bool) -> Offer | None:
        """None if this seat has nothing to plan."""

    @abstractmethod
    def lines(self, drawn: Sequence[str], fields: Mapping[str, str]) -> list[str]:
        """The plan that the form has sent."""

    def check(self, view: Any, fields: Mapping[str, str]) -> None:
        """Refuse a plan for a later turn that is sure not to fit, while its sender is here."""
        return

    def drawing(self, match: Match, view: Any, lines: Sequence[str]) -> Sequence[str]:
        """What puts a saved plan back on the board, if anything does."""
        return ()


def plan_ui(game: Game) -> PlanUI:
    ui: PlanUI = import_module(f"{game.package}.ui.web.plans").UI
    return ui


def opening_drawing(table: Table, access: Access, at_screen: int | None) -> Sequence[str]:
    """A page opens on what its seat has saved or withdrawn, so that no other is sent by mistake."""
    if at_screen is None or _changes_hands(table, access):
        return ()
    return saved_drawing(table, at_screen) or _withdrawn(table, at_screen)


def _changes_hands(table: Table, access: Access) -> bool:
    """Whether orders are secret, and the person at this device may not be the one who gave them."""
    pending = table.match.pending
    return isinstance(pending, Decide) and pending.sealed and len(access.seats) != 1


def _withdrawn(table: Table, seat: int) -> Sequence[str]:
    """The orders that the seat took back, if that is the last thing that it did in this round."""
    log, match, own = table.log, table.match, f"seat {seat + 1}: "
    done = log.entries[log.moved_on_at : log.asked_at(seat)]
    if not done or not isinstance(done[-1], int):
        return ()
    text = next((str(each) for each in reversed(done) if str(each).startswith(own)), None)
    if text is None:
        return ()
    orders = Decision(seat, match.rules.read_move(text.removeprefix(own)))
    return ui_of(match.game).plan_of(match, orders)


def saved_drawing(table: Table, at_screen: int | None) -> Sequence[str]:
    plan = None if at_screen is None else table.sitting.plans.get(at_screen)
    if plan is None or plan.stopped:
        return ()
    match = table.match
    return plan_ui(match.game).drawing(match, match.view(at_screen), plan.lines)


def plan_form(table: Table, access: Access, at_screen: int | None, drawn: Sequence[str]) -> str:
    """For the seat at the screen or, out of turn, the first that these links hold."""
    match, sitting = table.match, table.sitting
    if sitting.pace != "correspondence" or table.status != "racing":
        return ""
    mine = (s for s in match.rules.running(match.state) if s in access.seats)
    seat = at_screen if at_screen is not None else next(mine, None)
    if seat is None or match.seats[seat].bot or seat in table.log.answered:
        return ""
    ui, view, my_turn = plan_ui(match.game), match.view(seat), seat == at_screen
    offer, plan = ui.offer(match, view, drawn if my_turn else (), my_turn), sitting.plans.get(seat)
    if _changes_hands(table, access) and not drawn:
        plan = None
    if offer and not (offer.sends or sitting.terms):
        offer = None
    return render(
        "correspondence/plan.html",
        table=table,
        seat=seat,
        my_turn=my_turn,
        offer=offer,
        plan=plan,
        noun=ui.noun,
        drawing=saved_drawing(table, at_screen),
        **(offer.context if offer else {}),
    )
