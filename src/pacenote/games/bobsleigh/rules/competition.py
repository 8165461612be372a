"""Chapters 1 and 7 cover entries, sealed orders, and the runs one after another."""

from dataclasses import dataclass

from msgspec.structs import replace

from pacenote.core.errors import IllegalMove
from pacenote.core.language import tr
from pacenote.games.bobsleigh import events
from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.events import Entrant, Log
from pacenote.games.bobsleigh.options import Options
from pacenote.games.bobsleigh.orders import MOST_BOBS, Orders, Sheet
from pacenote.games.bobsleigh.rules import descent, ordering
from pacenote.games.bobsleigh.rules.ordering import Fault
from pacenote.games.bobsleigh.rules.standings import placings
from pacenote.games.bobsleigh.state import (
    Bob,
    Descent,
    Line,
    Ordering,
    Over,
    Public,
    Sliding,
    State,
    Team,
)


@dataclass(frozen=True, slots=True)
class Setup:
    track: Track
    options: Options


def new_team(setup: Setup) -> Team:
    return Team((ordering.new_bob(setup.track, 1),))


def with_team(state: State, seat: int, team: Team) -> State:
    return replace(state, teams=state.teams[:seat] + (team,) + state.teams[seat + 1 :])  # noqa: RUF005


def racing(state: Public) -> tuple[int, ...]:
    return tuple(seat for seat, team in enumerate(state.teams) if team.racing)


def bob_numbered(setup: Setup, team: Team, number: int) -> Bob:
    """Return the team's bob with this number, or a new one if it has none."""
    known = (bob for bob in team.bobs if bob.number == number)
    return next(known, None) or ordering.new_bob(setup.track, number)


def starters(setup: Setup, team: Team, sheet: Sheet) -> list[tuple[Bob, Orders]]:
    """Return each bob that would race on this sheet, with its orders or else an NMR's."""
    sent = dict(sheet.bobs)
    numbers = sorted({*sent, *(bob.number for bob in team.racing)})
    bobs = (bob_numbered(setup, team, number) for number in numbers)
    return [(b, sent.get(b.number) or descent.standing_orders(setup.track, b)) for b in bobs]


def bob_for(setup: Setup, team: Team, number: int, first_run: bool) -> Bob | Fault:
    """Return the bob that has this number (1.3). Before the first run it may be new."""
    if bob := next((bob for bob in team.bobs if bob.number == number), None):
        return bob
    if not 1 <= number <= MOST_BOBS:
        return Fault(
            tr("there is no bob {n}", n=number), tr("A player has bobs 1 to {n}", n=MOST_BOBS)
        )
    if not first_run:
        return Fault(
            tr("bob {n} was not entered before the first run", n=number), tr("Leave its orders out")
        )
    return ordering.new_bob(setup.track, number)


def sheet_faults(setup: Setup, team: Team, sheet: Sheet, raced: int) -> list[tuple[int, Fault]]:
    """Return each fault and its bob's number, in a sheet that is sent after `raced` runs."""
    found = []
    for number, orders in sheet.bobs:
        bob = bob_for(setup, team, number, raced == 0)
        if isinstance(bob, Fault):
            found.append((number, bob))
        elif bob not in team.racing and bob in team.bobs:
            found.append(
                (number, Fault(tr("it is out of the competition"), tr("Leave its orders out")))
            )
        else:
            found += [(number, f) for f in ordering.faults(setup.track, setup.options, bob, orders)]
    return found


def refusal(faults: list[tuple[str, Fault]]) -> IllegalMove:
    problem = "; ".join(
        tr("{place}: {problem}", place=place, problem=fault.problem) for place, fault in faults
    )
    return IllegalMove(problem, ". ".join(dict.fromkeys(fault.cure for _, fault in faults)))


def check_sheet(setup: Setup, team: Team, sheet: Sheet, raced: int) -> None:
    if faults := sheet_faults(setup, team, sheet, raced):
        raise refusal([(tr("bob {n}", n=number), fault) for number, fault in faults])


def send(setup: Setup, state: State, seat: int, sheet: Sheet, log: Log) -> State:
    """By post each bob's orders are replaced on their own, and at a table the sheet is (7.3)."""
    check_sheet(setup, state.teams[seat], sheet, state.run)
    sheet = merged(state.sealed[seat] if state.postal else None, sheet)
    log.append(events.OrdersSent(seat))
    state = replace(state, sealed=state.sealed[:seat] + (sheet,) + state.sealed[seat + 1 :])  # noqa: RUF005
    return state if state.postal else _no_longer_waiting(setup, state, seat, log)


