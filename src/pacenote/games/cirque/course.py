"""A course as its file describes it.

Places are inches from the table's top left corner. Headings are degrees clockwise from its top.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from pacenote.core.language import (
    tr,
    tr_n,
)
from pacenote.core.schema import Name
from pacenote.games.cirque.effects import Effect

LONGEST_SIDE = 240

Inches = Annotated[float, Meta(ge=0, le=LONGEST_SIDE)]
Point = Annotated[tuple[Inches, ...], Meta(min_length=2, max_length=2)]
Heading = Annotated[int, Meta(ge=0, le=360)]
Sentence = Annotated[str, Meta(max_length=300)]

Theme = Literal["jungle", "west", "desert"]
Ground = Literal["rough", "treacherous", "impassable", "clear"]
Look = Literal[
    "plain",
    "trees",
    "water",
    "rocks",
    "buildings",
    "scrub",
    "mud",
    "sand",
    "bridge",
    "road",
    "ruins",
    "pyramid",
    "statues",
]
Figure = Literal[
    "ruffians",
    "monkeys",
    "crocodile",
    "naturalist",
    "parrot",
    "prospector",
    "goat",
    "photographer",
    "scarab",
    "camel",
    "cannon",
]


class Line(Struct, frozen=True, kw_only=True):
    """A gate, the start or the finish is two flags, `width` apart, to be passed on `heading`."""

    name: Annotated[str, Meta(max_length=60)] = ""
    at: Point
    heading: Heading
    width: Annotated[float, Meta(ge=4, le=LONGEST_SIDE)]


class Area(Struct, frozen=True, kw_only=True):
    """A piece of terrain covers those listed before it, so a clear one makes a bridge."""

    name: Annotated[str, Meta(max_length=60)] = ""
    kind: Ground
    look: Look = "plain"
    tall: bool = False
    """It screens a referee's view."""
    outline: Annotated[tuple[Point, ...], Meta(min_length=3, max_length=100)]


class Referee(Struct, frozen=True):
    name: Name
    at: Point


class Spoiler(Struct, frozen=True, kw_only=True):
    name: Name
    at: Point
    look: Figure = "ruffians"
    factions: Annotated[tuple[Name, ...], Meta(max_length=30)] = ()
    """It aims only at these. With none it aims at anyone."""
    attack: Sentence = ""
    """This is a sentence for what it tries, in which `{pilot}` stands for the target."""
    miss: Sentence = ""

    def aims_at(self, faction: str) -> bool:
        return not self.factions or faction.casefold() in map(str.casefold, self.factions)


class Omen(Struct, frozen=True, kw_only=True):
    """This is one row of Dame Fortune's table."""

    text: Sentence
    who: Literal["everyone", "leader", "last"] = "everyone"
    effect: Effect = "nothing"
    gift: Annotated[int, Meta(ge=0, le=20)] = 0
    """So many EP go in the Gained box."""


class Circuit(Struct, frozen=True, kw_only=True):
    name: Name
    description: Sentence = ""
    theme: Theme = "jungle"
    width: Annotated[int, Meta(ge=36, le=LONGEST_SIDE)] = 96
    depth: Annotated[int, Meta(ge=36, le=LONGEST_SIDE)] = 60
    start: Line
    gates: Annotated[tuple[Line, ...], Meta(max_length=30, extra={"each": "gate"})] = ()
    finish: Line | None = None
    """Without one, the race ends at the starting line."""
    terrain: Annotated[tuple[Area, ...], Meta(max_length=60, extra={"each": "terrain"})] = ()
    referees_face: Heading = 0
    referees: Annotated[tuple[Referee, ...], Meta(max_length=12, extra={"each": "referee"})] = ()
    spoilers: Annotated[tuple[Spoiler, ...], Meta(max_length=12, extra={"each": "spoiler"})] = ()
    fortune: Annotated[tuple[Omen, ...], Meta(max_length=6, extra={"each": "fortune"})] = ()
    """It has six rows, from a triple of ones to a triple of sixes, or none."""

    @property
    def lap(self) -> tuple[Line, ...]:
        """Return the lines of one lap, in order. The last is the finish."""
        return (*self.gates, self.finish or self.start)


def summarize(circuit: Circuit) -> str:
    return ", ".join(
        (
            tr("{width} by {depth} inches", width=circuit.width, depth=circuit.depth),
            tr_n("{n} gate", "{n} gates", len(circuit.gates)),
            tr_n("{n} spoiler", "{n} spoilers", len(circuit.spoilers)),
        )
    )
