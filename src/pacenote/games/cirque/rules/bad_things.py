"""Rule 3: the saving throw and the Bad Things table."""

from pacenote.games.cirque import events, phases
from pacenote.games.cirque.pack import BadThing, Sheet
from pacenote.games.cirque.rules.race import Race
from pacenote.games.cirque.rules.sheet import spend

SAVE_DICE = 3
TABLE_DICE = 2


def saved(dice: events.Faces) -> bool:
    return 1 not in dice


def save(race: Race, task: phases.Saving, dice: events.Faces) -> None:
    race.tell(events.Saved(task.seat, dice, saved(dice)))
    if not saved(dice):
        race.next(phases.BadThingRolling(task.seat))


def row_for(sheet: Sheet, total: int) -> BadThing:
    return next(row for row in reversed(sheet.bad_things) if row.least <= total)


def read_table(race: Race, task: phases.BadThingRolling, dice: events.Faces) -> None:
    pilot = race.pilots[task.seat]
    total = sum(dice) + pilot.wear // race.setup.pack.figures.wear_per_point
    row = row_for(race.setup.sheet(pilot), total)
    race.tell(events.BadThingRolled(task.seat, dice, total, row))
    race.next(phases.Suffering(task.seat, row.effect))


def drain(race: Race, task: phases.Draining, dice: events.Faces) -> None:
    race.tell(events.Drained(task.seat, dice[0], spend(race, task.seat, dice[0])))


def mend(race: Race, seat: int) -> None:
    race.mark(seat, damaged=False)
    race.tell(events.Mended(seat))
