"""Every boat secretly sets a sail, and then the wind is rolled."""

from pacenote.kit import (
    Decide,
    Die,
    Event,
    Pending,
    Progress,
    Roll,
    SimpleRules,
    Struct,
    ranking,
    replace,
)
from regatta.events import Blew, Retired, Sailed

WIND = Die.of("the wind", {"whisper": 2, "breeze": 3, "gale": 2})
SPEED = {
    "jib": {"whisper": 1, "breeze": 3, "gale": 5},
    "mainsail": {"whisper": 2, "breeze": 4, "gale": 3},
    "spinnaker": {"whisper": 4, "breeze": 5, "gale": 0},
}


class State(Struct, frozen=True):
    spaces: tuple[int, ...]
    afloat: tuple[int, ...]
    sails: tuple[str, ...]
    """Each seat's secret order for this round, or nothing if it is yet to be given."""


class View(Struct, frozen=True):
    seat: int | None
    spaces: tuple[int, ...]
    afloat: tuple[int, ...]


class Regatta(SimpleRules[State, View, str]):
    moves = tuple(SPEED)

    def opening(self) -> State:
        return State((0,) * self.seats, tuple(range(self.seats)), ("",) * self.seats)

    def pending(self, state: State) -> Pending:
        if not state.afloat or max(state.spaces) >= self.course.length:
            out = {seat: "retired" for seat in range(self.seats) if seat not in state.afloat}
            return ranking(state.spaces, out, finish=self.course.length)
        if waiting := tuple(seat for seat in state.afloat if not state.sails[seat]):
            return Decide(waiting, sealed=True)
        return Roll("wind", None, (WIND,))

    def view(self, state: State, seat: int | None) -> View:
        return View(seat, state.spaces, state.afloat)

    def decided(self, state: State, seat: int, move: str) -> tuple[State, list[Event]]:
        sails = (*state.sails[:seat], move, *state.sails[seat + 1 :])
        return replace(state, sails=sails), []

    def rolled(self, state: State, faces: tuple[str, ...]) -> tuple[State, list[Event]]:
        wind, spaces = faces[0], list(state.spaces)
        events: list[Event] = [Blew(wind)]
        for seat in state.afloat:
            sail = state.sails[seat]
            crowded = sum(state.sails[rival] == sail for rival in state.afloat) > 1
            made = max(SPEED[sail][wind] - crowded, 0)
            aground = made > 0 and spaces[seat] + made in self.course.shoals
            spaces[seat] += made - 2 * aground
            events.append(Sailed(seat, sail, made, crowded, aground))
        return State(tuple(spaces), state.afloat, ("",) * self.seats), events

    def progress(self, view: View) -> Progress:
        shoals = dict.fromkeys(self.course.shoals, "shoal")
        return Progress(self.course.length, view.spaces, marks=shoals)

    def explain(self, view: View, move: str) -> str:
        return ", ".join(f"{speed} in a {wind}" for wind, speed in SPEED[move].items())

    def resigned(self, state: State, seat: int) -> tuple[State, list[Event]]:
        afloat = tuple(other for other in state.afloat if other != seat)
        return replace(state, afloat=afloat), [Retired(seat)]

    def running(self, state: State) -> tuple[int, ...]:
        return state.afloat if max(state.spaces) < self.course.length else ()
