"""Rules 1.3, 2.1, 2.2 and 4.1: entering, the deal, energy and the grid. Latecomers do the same."""

from math import cos, radians, sin

from pacenote.games.cirque.course import Line
from pacenote.games.cirque.events import Arrived, Dealt, Entered, Faces, Fuelled, LinedUp
from pacenote.games.cirque.facts import Grid
from pacenote.games.cirque.pack import Conveyance
from pacenote.games.cirque.phases import Dealing, Entering, Fuelling, LiningUp, Preparing
from pacenote.games.cirque.pose import INCH, Pose
from pacenote.games.cirque.rows import rows_of
from pacenote.games.cirque.rules.race import Race
from pacenote.games.cirque.state import Pilot

DECK = tuple(rank + suit for rank in ("A", *"KQJ", "10", *"98765432") for suit in "SHDC")
"""The highest comes first. The deal is also the lot for the grid."""
PILOTS_A_ROLLING_TURN = 8
_PREPARATIONS = (Preparing, Entering, Dealing, Fuelling, LiningUp)


def arrive(race: Race) -> None:
    race.pilots.append(Pilot())
    race.tell(Arrived(len(race.pilots) - 1))
    # Preparing asks again for whatever the others still lack, once the latecomer has entered.
    race.agenda = [task for task in race.agenda if not isinstance(task, _PREPARATIONS)]
    race.soon(Preparing())


def prepare(race: Race, task: Preparing) -> None:
    waiting = {s: p for s, p in enumerate(race.pilots) if p.racing and not p.lined_up}
    if any(pilot.status == "entering" for pilot in race.pilots):
        race.next(Entering(), task)
    elif undealt := [seat for seat, pilot in waiting.items() if not pilot.card]:
        race.next(*map(Dealing, undealt), task)
    elif empty := [seat for seat, pilot in waiting.items() if not pilot.ceiling]:
        race.next(*map(Fuelling, empty), task)
    elif waiting:
        seats = tuple(sorted(waiting, key=lambda seat: DECK.index(waiting[seat].card)))
        if race.state.real:
            _lined_up(race, seats)
        else:
            race.next(LiningUp(seats), task)


def still_entering(race: Race, task: Entering) -> Entering | None:
    return task if any(pilot.status == "entering" for pilot in race.pilots) else None


def enter(race: Race, seat: int, conveyance: Conveyance) -> None:
    reserve = race.setup.pack.sheet(conveyance.category).reserve
    race.mark(seat, status="racing", conveyance=conveyance, reserve=reserve)
    race.tell(Entered(seat, conveyance))


def deal(race: Race, task: Dealing, card: str) -> None:
    race.mark(task.seat, card=card)
    race.tell(Dealt(task.seat, card))


def fuel(race: Race, task: Fuelling, dice: Faces) -> None:
    conveyance = race.pilots[task.seat].conveyance
    energy = max(race.setup.pack.energy(conveyance.category, conveyance.size) + sum(dice), 1)
    race.mark(task.seat, ceiling=energy, energy=energy)
    race.tell(Fuelled(task.seat, dice, energy))


def line_up(race: Race, task: LiningUp, grid: Grid) -> None:
    line, rolling = race.setup.circuit.start, race.setup.options.rolling_start
    for seat, pose in zip(task.seats, grid.poses, strict=True):
        race.mark(seat, pose=pose, run_up=behind(line, pose) if rolling else 0)
    _lined_up(race, task.seats)


def behind(line: Line, pose: Pose) -> int:
    """Return the nose's distance behind a line, to the nearest inch."""
    (x, y), heading = line.at, radians(line.heading)
    # Whole hundredths come first, so that a half inch rounds the same way on every machine.
    length = round((x * INCH - pose.x) * sin(heading) - (y * INCH - pose.y) * cos(heading))
    return max((length + INCH // 2) // INCH, 0)


def _rolling_turns(race: Race) -> int:
    setup, field = race.setup, [race.pilots[seat] for seat in race.racing()]
    rows = rows_of([setup.build(pilot).width for pilot in field], setup.circuit.start.width)
    if setup.options.rolling_start and (len(rows) > 1 or any(pilot.run_up for pilot in field)):
        return max(len(field) // PILOTS_A_ROLLING_TURN, 1)
    return 0


def _lined_up(race: Race, seats: tuple[int, ...]) -> None:
    state = race.state
    for seat in seats:
        race.mark(seat, lined_up=True)
    if not state.turn:
        race.note(rolling_turns=_rolling_turns(race))
    elif not state.lightning:
        race.note(deck=state.deck + seats)
    race.tell(LinedUp(seats, bool(state.turn), 0 if state.turn else race.state.rolling_turns))
