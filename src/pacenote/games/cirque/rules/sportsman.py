"""Rule 9: Cad checks."""

from typing import TypeVar

from pacenote.games.cirque import events, phases
from pacenote.games.cirque.facts import Quadrant, Sight
from pacenote.games.cirque.rules import finish
from pacenote.games.cirque.rules.race import Race

Judging = TypeVar("Judging", phases.Sighting, phases.CadRolling)

QUADRANTS: dict[int, Quadrant] = {2: "ahead", 3: "right", 4: "behind", 5: "left"}


def sees(die: int, quadrant: Quadrant) -> bool:
    return die == 6 or QUADRANTS.get(die) == quadrant


def unless_excused(race: Race, task: Judging) -> Judging | None:
    if task.ram and race.pilots[task.seat].excused:
        race.mark(task.seat, excused=False)
        return None
    return task


def sighted(race: Race, task: phases.Sighting, sight: Sight) -> None:
    if sight.quadrant is None:
        race.tell(events.Unobserved(task.seat))
    else:
        race.next(phases.CadRolling(task.seat, sight.quadrant, sight.referee, task.ram))


def judge(race: Race, task: phases.CadRolling, dice: events.Faces) -> None:
    seat, seen = task.seat, sees(dice[0], task.quadrant)
    marks = race.mark(seat, cad_marks=race.pilots[seat].cad_marks + seen).cad_marks
    race.tell(events.CadChecked(seat, task.referee, task.quadrant, dice[0], seen, marks))
    if marks >= race.setup.pack.figures.cad_marks:
        finish.leave(race, seat, "disqualified")
