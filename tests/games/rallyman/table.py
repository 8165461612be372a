"""A rally on the table, driven in the players' words, with every roll given by the test."""

import tomllib
from pathlib import Path

from msgspec.structs import replace

from pacenote.core.chance import Roll
from pacenote.core.protocol import Decision, Outcome, Resignation, Result
from pacenote.core.schema import convert
from pacenote.games.rallyman import shipped
from pacenote.games.rallyman.course import Part, Rally, Stage
from pacenote.games.rallyman.course_check import checked
from pacenote.games.rallyman.options import AllOptions
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.state import ChoosingTyres, RollingDie, with_car

CASES = Path(__file__).parents[2] / "cases"


def straight(spaces, **more):
    return Part(straight=spaces, **more)


def bump(note, **more):
    return Part(bump=note, **more)


def corner(inside, turns="left", **more):
    return Part(corner=turns, inside=inside, **more)


def stage(*parts, **more):
    return Stage("SS", parts, **more)


def read_rally(path):
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    del data["format"], data["game"]
    return checked(convert(data, Rally), shipped.zones())


def rally(*stages, seats=1, zones=(), **options):
    """A rally before anything is chosen. Sisu is off unless asked for, as it interrupts a loss."""
    course = checked(Rally("Test", stages, zones))
    return Table(Rallyman(course, AllOptions(**{"sisu": False} | options), seats))


def start(*parts, tyres="asphalt", **more):
    """A rally of one stage, at the first driver's first turn."""
    return rally(stage(*parts), **more).fit(tyres)


class Table:
    def __init__(self, rules):
        self.rules = rules
        self.state = rules.opening()
        self.events = []

    @property
    def pending(self):
        return self.rules.pending(self.state)

    @property
    def seat(self):
        """Who must decide."""
        (seat,) = self.pending.seats
        return seat

    @property
    def view(self):
        return self.rules.view(self.state, self.seat)

    @property
    def cars(self):
        return self.state.cars

    @property
    def car(self):
        """The first seat's."""
        return self.state.cars[0]

    @property
    def odds(self):
        """The weights of each die that is about to be rolled."""
        assert isinstance(self.pending, Roll)
        return [dict(zip(die.faces, die.weights, strict=True)) for die in self.pending.dice]

    @property
    def standings(self):
        assert isinstance(self.pending, Result)
        return self.pending.standings

    @property
    def legal(self):
        return {self.rules.write_move(move) for move in self.rules.choices(self.view)}

    @property
    def dice(self):
        """The legal moves that play one die, unsecured."""
        plays = {move for move in self.legal if move[0].isdigit() or move.startswith("gas")}
        return {move for move in plays if "secured" not in move}

    def happened(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def _spaces(self):
        """Names for spaces: 4, "5 inside", "5 slide 2", "5 shortcut", "finish"."""
        names = {}
        for space in self.rules.setup.roads[self.state.stage].spaces:
            name = f"{space.place} {space.kind}" if space.corner else space.place
            if space.kind == "slide":
                name += f" {space.corner.slide.index(space.id) + 1}"
            names["finish" if space.kind == "finish" else name] = space.id
        return names

    def at(self, seat=0):
        return next(name for name, id in self._spaces().items() if id == self.cars[seat].space)

    def put(self, at=None, seat=0, **fields):
        """Set a car's fields. With `at`, it is running there, as the latest to arrive."""
        if at is not None:
            fields |= {"space": self._spaces()[at], "status": "running"}
            arrivals = (*(other for other in self.state.arrivals if other != seat), seat)
            self.state = replace(self.state, arrivals=arrivals)
        self.state = with_car(self.state, seat, replace(self.cars[seat], **fields))
        return self

    def give(self, given):
        self.state, events = self.rules.apply(self.state, given)
        self.events += events
        return self

    def say(self, move):
        return self.give(Decision(self.seat, self.rules.read_move(move)))

    def roll(self, *faces):
        return self.give(Outcome(faces))

    def resign(self, seat):
        return self.give(Resignation(seat))

    def fit(self, tyres="asphalt"):
        while isinstance(self.state.phase, ChoosingTyres):
            self.say(f"tyres {tyres}")
        return self

    def drive(self, moves):
        """Moves between commas. A die rolls clear, or with "!" after it a hazard."""
        for move in moves.split(","):
            self.say(move.replace("!", ""))
            if isinstance(self.state.phase, RollingDie):
                self.roll("hazard" if "!" in move else "clear")
        return self

    def attack(self, dice):
        """Name dice, gears upwards and then gas, and roll them as in `drive`."""
        self.say("attack " + dice.replace("!", ""))
        return self.roll(*("hazard" if "!" in die else "clear" for die in dice.split()))
