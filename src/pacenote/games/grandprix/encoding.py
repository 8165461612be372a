"""Rally Grand Prix for agents that learn, as docs/programming/research.md describes."""

from struct import Struct

from pacenote.games.grandprix.course import MOST_CONTROL
from pacenote.games.grandprix.effects import CLEAR, MOST_MODIFIER, SPEEDS, Effect, Speed
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.state import Choosing, View
from pacenote.kit.encoding import Feature, Limits, MoveEncoding, floats

AHEAD = 12
"""This covers two turns at the most."""
_STEPS_A_SPACE = 40


def _marker(effect: Effect) -> list[float]:
    return [effect.kind == "check", effect.modifier, effect.kind == "wear", effect.kind == "stop"]


class GrandPrixEncoding(MoveEncoding[View, Speed]):
    face_up = True

    def __init__(self, rules: GrandPrix) -> None:
        super().__init__(rules, SPEEDS)
        setup, seats = rules.setup, rules.seats
        self._line = line = setup.length + 1
        each = (seats,)
        self.features = (
            Feature("dice", 6, shape=(2,)),
            Feature("to_go", line, shape=each),
            Feature("control", MOST_CONTROL, shape=each),
            Feature("position", seats, shape=each),
            Feature("to_move", shape=each),
            Feature("track", MOST_MODIFIER, -MOST_MODIFIER, (AHEAD, 2, 4)),
        )
        # The dice set no true limit, as a tie for pole may be rolled again for ever.
        self.limits = Limits(_STEPS_A_SPACE * seats * (line + MOST_CONTROL))
        self._pack = Struct(f"{2 + 4 * seats}f").pack
        self._from_seat = [[*range(seat, seats), *range(seat)] for seat in range(seats)]
        effects = [(*setup.effects[speed], *(CLEAR,) * AHEAD) for speed in SPEEDS]
        rows = [floats(_marker(high) + _marker(low)) for high, low in zip(*effects, strict=True)]
        self._ahead = [b"".join(rows[at + 1 : at + 1 + AHEAD]) for at in range(line + 1)]

    def observe(self, view: View, begun: None) -> bytes:
        race, seat = view.race, view.seat
        assert seat is not None
        phase, spaces, order = race.phase, race.spaces, race.order
        to_go, control, position, to_move = [], [], [], []
        for each in self._from_seat[seat]:
            to_go.append(self._line - spaces[each])
            control.append(race.control[each])
            position.append(order.index(each) + 1 if each in order else 0)
            to_move.append(each in race.to_move)
        high, low = (phase.high, phase.low) if type(phase) is Choosing else (0, 0)
        cars = self._pack(high, low, *to_go, *control, *position, *to_move)
        return cars + self._ahead[spaces[seat]]
