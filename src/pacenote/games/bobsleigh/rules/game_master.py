"""A game master makes rulings, and takes entries by post."""

from msgspec.structs import replace

from pacenote.core.errors import IllegalMove
from pacenote.games.bobsleigh import events
from pacenote.games.bobsleigh.events import Log
from pacenote.games.bobsleigh.orders import (
    Amend,
    AmendLines,
    Close,
    Deadline,
    GameMasters,
    Orders,
    Postal,
)
from pacenote.games.bobsleigh.rules import best_lines, competition, descent, ordering
from pacenote.games.bobsleigh.rules.competition import Setup
from pacenote.games.bobsleigh.rules.ordering import Fault
from pacenote.games.bobsleigh.state import Bob, Ordering, Sliding, State, Team

MOST_CORRECTED_ORDERS, MOST_CORRECTED_LINES = 2000, 50
"""Every state lists the corrections, and new lines race the whole field again."""


def enter(setup: Setup, state: State, log: Log) -> State:  # 1.3
    if not state.postal or state.run or not isinstance(state.phase, Ordering):
        raise IllegalMove("players enter by post, before the first run")
    seat = len(state.teams)
    log.append(events.Entered(seat))
    return replace(
        state,
        phase=Ordering((*state.phase.waiting, seat)),
        teams=(*state.teams, competition.new_team(setup)),
        sealed=(*state.sealed, None),
    )


def rule(setup: Setup, state: State, ruling: GameMasters, log: Log) -> State:
    if isinstance(state.phase, Sliding):
        raise IllegalMove("a run is under way", "Roll the rest of its best lines first")
    ordering_now = isinstance(state.phase, Ordering)
    log.append(events.Ruled(ruling))
    match ruling:
        case Postal() if ordering_now and not (state.postal or state.run or any(state.sealed)):
            return replace(state, postal=True)
        case Postal():
            raise IllegalMove("a competition becomes postal before anything else happens")
        case _ if not state.postal:
            raise IllegalMove("this competition has no game master")
        case Amend():
            return _amend(setup, state, ruling, log)
        case AmendLines():
            return _amend_lines(setup, state, ruling, log)
        case _ if not ordering_now:
            raise IllegalMove("the competition is over")
        case Deadline(text):
            return replace(state, deadline=text)
        case Close(run) if run != state.run + 1:
            raise IllegalMove(f"the next run is run {state.run + 1}, not run {run}")
    if not state.teams:
        raise IllegalMove("nobody has entered", "Send in some orders first")
    return competition.start_run(setup, state, log)


def amended_team(
    setup: Setup, state: State, amend: Amend
) -> tuple[Team, list[tuple[int, int, Fault]]]:
    """Return the corrected team, and every fault with its run and its bob's number."""
    team = state.teams[amend.seat]
    bobs = {bob.number: bob for bob in team.bobs}
    coming = dict(sheet.bobs) if (sheet := state.sealed[amend.seat]) else {}
    faults: list[tuple[int, int, Fault]] = []
    for number, orders in amend.sheet.bobs:
        old = competition.bob_for(setup, team, number, amend.run == 1)
        if isinstance(old, Fault):
            faults.append((amend.run, number, old))
            continue
        if old.out and len(old.descents) < amend.run:
            faults.append((amend.run, number, Fault("it was out by then", "Leave its orders out")))
            continue
        sent = list(old.sent or (None,) * state.run)
        sent[amend.run - 1] = orders
        bobs[number], found = _replayed(setup, state, number, sent, coming.get(number))
        faults += [(run, number, fault) for run, fault in found]
    return Team(tuple(bobs[number] for number in sorted(bobs))), faults


