"""Rule 11.4: a referee corrects a sheet."""

from typing import get_args

from pacenote.core.errors import IllegalMove
from pacenote.games.cirque import gallery
from pacenote.games.cirque.events import Overruled
from pacenote.games.cirque.pack import Conveyance, Pack
from pacenote.games.cirque.phases import Acting, Driving, Trimming
from pacenote.games.cirque.rules import harm, legality
from pacenote.games.cirque.rules.race import Race, Setup
from pacenote.games.cirque.rulings import Amend, Box, Tick
from pacenote.games.cirque.state import Pilot, State

MOST_IN_A_BOX = 99
TICKS = get_args(Tick)
REAL_ONLY = ("crashed", "aloft", "racing")
"""On screen these would need a model to be found a place."""


def _last_activation(state: State, seat: int) -> int:
    choosing = (t for t in state.agenda if isinstance(t, Acting | Trimming) and t.seat == seat)
    return state.turn - (seat in state.deck or any(choosing))


def figure(state: State, seat: int, box: Box) -> int:
    """Return what a box holds."""
    pilot = state.pilots[seat]
    if box == "light_wounds":
        return pilot.wounds - 2 * pilot.serious_wounds
    if box in ("stressed", "moved"):
        return int(getattr(pilot, f"{box}_on") == _last_activation(state, seat))
    return int(getattr(pilot, box))


def _bounds(setup: Setup, pilot: Pilot, box: Box) -> tuple[int, int]:
    """Return the least and the most that a box may hold. No amendment puts a pilot out."""
    figures = setup.pack.figures
    spare = figures.hit_points - 1 - pilot.wounds
    most = dict.fromkeys(TICKS, 1) | {
        "energy": pilot.ceiling,
        "wounds": figures.hit_points - 1,
        "light_wounds": pilot.wounds - 2 * pilot.serious_wounds + spare,
        "serious_wounds": pilot.serious_wounds + spare // 2,
        "cad_marks": figures.cad_marks - 1,
        "reserve": setup.sheet(pilot).reserve,
        "gates": len(setup.lines) - 1,
        "aloft": int(setup.sheet(pilot).flies and not pilot.crashed),
    }
    least = {"ceiling": max(pilot.energy, 1), "racing": 1}
    return least.get(box, 0), most.get(box, MOST_IN_A_BOX)


def amend(race: Race, seat: int, box: Box, value: int) -> None:
    pilot = race.pilots[seat]
    if box == "gates" and any(isinstance(t, Driving) and t.seat == seat for t in race.agenda):
        raise IllegalMove("the move under way was measured by these gates", "Wait until it is over")
    problem = f"this sheet's {box.replace('_', ' ')} cannot be {{value}}"
    legality.within(value, *_bounds(race.setup, pilot, box), problem)
    change = value - figure(race.state, seat, box)
    match box:
        case "wounds":
            _leave_wounds(race, seat, value)
        case "light_wounds":
            race.mark(seat, wounds=pilot.wounds + change)
        case "serious_wounds":
            race.mark(seat, wounds=pilot.wounds + 2 * change, serious_wounds=value)
        case "stressed" | "moved":
            if change:
                race.mark(seat, **{f"{box}_on": _last_activation(race.state, seat) - 1 + value})
        case "crashed" if change > 0:
            harm.crash(race, seat, tipped=True)
        case "racing":
            _reinstate(race, seat)
        case _:
            race.mark(seat, **{box: bool(value) if box in TICKS else value})


def _leave_wounds(race: Race, seat: int, wounds: int) -> None:
    """Too few hit points are lost for a serious wound to remain, and that is told."""
    if race.mark(seat, wounds=wounds).serious_wounds > wounds // 2:
        race.mark(seat, serious_wounds=wounds // 2)
        race.tell(Overruled(Amend(seat, "serious_wounds", wounds // 2)))


def _reinstate(race: Race, seat: int) -> None:
    """The card is back in the deck from the next turn."""
    pilot, figures = race.pilots[seat], race.setup.pack.figures
    race.note(exits=tuple(each for each in race.state.exits if each != seat))
    race.mark(seat, status="racing", cad_marks=min(pilot.cad_marks, figures.cad_marks - 1))
    _leave_wounds(race, seat, min(pilot.wounds, figures.hit_points - 1))


def refit(race: Race, seat: int, conveyance: Conveyance) -> None:
    """The roll for energy stands, and so does all that has been spent or suffered."""
    pilot, pack = race.pilots[seat], race.setup.pack
    if gallery.checked(pack, conveyance) != conveyance:
        raise IllegalMove("that conveyance is not written as the pack has it")
    if any(isinstance(task, Trimming) and task.seat == seat for task in race.agenda):
        raise IllegalMove("the sail is being trimmed", "Say how it stands to the wind first")
    more = _usual_energy(pack, conveyance) - _usual_energy(pack, pilot.conveyance)
    ceiling, energy = max(pilot.ceiling + more, 1), max(pilot.energy + more, 0)
    race.mark(seat, conveyance=conveyance, ceiling=ceiling, energy=energy)
    if conveyance.category != pilot.conveyance.category:
        sheet = pack.sheet(conveyance.category)
        race.mark(seat, reserve=sheet.reserve, fatigue=0, aloft=pilot.aloft and sheet.flies)


def _usual_energy(pack: Pack, conveyance: Conveyance) -> int:
    dice = pack.sheet(conveyance.category).energy_dice
    return pack.energy(conveyance.category, conveyance.size) + 7 * dice // 2