def merged(earlier: Sheet | None, sheet: Sheet) -> Sheet:
    """A sheet that names no bob takes back all the earlier orders."""
    if not (sheet.withdrawn or (earlier and sheet.bobs)):
        return sheet
    orders = dict((earlier or Sheet()).bobs) | dict(sheet.bobs)
    return Sheet(tuple((n, orders[n]) for n in sorted(orders) if n not in sheet.withdrawn))


def _no_longer_waiting(setup: Setup, state: State, seat: int, log: Log) -> State:
    assert isinstance(state.phase, Ordering)
    if waiting := tuple(other for other in state.phase.waiting if other != seat):
        return replace(state, phase=Ordering(waiting))
    return start_run(setup, state, log)


def resign(setup: Setup, state: State, seat: int, log: Log) -> State:
    log.append(events.Resigned(seat))
    state = with_team(state, seat, replace(state.teams[seat], resigned=True))
    if not racing(state):
        return _end(replace(state, lines=state.lines[: state.run]), log)
    if isinstance(state.phase, Ordering) and seat in state.phase.waiting:
        return _no_longer_waiting(setup, state, seat, log)
    return state


def start_run(setup: Setup, state: State, log: Log) -> State:
    teams = tuple(
        pushed_off(setup, team, sheet or Sheet())
        for team, sheet in zip(state.teams, state.sealed, strict=True)
    )
    state = replace(
        state,
        phase=Sliding(0),
        teams=teams,
        sealed=(None,) * len(teams),
        lines=(*state.lines, ()),
        deadline="",
    )
    log.append(events.RunStarted(state.run + 1, _descents(state, 0)))
    return state


def pushed_off(setup: Setup, team: Team, sheet: Sheet) -> Team:
    if team.resigned:
        return team
    sent, bobs = dict(sheet.bobs), {bob.number: bob for bob in team.bobs}
    for number in sent.keys() - bobs.keys():
        bobs[number] = ordering.new_bob(setup.track, number)
    return Team(tuple(descent.push_off(setup.track, bobs[n], sent.get(n)) for n in sorted(bobs)))


def _descents(state: State, corners: int) -> tuple[tuple[Entrant, Descent], ...]:
    """Return the descents of this run that have entered so many corners."""
    return tuple(
        ((seat, bob.number), bob.descents[-1])
        for seat, team in enumerate(state.teams)
        if not team.resigned
        for bob in team.bobs
        if len(bob.descents) > state.run and len(bob.descents[-1].corners) == corners
    )


def corner_rolled(setup: Setup, state: State, corner: int, line: Line, log: Log) -> State:
    """Every line is rolled even if all have crashed, since an amendment may revive a bob."""

    def through(bob: Bob) -> Bob:
        if not descent.sliding(bob):
            return bob
        return descent.take_corner(setup.track, setup.options, bob, line)

    teams = tuple(t if t.resigned else Team(tuple(map(through, t.bobs))) for t in state.teams)
    lines = (*state.lines[:-1], (*state.lines[-1], line))
    state = replace(state, teams=teams, lines=lines, phase=Sliding(corner + 1))
    log.append(events.CornerTaken(state.run + 1, corner, line, _descents(state, corner + 1)))
    return state if corner + 1 < len(setup.track.corners) else _end_run(setup, state, log)


def _end_run(setup: Setup, state: State, log: Log) -> State:
    times = {
        (seat, bob.number): bob.descents[-1].time
        for seat, team in enumerate(state.teams)
        for bob in team.racing
    }
    best = min(filter(None, times.values()), default=None)
    fastest = tuple(entrant for entrant, time in times.items() if time == best)
    log.append(events.RunEnded(state.run + 1, fastest, best))
    return between_runs(setup, replace(state, run=state.run + 1), log)


def between_runs(setup: Setup, state: State, log: Log) -> State:
    if state.run < setup.options.runs and (waiting := racing(state)):
        return replace(state, phase=Ordering(waiting))
    return _end(state, log)


def _end(state: State, log: Log) -> State:
    first = [row for row in placings(state) if row.place == 1 and not row.out]
    winners = tuple((row.seat, row.bob.number) for row in first)
    log.append(events.CompetitionEnded(winners, first[0].bob.total if first else None))
    return replace(state, phase=Over())
