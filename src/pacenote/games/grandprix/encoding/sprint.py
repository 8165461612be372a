"""From one choice of speed to the next, with no events and no states between.

This is the rules over again, several times as fast. The tests hold it to the engine, input by
input, on generated tracks.
"""

from collections.abc import Callable
from itertools import pairwise, product

from pacenote.core.chance import D6_FACES
from pacenote.core.protocol import Input, Outcome
from pacenote.games.grandprix.course import LEAST_CONTROL, MOST_CONTROL
from pacenote.games.grandprix.effects import Speed
from pacenote.games.grandprix.rules.checks import COSTS_CONTROL, DRIVER_FATES, PASSED_FATES
from pacenote.games.grandprix.rules.race import Setup
from pacenote.games.grandprix.state import Choosing, Exit, Over, Rolling, State

_ONE = tuple(Outcome((face,)) for face in D6_FACES)
_TWO = tuple(
    (Outcome((a, b)), int(max(a, b)), int(min(a, b))) for a, b in product(D6_FACES, repeat=2)
)


class Sprint:
    def __init__(self, setup: Setup) -> None:
        self.length = setup.length
        self.effects = {
            speed: [None if effect.kind == "clear" else effect for effect in effects]
            for speed, effects in setup.effects.items()
        }

    def run(
        self, state: State, speed: Speed | None, random: Callable[[], float], log: list[Input]
    ) -> State:
        """With no `speed`, from the opening state."""
        phase, round_ = state.phase, state.round
        self.spaces = spaces = [*state.spaces]
        self.control = control = [*state.control]
        self.order = order = [*state.order]
        self.to_move = to_move = [*state.to_move]
        self.out, self.random, self.log = state.out, random, log
        winner = None
        if type(phase) is Choosing and speed:
            winner = self._turn(phase.driver, speed, phase.high if speed == "high" else phase.low)
        elif type(phase) is Rolling:
            to_move.append(phase.driver)
        else:
            self._roll_off()
        while winner is None and order:
            if not to_move:
                round_ += 1
                to_move += sorted(order)
            driver = -1
            for seat in order:
                if seat in to_move and (driver < 0 or control[seat] > control[driver]):
                    driver = seat
            to_move.remove(driver)
            outcome, high, low = _TWO[int(random() * 36)]
            log.append(outcome)
            if high != low:
                phase = Choosing(driver, high, low)
                break
            winner = self._turn(driver, "controlled", low)
        else:
            phase = Over(winner)
        return State((*spaces,), (*control,), (*order,), self.out, (*to_move,), round_, phase)

    def _roll_off(self) -> None:
        order = self.order
        totals: list[tuple[int, ...]] = [()] * len(order)
        due = order[:]
        while due:
            for seat in due:
                outcome, high, low = _TWO[int(self.random() * 36)]
                self.log.append(outcome)
                totals[seat] += (high + low,)
            order.sort(key=totals.__getitem__, reverse=True)
            tie = next((totals[a] for a, b in pairwise(order) if totals[a] == totals[b]), None)
            due = [seat for seat in order if totals[seat] == tie]

    def _turn(self, seat: int, speed: Speed, far: int) -> int | None:
        """The winner, if the turn makes one."""
        spaces, order, effects, length = self.spaces, self.order, self.effects[speed], self.length
        self.stopped, self.free, at = False, 0, spaces[seat]
        place = order.index(seat)
        for _ in range(far):
            if place and spaces[order[place - 1]] == at:
                rivals = [rival for rival in order[:place] if spaces[rival] == at]
                self._check(seat, 0, passed=False)
                if seat not in order:
                    return None
                for rival in rivals:
                    self._check(rival, 0, passed=True)
                    if spaces[rival] > length:
                        return rival
                if self.stopped:
                    return None
                place = self._join(seat, at + 1)
            spaces[seat] = at = at + 1
            if at > length:
                return seat
            if effect := effects[at]:
                if effect.kind == "check":
                    self._check(seat, effect.modifier, passed=False)
                elif effect.kind == "wear":
                    self._wear(seat)
                if self.stopped or effect.kind == "stop" or seat not in order:
                    return None
        for _ in range(self.free):
            self._join(seat, spaces[seat] + 1)
            if spaces[seat] > length:
                return seat
        return None

    def _check(self, seat: int, modifier: int, passed: bool) -> None:
        """`passed` is for a car that is being passed."""
        outcome, high, low = _TWO[int(self.random() * 36)]
        self.log.append(outcome)
        if high == 1:
            self.control[seat] += self.control[seat] < MOST_CONTROL
        elif high + low > self.control[seat] + modifier:
            face = int(self.random() * 6)
            self.log.append(_ONE[face])
            fate = (PASSED_FATES if passed else DRIVER_FATES)[face]
            self.stopped |= fate == "stop"
            self.free += fate == "surge"
            if fate == "crash":
                self._crash(seat)
            elif fate == "drop back" or fate == "push":
                self._join(seat, self.spaces[seat] + (fate == "push"))
            if fate in COSTS_CONTROL:
                self._wear(seat)

    def _join(self, seat: int, space: int) -> int:
        order, place = self.order, 0
        order.remove(seat)
        self.spaces[seat] = space
        for other in order:
            place += self.spaces[other] >= space
        order.insert(place, seat)
        return place

    def _wear(self, seat: int) -> None:
        self.control[seat] -= 1
        if self.control[seat] < LEAST_CONTROL:
            self._crash(seat)

    def _crash(self, seat: int) -> None:
        self.order.remove(seat)
        if seat in self.to_move:
            self.to_move.remove(seat)
        self.out += (Exit(seat, "crashed"),)
