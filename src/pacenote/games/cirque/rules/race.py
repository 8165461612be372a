"""What a race is run with, and the working copy of a state that one input changes."""

from typing import Any

from msgspec.structs import replace

from pacenote.core.protocol import Event
from pacenote.games.cirque.course import Circuit
from pacenote.games.cirque.options import Options
from pacenote.games.cirque.pack import Build, Sheet, Weapon
from pacenote.games.cirque.phases import Driving, Own, Task
from pacenote.games.cirque.state import Pilot, State


class Setup:
    def __init__(self, circuit: Circuit, options: Options) -> None:
        self.circuit = circuit
        self.options = options
        self.pack = options.pack
        self.lines = circuit.lap * options.laps

    def sheet(self, pilot: Pilot) -> Sheet:
        return self.pack.sheet(pilot.conveyance.category)

    def build(self, pilot: Pilot) -> Build:
        return self.pack.build(pilot.conveyance.size)

    def weapon(self, pilot: Pilot) -> Weapon:
        return self.pack.weapon(pilot.conveyance.weapon)


class Race:
    """`pilots` and `agenda` are the live ones. Those of `state` are stale until `frozen`."""

    __slots__ = ("agenda", "events", "pilots", "setup", "state")

    def __init__(self, setup: Setup, state: State) -> None:
        self.setup = setup
        self.state = state
        self.pilots = list(state.pilots)
        self.agenda = list(state.agenda)
        self.events: list[Event] = []

    def frozen(self) -> State:
        return replace(self.state, pilots=tuple(self.pilots), agenda=tuple(self.agenda))

    def note(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def mark(self, seat: int, **changes: Any) -> Pilot:
        """Write on one pilot's sheet."""
        self.pilots[seat] = pilot = replace(self.pilots[seat], **changes)
        return pilot

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def racing(self) -> list[int]:
        return [seat for seat, pilot in enumerate(self.pilots) if pilot.racing and pilot.lined_up]

    def next(self, *tasks: Task) -> None:
        self.agenda[:0] = tasks

    def on_screen(self, task: Task) -> None:
        """Do it next, unless the players see to it themselves with real models."""
        if not self.state.real:
            self.next(task)

    def soon(self, task: Task) -> None:
        """Do it next, or after the moves under way, since they were surveyed without it."""
        if self.state.lightning and not self.state.real:
            self.agenda.insert(len(self.agenda) - 1, task)
            return
        driving = (n for n, each in enumerate(self.agenda, 1) if isinstance(each, Driving))
        self.agenda.insert(max(driving, default=0), task)

    def drop(self, seat: int, *kinds: type[Own]) -> None:
        self.agenda = [t for t in self.agenda if not (isinstance(t, kinds) and t.seat == seat)]
