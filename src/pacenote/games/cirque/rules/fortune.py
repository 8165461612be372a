"""Rule 11.3: Dame Fortune."""

from collections.abc import Sequence

from pacenote.games.cirque import events, phases
from pacenote.games.cirque.rules.race import Race
from pacenote.games.cirque.rules.sheet import give

FORTUNE_DICE = 3


def roll(race: Race, _: phases.FortuneRolling, dice: events.Faces) -> None:
    omen = dice[0] - 1 if len(set(dice)) == 1 else None
    race.tell(events.FortuneRolled(dice, omen))
    if omen is None:
        return
    who = race.setup.circuit.fortune[omen].who
    if who == "everyone":
        race.tell(events.OmenFell(omen, None))
        _visit(race, omen, race.racing())
    else:
        race.next(phases.Ranking(who, omen))


def single_out(race: Race, omen: int, seat: int) -> None:
    race.tell(events.OmenFell(omen, seat))
    _visit(race, omen, [seat])


def _visit(race: Race, omen: int, seats: Sequence[int]) -> None:
    row = race.setup.circuit.fortune[omen]
    race.next(*(phases.Suffering(seat, row.effect) for seat in seats))
    for seat in seats if row.gift else ():
        give(race, seat, row.gift)
