"""Chapter 9: a driver may resign at any moment, and the race goes on around the gap."""

from msgspec.structs import replace

from pacenote.games.grandprix.events import Resigned
from pacenote.games.grandprix.rules import start, turn
from pacenote.games.grandprix.rules.race import Race
from pacenote.games.grandprix.state import Checking, DiceOff, Exit, Failing, Phase, State


def resign(race: Race, state: State, seat: int) -> Phase | None:
    race.leave(Exit(seat, "resigned"))
    race.events.append(Resigned(seat))
    phase = state.phase
    if seat == state.driver or not race.order:
        return None
    if isinstance(phase, DiceOff):
        return start.settle(race, phase)
    if not isinstance(phase, Checking | Failing):
        return phase
    check = replace(phase.check, waiting=tuple(s for s in phase.check.waiting if s != seat))
    nobody_to_pass = isinstance(phase, Checking) and check.reason == "passing" and not check.waiting
    if seat == check.seat or nobody_to_pass:
        return turn.after_check(race, phase.turn, check)
    return replace(phase, check=check)