def _replayed(
    setup: Setup, state: State, number: int, sent: list[Orders | None], coming: Orders | None
) -> tuple[Bob, list[tuple[int, Fault]]]:
    """Orders for runs after a new crash are kept but not raced, so a later correction has them."""
    track, options = setup.track, setup.options
    bob = ordering.new_bob(track, number)
    faults: list[tuple[int, Fault]] = []
    for run, orders in enumerate((*sent, coming), 1):
        if orders and not bob.out and (found := ordering.faults(track, options, bob, orders)):
            faults += [(run, fault) for fault in found]
            # Overspent orders can still be raced, to find the faults of the runs after them.
            bad_corner = any(fault.corner is not None for fault in found)
            if bad_corner or len(orders.corners) != len(track.corners):
                orders = None
        if run <= len(sent):
            bob = descent.whole_run(track, options, bob, orders, state.lines[run - 1])
    return bob, faults


def relined(
    setup: Setup, state: State, amend: AmendLines
) -> tuple[State, list[tuple[int, events.Entrant, Fault]]]:
    """Race every bob again on the corrected lines. Each fault comes with its run and bob."""
    lines = (*state.lines[: amend.run - 1], amend.lines, *state.lines[amend.run :])
    state, teams = replace(state, lines=lines), []
    faults: list[tuple[int, events.Entrant, Fault]] = []
    for seat, (team, sheet) in enumerate(zip(state.teams, state.sealed, strict=True)):
        coming, bobs = dict(sheet.bobs) if sheet and not team.resigned else {}, []
        for old in team.bobs:
            bob, found = _replayed(setup, state, old.number, [*old.sent], coming.get(old.number))
            bobs.append(bob)
            faults += [(run, (seat, bob.number), fault) for run, fault in found]
        teams.append(replace(team, bobs=tuple(bobs)))
    return replace(state, teams=tuple(teams)), faults


def check_raced(state: State, run: int) -> None:
    if not 1 <= run <= state.run:
        cure = "Name a run that is over" if state.run else "Race one first"
        raise IllegalMove(f"run {run} has not been raced", cure)


def check_typed(state: State, run: int) -> None:
    check_raced(state, run)
    if run in state.committed:
        cure = "Only best lines that you typed in can be corrected"
        raise IllegalMove(f"the program rolled run {run}, and its rolls stand", cure)


def _check_room(made: int, most: int, what: str) -> None:
    if made >= most:
        problem = f"a competition takes {most:,} corrections of {what} at most"
        raise IllegalMove(problem, "Let the run stand as it is")


def _amend_lines(setup: Setup, state: State, amend: AmendLines, log: Log) -> State:
    check_typed(state, amend.run)
    _check_room(len(state.amended_lines), MOST_CORRECTED_LINES, "best lines")
    corners = setup.track.corners
    if len(amend.lines) != len(corners) or not all(
        best_lines.can_give(corner.kind, tuple(map(str, line)))
        for corner, line in zip(corners, amend.lines, strict=True)
    ):
        raise IllegalMove("the course cannot give these best lines", "Give each corner its roll")
    state, faults = relined(setup, state, amend)
    if faults:
        raise competition.refusal(
            [(f"run {run}, seat {seat + 1}, bob {bob}", f) for run, (seat, bob), f in faults]
        )
    state = replace(state, amended_lines=(*state.amended_lines, amend.run))
    return competition.between_runs(setup, state, log)


def _amend(setup: Setup, state: State, amend: Amend, log: Log) -> State:
    check_raced(state, amend.run)
    _check_room(len(state.amended), MOST_CORRECTED_ORDERS, "orders")
    if not 0 <= amend.seat < len(state.teams) or state.teams[amend.seat].resigned:
        raise IllegalMove(f"seat {amend.seat + 1} is not in the competition")
    if not amend.sheet.bobs:
        cure = "Give the orders as they should have been"
        raise IllegalMove("the correction has no orders", cure)
    team, faults = amended_team(setup, state, amend)
    if faults:
        raise competition.refusal([(f"run {run}, bob {bob}", fault) for run, bob, fault in faults])
    noted = tuple((amend.run, amend.seat, number) for number, _ in amend.sheet.bobs)
    state = replace(competition.with_team(state, amend.seat, team), amended=state.amended + noted)
    return competition.between_runs(setup, state, log)
