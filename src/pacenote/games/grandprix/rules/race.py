"""The chapters change a working copy of a state while one input is applied."""

from pacenote.core.protocol import Event
from pacenote.games.grandprix.course import LEAST_CONTROL, Track
from pacenote.games.grandprix.effects import SPEEDS
from pacenote.games.grandprix.events import Crashed
from pacenote.games.grandprix.state import Exit, Phase, State


class Setup:
    def __init__(self, track: Track) -> None:
        self.track = track
        self.length = track.length
        self.markers = track.markers()
        self.effects = {speed: track.effects(speed) for speed in SPEEDS}


class Race:
    __slots__ = ("control", "events", "order", "out", "round", "setup", "spaces", "to_move")

    def __init__(self, setup: Setup, state: State) -> None:
        self.setup = setup
        self.spaces = list(state.spaces)
        self.control = list(state.control)
        self.order = list(state.order)
        self.out = state.out
        self.to_move = list(state.to_move)
        self.round = state.round
        self.events: list[Event] = []

    def frozen(self, phase: Phase) -> State:
        spaces, control, order = tuple(self.spaces), tuple(self.control), tuple(self.order)
        return State(spaces, control, order, self.out, tuple(self.to_move), self.round, phase)

    def join_queue(self, seat: int, space: int) -> None:
        """Rule 1.3: a car goes behind all that are in the space already."""
        self.order.remove(seat)
        self.spaces[seat] = space
        place = 0
        for other in self.order:
            place += self.spaces[other] >= space
        self.order.insert(place, seat)

    def leave(self, exit_: Exit) -> None:
        self.order.remove(exit_.seat)
        if exit_.seat in self.to_move:
            self.to_move.remove(exit_.seat)
        self.out += (exit_,)

    def crash(self, seat: int, worn_out: bool = False) -> None:
        self.leave(Exit(seat, "crashed"))
        self.events.append(Crashed(seat, self.spaces[seat], worn_out))

    def crash_if_worn_out(self, seat: int) -> None:  # Rule 5.4
        if self.control[seat] < LEAST_CONTROL:
            self.crash(seat, worn_out=True)
