"""Rule 10: spoilers."""

from pacenote.games.cirque import events, phases
from pacenote.games.cirque.facts import Aim
from pacenote.games.cirque.rules.race import Race


def any_idle(race: Race, task: phases.Aiming) -> phases.Aiming | None:
    if len(race.state.spoiled) < len(race.setup.circuit.spoilers):
        return task
    race.tell(events.Spoiled(None, None))
    return None


def aimed(race: Race, _: phases.Aiming, aim: Aim) -> None:
    race.note(picked=None)
    if aim.spoiler is None or aim.target is None:
        race.tell(events.Spoiled(None, None))
    else:
        race.next(phases.Spoiling(aim.target, aim.spoiler))


def spoil(race: Race, task: phases.Spoiling) -> None:
    if task.spoiler not in race.state.spoiled:
        race.note(spoiled=(*race.state.spoiled, task.spoiler))
    race.tell(events.Spoiled(task.spoiler, task.seat))
    race.next(phases.ChartRolling(task.seat, "spoiler", task.spoiler))
