"""Whether a recorded fact is what the table measures now. Geometry libraries round differently."""

from itertools import pairwise

from msgspec import Struct, structs

from pacenote.games.cirque.facts import Fact, Order
from pacenote.games.cirque.pose import INCH, turn_between
from pacenote.games.cirque.state import State
from pacenote.games.cirque.table.surveyor import Surveyor

HUNDREDTHS, DEGREES = 2, 1
_SLACK = {"degrees": DEGREES} | dict.fromkeys(("x", "y", "driven", "rough", "gap"), HUNDREDTHS)


def agrees(table: Surveyor, state: State, recorded: Fact) -> bool:
    if _alike(recorded, table.measure(state)):
        return True
    if not isinstance(recorded, Order):
        return False
    # Pilots who are all but level may come in either order.
    made = [(-state.pilots[s].gates, table.remaining(state, s) * INCH) for s in recorded.seats]
    return all(ahead <= (gates, to_go + HUNDREDTHS) for ahead, (gates, to_go) in pairwise(made))


def _alike(one: object, other: object, field: str = "") -> bool:
    if isinstance(one, Struct) and isinstance(other, Struct) and type(one) is type(other):
        return all(map(_alike, structs.astuple(one), structs.astuple(other), one.__struct_fields__))
    if isinstance(one, tuple) and isinstance(other, tuple):
        return len(one) == len(other) and all(map(_alike, one, other))
    if isinstance(one, int) and isinstance(other, int):
        if field == "heading":
            return abs(turn_between(one, other)) <= DEGREES
        return abs(one - other) <= _SLACK.get(field, 0)
    return one == other
