"""Models set out by hand for the surveyor, with the figures that the rules started from."""

import tomllib
from functools import cache
from importlib.resources import files

from msgspec.structs import replace

from pacenote.core.game import read_course
from pacenote.core.schema import convert
from pacenote.games.cirque.course import Circuit
from pacenote.games.cirque.game import GAME
from pacenote.games.cirque.moves import Plot, Turn
from pacenote.games.cirque.pack import Conveyance
from pacenote.games.cirque.phases import Acting
from pacenote.games.cirque.pose import INCH, Pose
from pacenote.games.cirque.random_course import random_course
from pacenote.games.cirque.state import Pilot, State
from pacenote.games.cirque.table import Surveyor
from tests.games.cirque.rules import paddock

PACK = GAME.options({"pack": paddock.PACK}).pack
FIELD = {
    "name": "The Field",
    "start": {"at": [45, 30], "heading": 90, "width": 22},
    "gates": [{"at": [70, 30], "heading": 90, "width": 10}],
    "finish": {"at": [90, 30], "heading": 90, "width": 10},
}


@cache
def circuit_named(name):
    """A shipped course, or for a number the one made up from that seed."""
    if isinstance(name, int):
        return random_course(name)
    keys = tomllib.loads((files(GAME.package) / "courses" / f"{name}.toml").read_text("utf-8"))
    return read_course(keys, lambda _: GAME).layout


def pose(x, y, heading=90):
    return Pose(round(x * INCH), round(y * INCH), heading)


def place(at):
    """To a tenth of an inch."""
    return round(at.x / INCH, 1), round(at.y / INCH, 1), at.heading


def model(x, y, heading=90, size="medium", category="steam", weapon="cane", faction="", **sheet):
    conveyance = Conveyance(name="It", category=category, size=size, weapon=weapon, faction=faction)
    at = None if x is None else pose(x, y, heading)
    return Pilot(status="racing", conveyance=conveyance, pose=at, lined_up=True, **sheet)


def plot(*turns, brake=None, ram=False):
    """Each turn is (inches along, degrees)."""
    brake_at = None if brake is None else round(brake * INCH)
    return Plot(tuple(Turn(round(at * INCH), by) for at, by in turns), brake_at, ram)


class Tabletop:
    """The first model is the one that moves."""

    def __init__(self, *pilots, laps=1, **course):
        self.circuit = convert(FIELD | course, Circuit)
        self.table = Surveyor(self.circuit, PACK, laps)
        self.state = State(pilots=pilots, agenda=(Acting(0),))

    def survey(self, inches, *turns, **more):
        return self.table.survey(self.state, 0, inches, plot(*turns, **more))

    def measure(self, phase, **notes):
        return self.table.measure(replace(self.state, agenda=(phase,), **notes))

    def mark(self, seat=0, **changes):
        pilots = list(self.state.pilots)
        pilots[seat] = replace(pilots[seat], **changes)
        self.state = replace(self.state, pilots=tuple(pilots))
        return self

    def drive(self, inches, *turns, **more):
        survey = self.survey(inches, *turns, **more)
        self.mark(pose=survey.end, gates=self.state.pilots[0].gates + kinds(survey).count("gate"))
        return survey


def kinds(survey):
    return [mark.kind for mark in survey.marks]
