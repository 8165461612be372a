"""Rule 8: attacks on components and pilots."""

from msgspec.structs import replace

from pacenote.games.cirque import events, phases
from pacenote.games.cirque.facts import Near, Reach
from pacenote.games.cirque.moves import Attack, Part
from pacenote.games.cirque.pose import INCH
from pacenote.games.cirque.rules.race import Race, Setup
from pacenote.games.cirque.rules.ramming import prevails
from pacenote.games.cirque.state import Pilot


def can_strike(setup: Setup, pilot: Pilot, target: Pilot) -> bool:
    """Only thrown things reach a flyer aloft, or leave it."""
    return not (pilot.aloft or target.aloft) or setup.weapon(pilot).thrown


def parries(setup: Setup, target: Pilot, near: Near) -> bool:
    return near.gap <= setup.weapon(target).reach * INCH


def attack_dice(setup: Setup, pilot: Pilot, target: Pilot, parried: bool) -> tuple[int, int]:
    """The defender rolls one die, or those of a hand weapon that reaches."""
    weapon = setup.weapon(target)
    armed = parried and not weapon.thrown and can_strike(setup, target, pilot)
    return setup.weapon(pilot).dice, weapon.dice if armed else 1


def look_round(race: Race, task: phases.LookingRound) -> None:
    """The table is measured only if somebody could be near, which keeps the record short."""
    setup, pilot = race.setup, race.pilots[task.seat]
    if (pose := pilot.pose) is None or pilot.crashed:
        return
    spans = {size: setup.pack.build(size).length + 1 for size in ("small", "medium", "large")}
    own = setup.weapon(pilot).reach + spans[pilot.conveyance.size]
    for rival in race.pilots:
        if rival.pose and rival is not pilot:
            apart = (rival.pose.x - pose.x) ** 2 + (rival.pose.y - pose.y) ** 2
            near = apart <= int((own + spans[rival.conveyance.size]) * INCH) ** 2
            if near and can_strike(setup, pilot, rival):
                race.next(phases.Reaching(task.seat))
                return


def reached(race: Race, task: phases.Reaching, reach: Reach) -> None:
    race.next(phases.Attacking(task.seat, reach.rivals))


def still_in_reach(race: Race, task: phases.Attacking) -> phases.Attacking | None:
    pilots, pilot = race.pilots, race.pilots[task.seat]
    rivals = tuple(
        near
        for near in task.rivals
        if pilots[near.seat].racing and can_strike(race.setup, pilot, pilots[near.seat])
    )
    if not rivals or pilot.crashed:
        return None
    return task if rivals == task.rivals else replace(task, rivals=rivals)


def choose(race: Race, task: phases.Attacking, move: Attack) -> None:
    near = next(near for near in task.rivals if near.seat == move.target)
    parried = parries(race.setup, race.pilots[move.target], near)
    race.next(attack(race, task.seat, move.target, move.part, parried))


def attack(race: Race, seat: int, target: int, part: Part, parried: bool) -> phases.Fighting:
    dice = attack_dice(race.setup, race.pilots[seat], race.pilots[target], parried)
    return phases.Fighting(seat, target, part, *dice)


def target_still_there(race: Race, task: phases.Fighting) -> phases.Fighting | None:
    return task if race.pilots[task.target].racing else None


def fight(race: Race, task: phases.Fighting, faces: events.Faces) -> None:
    seat, target, part = task.seat, task.target, task.part
    pilot, defender = race.pilots[seat], race.pilots[target]
    dice, against = faces[: task.dice], faces[task.dice :]
    fought = events.Fought(seat, target, part, pilot.conveyance.weapon, dice, against, "nothing")
    if part == "pilot":
        race.next(phases.Sighting(seat))
    if prevails(dice, against):
        fought = replace(fought, result="hit")
        race.next(phases.ChartRolling(target, "weapon" if part == "pilot" else part, seat))
    elif part == "pilot" and prevails(against, dice) and can_strike(race.setup, defender, pilot):
        fought = replace(fought, result="struck back")
        race.next(phases.ChartRolling(seat, "weapon", target))
    race.tell(fought)
