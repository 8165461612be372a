"""Rule 2.3, for those that fly: taking off, drifting and landing."""

from pacenote.games.cirque import events, phases
from pacenote.games.cirque.pack import Sheet
from pacenote.games.cirque.rules.race import Race


def take_off(race: Race, seat: int) -> None:
    pilot = race.pilots[seat]
    if race.setup.sheet(pilot).flies and not pilot.aloft:
        race.mark(seat, aloft=True)
        race.tell(events.TookOff(seat))


def still_aloft(race: Race, task: phases.DriftRolling) -> phases.DriftRolling | None:
    return task if race.pilots[task.seat].aloft else None


def drift_for(sheet: Sheet, die: int) -> int:
    return max(die - sheet.drift_less, 0)


def drift(race: Race, task: phases.DriftRolling, dice: events.Faces) -> None:
    inches = drift_for(race.setup.sheet(race.pilots[task.seat]), dice[0])
    race.tell(events.Drifted(task.seat, dice[0], inches))
    if inches:
        race.on_screen(phases.Drifting(task.seat, inches))


def land(race: Race, task: phases.Landing) -> None:
    if race.pilots[task.seat].aloft:
        race.tell(events.Landed(task.seat))
        come_down(race, task.seat)


def come_down(race: Race, seat: int) -> None:
    """It stays off the ground until a free place is found, so that footprints never overlap."""
    pilot = race.pilots[seat]
    if pilot.pose is None:
        race.mark(seat, aloft=False)
    elif not pilot.blocks:
        race.next(phases.Settling(seat, pilot.pose, lands=True))
