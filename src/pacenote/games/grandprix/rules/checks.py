"""Chapter 5 covers Control Checks."""

from fractions import Fraction
from functools import cache
from itertools import product

from msgspec.structs import replace

from pacenote.games.grandprix.course import MOST_CONTROL
from pacenote.games.grandprix.events import Checked, Dice, Failed, Fate, Pushed
from pacenote.games.grandprix.rules.race import Race
from pacenote.games.grandprix.state import Check, Turn

DOUBLE_ONE = (1, 1)
DRIVER_FATES: tuple[Fate, ...] = ("crash", "stop", "stop", "wobble", "wobble", "surge")
PASSED_FATES: tuple[Fate, ...] = ("crash", "drop back", "drop back", "wobble", "wobble", "push")
COSTS_CONTROL: tuple[Fate, ...] = ("stop", "drop back", "wobble")


def passes(dice: Dice, target: int) -> bool:
    return dice == DOUBLE_ONE or sum(dice) <= target


@cache
def chance_to_pass(target: int) -> Fraction:
    return Fraction(sum(passes((a, b), target) for a, b in product(range(1, 7), repeat=2)), 36)


def fates(check: Check) -> tuple[Fate, ...]:
    """Return the column of the table in rule 5.2, for the faces 1 to 6."""
    return PASSED_FATES if check.reason == "passed" else DRIVER_FATES


def take(race: Race, check: Check, dice: Dice) -> bool:
    """Take a check, and return whether it is passed (rule 5.1)."""
    seat = check.seat
    target = race.control[seat] + check.modifier
    passed = passes(dice, target)
    gained = dice == DOUBLE_ONE and race.control[seat] < MOST_CONTROL
    race.control[seat] += gained
    race.events.append(Checked(seat, check.reason, dice, target, passed, gained))
    return passed


def fail(race: Race, turn: Turn, check: Check, face: int) -> Turn:  # Rule 5.2
    seat, fate = check.seat, fates(check)[face - 1]
    space = race.spaces[seat]
    race.control[seat] -= fate in COSTS_CONTROL
    race.events.append(Failed(seat, face, fate, race.control[seat]))
    match fate:
        case "crash":
            race.crash(seat)
        case "stop":
            turn = replace(turn, stopped=True)
        case "drop back":
            race.join_queue(seat, space)
        case "surge":
            turn = replace(turn, free=turn.free + 1)
        case "push":
            race.join_queue(seat, space + 1)
            race.events.append(Pushed(seat, space, space + 1))
    race.crash_if_worn_out(seat)
    return turn
