"""Chapter 1 covers the start."""

from pacenote.games.grandprix.course import Track
from pacenote.games.grandprix.events import Dice, GridRolled, GridSet, GridTied
from pacenote.games.grandprix.rules.race import Race
from pacenote.games.grandprix.state import DiceOff, State


def line_up(track: Track, seats: int) -> State:  # Rule 1.1
    everyone = tuple(range(seats))
    dice_off = DiceOff(((),) * seats, everyone)
    return State((0,) * seats, (track.control,) * seats, everyone, (), (), 0, dice_off)


def roll_off(race: Race, phase: DiceOff, dice: Dice) -> DiceOff | None:
    """Take one driver's roll (rule 1.2), and return None once the grid is set."""
    seat, totals = phase.due[0], list(phase.totals)
    totals[seat] += (sum(dice),)
    race.events.append(GridRolled(seat, dice))
    return settle(race, DiceOff(tuple(totals), phase.due[1:]))


def settle(race: Race, phase: DiceOff) -> DiceOff | None:
    """Wait for the rolls that are due, then break ties from the front of the grid."""
    totals = phase.totals
    due = tuple(seat for seat in phase.due if seat in race.order)
    if due and len(race.order) > 1:
        return DiceOff(totals, due)
    race.order.sort(key=totals.__getitem__, reverse=True)
    for seat in race.order:
        tied = tuple(other for other in race.order if totals[other] == totals[seat])
        if len(tied) > 1:
            race.events.append(GridTied(tied))
            return DiceOff(totals, tied)
    race.events.append(GridSet(tuple(race.order)))
    return None
