"""Chapter 2: the dice."""

from functools import cache, lru_cache

from pacenote.core.chance import Die
from pacenote.games.rallyman.hand import (
    GAS,
    GAS_DICE,
    GEARS,
    Hand,
    die_name,
    gas_in,
    gears_in,
    hand_of,
    holds,
)
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.state import Car

CLEAR, HAZARD = "clear", "hazard"
GEAR_DICE = len(GEARS)

NEXT_DICE = (
    (1,),
    *((*(die for die in GEARS if abs(die - gear) <= 1), GAS) for gear in GEARS),
)
"""These dice may follow each gear (2.3 and 2.4)."""


def hazard_faces(options: Options, die: int) -> int:
    """2.2"""
    return options.gas_hazards if die == GAS else options.gear_hazards[die - 1]


@lru_cache(maxsize=256)
def hazard_die(name: str, hazards: int) -> Die:
    return Die.of(name, {CLEAR: 6 - hazards, HAZARD: hazards})


def die_to_roll(options: Options, die: int) -> Die:
    return hazard_die(die_name(die), hazard_faces(options, die))


def gear_dice(car: Car) -> int:
    """2.5"""
    return GEAR_DICE - car.damage if car.damage < GEAR_DICE else 0


def gas_dice(car: Car) -> int:
    """2.5"""
    gas = (1 if car.tyres == "snow" else GAS_DICE) - car.flats
    return gas if gas > 0 else 0


def unplayed(die: int, played: Hand, gears: int, gas: int) -> bool:
    """Say whether a turn that allows so many dice still has this one (2.1 and 2.5)."""
    if die == GAS:
        return gas_in(played) < gas
    return not holds(played, die) and gears_in(played) < gears


@cache
def next_dice(gear: int, played: Hand, gears: int, gas: int) -> Hand:
    """Return the dice that may follow a gear, of those that the turn still has."""
    return hand_of(die for die in NEXT_DICE[gear] if unplayed(die, played, gears, gas))


def card_seconds(options: Options, gear: int) -> int:
    """Return a gear's card (2.6). Gear 0 takes that of gear 1 (9.3)."""
    return options.card_seconds[(gear or 1) - 1]
