"""The lines that a nose must pass, in order and in the right direction (rules 1.2 and 1.4)."""

from collections.abc import Sequence
from typing import NamedTuple

from pacenote.games.cirque.course import Line
from pacenote.games.cirque.pose import INCH, Pose
from pacenote.games.cirque.table.edges import AHEAD, Spot

_ON_IT = 1e-9


class Gate(NamedTuple):
    x: float
    y: float
    dx: float
    dy: float
    half: float

    @classmethod
    def of(cls, line: Line) -> "Gate":
        return cls(line.at[0], line.at[1], *AHEAD[line.heading % 360], line.width / 2)

    def spot(self, beyond: float, right: float) -> Spot:
        x, y, dx, dy, _ = self
        return x + dx * beyond - dy * right, y + dy * beyond + dx * right

    def flags(self, inset: float = 0) -> tuple[Spot, Spot]:
        return self.spot(0, inset - self.half), self.spot(0, self.half - inset)

    def beyond(self, x: float, y: float) -> float:
        """A spot on the line is beyond it: a nose that stops there has passed, and only once."""
        return (x - self.x) * self.dx + (y - self.y) * self.dy + _ON_IT

    def passed(self, start: Pose, end: Pose) -> float | None:
        """Return the part of a straight way that comes before the nose passes, if it does."""
        x, y, to_x, to_y = start.x / INCH, start.y / INCH, end.x / INCH, end.y / INCH
        before = self.beyond(x, y)
        if before >= 0 or (after := self.beyond(to_x, to_y)) < 0:
            return None
        part = before / (before - after)
        x, y = x + (to_x - x) * part, y + (to_y - y) * part
        right = (y - self.y) * self.dx - (x - self.x) * self.dy
        return part if abs(right) <= self.half + 1e-6 else None


def passed(gates: Sequence[Gate], first: int, start: Pose, end: Pose) -> list[float]:
    """Return where a straight way passes each gate in turn, from the one numbered `first`."""
    parts: list[float] = []
    while first < len(gates):
        part = gates[first].passed(start, end)
        if part is None or (parts and part <= parts[-1]):
            break
        parts.append(part)
        first += 1
    return parts
