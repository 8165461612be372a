"""Rule 7: rams."""

from msgspec.structs import replace

from pacenote.games.cirque import events, phases
from pacenote.games.cirque.rules.race import Race, Setup
from pacenote.games.cirque.state import Pilot


def ram_dice(setup: Setup, rammer: Pilot, target: Pilot) -> tuple[int, int]:
    own = setup.build(rammer).ram_dice + setup.pack.figures.rammer_dice
    return own, setup.build(target).ram_dice


def prevails(dice: events.Faces, against: events.Faces) -> bool:
    """Say whether the first dice win, in a ram or in any other attack."""
    return 6 in dice and 6 not in against


def ram(race: Race, seat: int, target: int, forced: bool) -> None:
    dice = ram_dice(race.setup, race.pilots[seat], race.pilots[target])
    race.next(phases.Ramming(seat, target, *dice, forced))


def as_ruled(race: Race, task: phases.Ramming) -> phases.Ramming | None:
    if not race.pilots[task.target].racing:
        return None
    if race.pilots[task.seat].excused:
        race.mark(task.seat, excused=False)
        return replace(task, forced=True)
    return task


def collide(race: Race, task: phases.Ramming, faces: events.Faces) -> None:
    dice, against = faces[: task.dice], faces[task.dice :]
    through = prevails(dice, against)
    race.tell(events.Rammed(task.seat, task.target, task.forced, dice, against, through))
    if not task.forced:
        race.next(phases.Sighting(task.seat, ram=True))
    if through:
        race.next(phases.ChartRolling(task.target, "ram", task.seat))
