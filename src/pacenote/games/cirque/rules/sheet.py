"""Rule 2: energy, actions and what each category adds."""

from typing import Literal

from pacenote.core.language import (
    tr,
)
from pacenote.games.cirque import events, phases
from pacenote.games.cirque.facts import Trim
from pacenote.games.cirque.pack import Action, Sailing, Sheet
from pacenote.games.cirque.pose import turn_between
from pacenote.games.cirque.rules.race import Race, Setup
from pacenote.games.cirque.state import Pilot, State
from pacenote.games.cirque.words import shown

WIND_STEP = 60


def spend(race: Race, seat: int, energy: int) -> int:
    """Pay from the Gained box first, and return what there was to pay."""
    pilot = race.pilots[seat]
    gained = min(energy, pilot.gained)
    own = min(energy - gained, pilot.energy)
    race.mark(seat, gained=pilot.gained - gained, energy=pilot.energy - own)
    return gained + own


def give(race: Race, seat: int, energy: int) -> None:
    race.mark(seat, gained=race.pilots[seat].gained + energy)
    race.tell(events.Gifted(seat, energy))


def lack(state: State, pilot: Pilot, action: Action) -> Literal["", "energy", "reserve", "way"]:
    """Return what a pilot lacks for this action, if anything."""
    if -action.energy > pilot.in_hand:
        return "energy"
    if action.reserve in ("spend", "empty") and not pilot.reserve:
        return "reserve"
    return "way" if action.coasting and pilot.moved_on != state.turn - 1 else ""


def _reasons(setup: Setup, state: State, seat: int, action: Action) -> tuple[str, str]:
    pilot, name = state.pilots[seat], shown(action.name)
    match lack(state, pilot, action):
        case "energy":
            fields = {"action": name, "cost": -action.energy, "n": pilot.in_hand}
            return (
                tr("{action} costs {cost} EP, with only {n} in hand", **fields),
                tr("costs {cost} EP, with only {n} in hand", **fields),
            )
        case "reserve":
            refill = next(each for each in setup.sheet(pilot).actions if each.reserve == "refill")
            return (
                tr("{action} must wait for {refill}", action=name, refill=shown(refill.name)),
                tr("must wait for {refill}", refill=shown(refill.name)),
            )
        case "way":
            return (
                tr("{action} needs movement last turn", action=name),
                tr("needs movement last turn"),
            )
    return "", ""


def refusal(setup: Setup, state: State, seat: int, action: Action) -> str:
    """Return why this action cannot be taken, or nothing."""
    return _reasons(setup, state, seat, action)[0]


def hindrance(setup: Setup, state: State, seat: int, action: Action) -> str:
    """Return the same in short, to stand beside the action's name."""
    return _reasons(setup, state, seat, action)[1]


def allowed(setup: Setup, state: State, seat: int) -> list[Action]:
    """Return the actions that this pilot may take now, in the sheet's order."""
    pilot = state.pilots[seat]
    return [action for action in setup.sheet(pilot).actions if not lack(state, pilot, action)]


def running_low(sheet: Sheet, pilot: Pilot) -> bool:
    """Say whether EP are short for two more basic actions, or the reserve for one."""
    short = pilot.in_hand < -2 * sheet.basic.energy and pilot.energy < pilot.ceiling
    return short or bool(sheet.reserve and not pilot.reserve)


def sailing(heading: int, wind: int) -> Sailing:
    off = abs(turn_between(heading, wind))
    return "downwind" if off <= WIND_STEP else "upwind" if off >= 180 - WIND_STEP else "across"


def dice_lost(sheet: Sheet, pilot: Pilot) -> int:
    weary = pilot.fatigue // sheet.fatigue_per_die if sheet.fatigue_per_die else 0
    return weary + pilot.serious_wounds + pilot.damaged


def dice_for(
    setup: Setup, state: State, seat: int, action: Action, sailing: Sailing | None = None
) -> int:
    """Return the movement dice. A real table's referee gives the `sailing`, or it is across."""
    return _dice(setup, state.pilots[seat], state.wind, action, sailing)


def _dice(setup: Setup, pilot: Pilot, wind: int, action: Action, trim: Sailing | None) -> int:
    sheet, dice = setup.sheet(pilot), action.dice
    if action.by_wind:
        trim = trim or (sailing(pilot.pose.heading, wind) if pilot.pose else "across")
        dice += getattr(sheet.wind, trim)
    return max(dice - dice_lost(sheet, pilot), min(dice, 1))


def calls_for_save(state: State, pilot: Pilot, action: Action) -> bool:
    """Say whether an action calls for a saving throw (rule 3.1)."""
    running = pilot.stressed_on == state.turn - 1
    return action.strain == "redline" or (action.strain == "stress" and running)


def action_named(sheet: Sheet, name: str) -> Action:
    return next(action for action in sheet.actions if action.name == name)


def choose(race: Race, seat: int, action: Action, trim: Sailing | None = None) -> None:
    if action.by_wind and race.state.real and trim is None:
        race.next(phases.Trimming(seat, action.name))
        return
    dice = _dice(race.setup, race.pilots[seat], race.state.wind, action, trim)
    if not race.state.lightning:
        _act(race, seat, action, dice)
    elif dice:
        race.next(phases.MoveRolling(seat, dice))


def trimmed(race: Race, task: phases.Trimming, trim: Trim) -> None:
    action = action_named(race.setup.sheet(race.pilots[task.seat]), task.action)
    choose(race, task.seat, action, trim.sailing)


def _act(race: Race, seat: int, action: Action, dice: int) -> None:
    pilot = race.pilots[seat]
    if action.energy < 0:
        energy = -spend(race, seat, -action.energy)
    else:
        energy = min(action.energy, pilot.ceiling - pilot.energy)
        race.mark(seat, energy=pilot.energy + energy)
    race.tell(events.Acted(seat, action, energy, rolls=bool(dice) and not race.state.real))
    tasks: list[phases.Task] = []
    if dice:
        tasks += phases.MoveRolling(seat, dice, action, energy), phases.DriftRolling(seat)
    if action.lands:
        tasks.append(phases.Landing(seat))
    if calls_for_save(race.state, pilot, action):
        tasks.append(phases.Saving(seat))
    race.next(*tasks, phases.LookingRound(seat))
    _mark_up(race, seat, action)


def _mark_up(race: Race, seat: int, action: Action) -> None:
    pilot = race.pilots[seat]
    sheet = race.setup.sheet(pilot)
    if action.strain != "none":
        race.mark(seat, wear=pilot.wear + 1, stressed_on=race.state.turn)
    if action.reserve != "keep":
        left = {"refill": sheet.reserve, "spend": max(pilot.reserve - 1, 0), "empty": 0}
        race.mark(seat, reserve=left[action.reserve])
    if action.fatigue:
        tire(race, seat, action.fatigue)


def tire(race: Race, seat: int, points: int) -> None:
    before = race.pilots[seat]
    sheet, after = race.setup.sheet(before), race.mark(seat, fatigue=before.fatigue + points)
    if dice_lost(sheet, after) > dice_lost(sheet, before):
        race.tell(events.Tired(seat))


def tire_with_time(race: Race) -> None:
    for seat in race.racing():
        every = race.setup.sheet(race.pilots[seat]).tires_every
        if every and race.state.turn % every == 0:
            tire(race, seat, 1)


def blow(race: Race, _: phases.WindRolling, dice: tuple[int, ...]) -> None:
    race.note(wind=WIND_STEP * dice[0] % 360)
    race.tell(events.WindRolled(dice[0], race.state.wind))
