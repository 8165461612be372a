"""Rule 6, with the checks that rules 1.5, 5.2 and 5.5 call for."""

from typing import Literal

from msgspec.structs import replace

from pacenote.games.cirque import events, phases
from pacenote.games.cirque.facts import Mark
from pacenote.games.cirque.rules import harm
from pacenote.games.cirque.rules.race import Race, Setup
from pacenote.games.cirque.rules.sheet import spend
from pacenote.games.cirque.state import Pilot

Hardness = Literal["easy", "hard"]

CHECK_DICE = 3
STAYING_UP = 1
_SQUEEZES: dict[str, Hardness] = {"easy check": "easy", "hard check": "hard"}


def check_for(setup: Setup, pilot: Pilot, cause: str) -> Hardness | None:
    """Return the check for a turn in the coloured zone, a squeeze or treacherous ground."""
    if cause == "turn":
        return "hard" if pilot.conveyance.one_wheel else "easy"
    if cause == "squeeze":
        return _SQUEEZES.get(setup.build(pilot).squeeze)
    return "easy" if cause == "treacherous" else None


def check_at(setup: Setup, pilot: Pilot, mark: Mark) -> Hardness | None:
    if mark.kind == "turn" and abs(mark.degrees) <= setup.build(pilot).free_turn:
        return None
    return check_for(setup, pilot, mark.kind)


def outcome(faces: events.Faces, hard: bool, check_die: str) -> events.Balance:
    if 6 in faces:
        return "passed"
    deciding = min(faces) if check_die == "lowest" else max(faces)
    return "failed" if deciding <= (2 if hard else 1) else "stayed up"


def as_ruled(race: Race, task: phases.Checking) -> phases.Checking | None:
    """One that lies on its side has no balance to lose. Otherwise the referee's word counts."""
    pilot = race.pilots[task.seat]
    if pilot.crashed:
        return None
    if pilot.verdict is None:
        return task
    race.mark(task.seat, verdict=None)
    if pilot.verdict == "waived":
        race.tell(events.CheckWaived(task.seat))
        return None
    return replace(task, hard=pilot.verdict == "hard")


def check(race: Race, task: phases.Checking, dice: events.Faces) -> None:
    seat, result = task.seat, outcome(dice, task.hard, race.setup.options.check_die)
    costs = result == "stayed up" and not race.state.lightning
    paid = spend(race, seat, STAYING_UP) if costs else 0
    race.tell(events.Checked(seat, task.hard, task.cause, dice, result, paid))
    if result != "failed":
        return
    if race.setup.build(race.pilots[seat]).tips:
        harm.crash(race, seat, tipped=True)
    else:
        race.next(phases.Displacing(seat))


def displace(race: Race, task: phases.Displacing, dice: events.Faces) -> None:
    seat, pilot = task.seat, race.pilots[task.seat]
    side: phases.Side = "left" if dice[0] <= 3 else "right"
    harm.end_move(race, seat)
    race.tell(events.Displaced(seat, dice, side, dice[1]))
    race.on_screen(phases.Swinging(seat, side, dice[1]))
    if pilot.lifted and pilot.pose:
        race.next(phases.Settling(seat, pilot.pose, lands=False))
