"""Above a table's panel: whose turn it is, who has sealed, and what holds the race up."""

from pacenote.core.protocol import Decide, Decision
from pacenote.hosting import moves
from pacenote.hosting.table import Table
from pacenote.kit.registry import game_of, referee_of
from pacenote.kit.web.access import Access
from pacenote.web.templating import render

_MOST_LISTED = 30


def whose_turn(table: Table, access: Access, live: bool) -> str:
    """Unless it is `live`, the page is still showing earlier steps, and nothing is given away."""
    match = table.match
    awaited = table.awaited() if live else []
    steps = [match.steps[step] for step, _ in moves.sealed_by(table, access)] if live else []
    # Two people at one device must not see each other's.
    own = [s.given for s in steps if isinstance(s.given, Decision) and len(access.seats) == 1]
    orders = own[-1] if own else None
    if orders and (referee := referee_of(match)):
        orders = referee.standing(match.state, orders)
    return render(
        "whose.html",
        table=table,
        match=match,
        access=access,
        awaited=awaited,
        awaited_names=[match.names[seat] for seat in awaited],
        yours=any(map(access.drives, awaited)),
        sealers=_sealers(table, awaited),
        sealed=bool(steps),
        orders=[match.rules.write_move(orders.move)] if orders else [],
        reopened=game_of(match).ui.table.plan_of(match, orders) if orders else (),
    ).strip()


def _sealers(table: Table, awaited: list[int]) -> list[tuple[int, bool]]:
    """Return the people in a round of sealed orders, each with whether theirs are in."""
    pending, seats = table.match.pending, table.match.seats
    if not (awaited and isinstance(pending, Decide) and pending.sealed):
        return []
    people = sorted(seat for seat in {*awaited, *table.log.answered} if not seats[seat].bot)
    listed = people if 1 < len(people) <= _MOST_LISTED else []
    return [(seat, seat not in awaited) for seat in listed]
