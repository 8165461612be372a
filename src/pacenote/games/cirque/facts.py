"""What the rules ask of the table. Shapely answers on screen, and the referee at a real one."""

from typing import Literal

from msgspec import Struct

from pacenote.games.cirque.pack import Sailing
from pacenote.games.cirque.pose import Pose

Quadrant = Literal["ahead", "right", "behind", "left"]
Stop = Literal["spent", "brake", "edge", "terrain", "conveyance", "swing", "finish"]
"""This is why a move ends. With `swing`, a turn had no room for all of its swing."""


class Grid(Struct, frozen=True):
    poses: tuple[Pose, ...]
    """They are in the order of the seats asked for."""


class Mark(Struct, frozen=True):
    """This is something that a move comes to on its way, and how the model stands there."""

    kind: Literal["turn", "treacherous", "squeeze", "gate"]
    pose: Pose
    degrees: int = 0
    """A turn goes as far as it could be swung. The pose is the one after it."""


class Survey(Struct, frozen=True):
    """It tells where a plot leads, if no check cuts it short. A real table gives only the stop."""

    stop: Stop = "spent"
    end: Pose | None = None
    marks: tuple[Mark, ...] = ()
    """These are in the order met. The finish is a gate, and the last mark."""
    driven: int = 0
    rough: int = 0
    """This is the part of `driven` that was over rough ground."""
    met: int | None = None
    """This is the conveyance that it ran into."""
    forced: bool = False
    """No single turn at the start would have gone clear. It is measured only for a ram."""

    @property
    def gates(self) -> int:
        """Return the number of lines that it passes."""
        return sum(mark.kind == "gate" for mark in self.marks)


class Shift(Struct, frozen=True):
    """This is where a model ends that was carried, blown, set down or swung."""

    pose: Pose
    gates: int = 0
    """These are those that its nose passed on the way."""


class Near(Struct, frozen=True):
    seat: int
    gap: int
    """It is between the two footprints."""


class Reach(Struct, frozen=True):
    """It lists every rival within the reach of a pilot's weapon, aloft or not, nearest first."""

    rivals: tuple[Near, ...] = ()


class Sight(Struct, frozen=True):
    """A deed lies here for the referee with the best view. With no quadrant, none has a view."""

    quadrant: Quadrant | None = None
    referee: int | None = None


class Aim(Struct, frozen=True):
    """It names the spoiler that a joker sets off and its target, or else neither."""

    spoiler: int | None = None
    target: int | None = None


class Order(Struct, frozen=True):
    """It ranks racing pilots, the leader first. A referee may name only those who matter."""

    seats: tuple[int, ...]


class Trim(Struct, frozen=True):
    sailing: Sailing


class Reply(Struct, frozen=True):
    answered: bool


class Ready(Struct, frozen=True):
    """The real table is ready for the next card."""


class Crowded(Struct, frozen=True):
    """It answers for a Grid, Survey or Shift when a model that is off the table has no room."""


Fact = Grid | Survey | Shift | Reach | Sight | Aim | Order | Trim | Reply | Ready | Crowded
