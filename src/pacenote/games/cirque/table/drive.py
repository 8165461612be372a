"""A plot, followed along the table (rules 1.3 to 1.5, 5.1 to 5.5 and 11.2)."""

from collections.abc import Iterator, Sequence
from math import hypot, inf
from typing import Literal, NamedTuple

from pacenote.games.cirque.facts import Mark, Stop, Survey
from pacenote.games.cirque.moves import Plot
from pacenote.games.cirque.pose import INCH, Pose
from pacenote.games.cirque.table import sweep
from pacenote.games.cirque.table.body import Body, along, nose, on_the_grain, turned
from pacenote.games.cirque.table.edges import AHEAD, EDGE, TERRAIN, Run, near
from pacenote.games.cirque.table.gates import Gate, passed

SHORT = 0.02
"""A model stops this far from what it meets, which leaves room for rounding."""
_GRAIN = 1 / INCH


class Leg(NamedTuple):
    """This is a straight part of a move, and what came before it."""

    start: Pose
    length: float
    driven: float
    turns: int


class Drive:
    """This is one move in the making."""

    def __init__(
        self, body: Body, gates: Sequence[Gate], due: int, start: Pose, inches: int, rough_cost: int
    ) -> None:
        self._body, self._gates, self._due = body, gates, due
        self._left = float(inches)
        self._rough_cost = rough_cost
        self._pose = start
        self._driven = self._rough = 0.0
        self._turns = 0
        self._marks: list[Mark] = []
        self._squeezed = False
        self._met: int | None = None
        self.legs: list[Leg] = []

    def follow(self, plot: Plot) -> Survey:
        stop = self._follow(plot)
        driven, rough = round(self._driven * INCH), round(self._rough * INCH)
        return Survey(stop, self._pose, tuple(self._marks), driven, min(rough, driven), self._met)

    def _follow(self, plot: Plot) -> Stop:
        brake = inf if plot.brake_at is None else plot.brake_at / INCH
        for turn in plot.turns:
            until = min(turn.at / INCH, brake)
            if stop := self._straight(until - self._driven) or self._turn(turn.degrees):
                return stop
        if stop := self._straight(brake - self._driven):
            return stop
        return "brake" if self._left >= _GRAIN / 2 else "spent"

    def _turn(self, degrees: int) -> Stop | None:
        if made := self._body.swung(self._pose, degrees):
            self._pose = turned(self._pose, made)
            self._marks.append(Mark("turn", self._pose, made))
        self._turns += 1
        return None if made == degrees else "swing"

    def _straight(self, most: float) -> Stop | None:
        body, start = self._body, self._pose
        most = min(most, self._left)
        if most < _GRAIN / 2:
            self.legs.append(Leg(start, 0, self._driven, self._turns))
            return None
        x, y = nose(start)
        dx, dy = AHEAD[start.heading]
        rough = [] if body.aloft else body.ground.rough.along(x, y, dx * most, dy * most)
        rough = [(max(a, 0) * most, b * most) for a, b in rough]
        length = min(most, self._afforded(rough))
        back, aside = body.length, body.half + sweep.SQUEEZE
        runs = near(
            body.things, x - dx * back, y - dy * back, x + dx * length, y + dy * length, aside
        )
        seen = sweep.seen_from(runs, x, y, start.heading, aside)
        room, met = sweep.first_ahead(seen, body.half)
        if room < length:
            length = max(0, room - SHORT)
        else:
            met = None
        if not seen:
            runs = []
        end, reached = self._rest(start, length, runs)
        if reached < length and met is None:
            # A gap that the model fills too exactly to stand in, once it is on the grain.
            met = body.touches(along(start, length), runs)
        length = reached

        found: list[tuple[float, Literal["treacherous", "squeeze"], Pose]] = []
        if end != start and not body.aloft:
            found += [(at, "treacherous", pose) for at, pose in self._entries(start, end, runs)]
            if len(seen) > 1 and not self._squeezed:
                at = sweep.first_squeeze(seen, body.half, length)
                if at is not None:
                    self._squeezed = True
                    found.append((at, "squeeze", self._rest(start, at, runs)[0]))
            found.sort(key=lambda each: each[0])
        finished = False
        for _, kind, pose in found:
            if finished := self._go_to(pose, start, runs):
                break
            self._marks.append(Mark(kind, pose))
        if finished := finished or self._go_to(end, start, runs):
            length = min(length, _between(start, self._pose))

        over_rough = sum(min(b, length) - a for a, b in rough if a < length)
        self.legs.append(Leg(start, length, self._driven, self._turns))
        self._driven += length
        self._rough += over_rough
        self._left -= length + over_rough * (self._rough_cost - 1)
        if finished:
            return "finish"
        if met is None:
            return None
        if met in (EDGE, TERRAIN):
            return "edge" if met == EDGE else "terrain"
        self._met = met
        return "conveyance"

    def _afforded(self, rough: list[tuple[float, float]]) -> float:
        """Return how far the rest of the dice go, with these stretches of rough ground ahead."""
        left, at = self._left, 0.0
        for enters, leaves in rough:
            if left <= enters - at:
                break
            left -= enters - at
            if left <= (cost := (leaves - enters) * self._rough_cost):
                return enters + left / self._rough_cost
            left, at = left - cost, leaves
        return at + left

    def _rest(self, start: Pose, length: float, runs: list[Run]) -> tuple[Pose, float]:
        """Return the last pose on the grain that fits, up to `length` along a clear way."""
        pose = along(start, length)
        if not runs or pose == start or self._body.touches(pose, runs) is None:
            return pose, length
        (x, y), (dx, dy) = nose(start), AHEAD[start.heading]
        while length > _GRAIN:
            for pose in on_the_grain(x + dx * length, y + dy * length, start.heading):
                if self._body.touches(pose, runs) is None:
                    return pose, length
            length -= SHORT
        return start, 0

    def _entries(self, start: Pose, end: Pose, runs: list[Run]) -> list[tuple[float, Pose]]:
        """Each pose is just inside, so that a model which tips there need not enter again."""
        patches, length = self._body.ground.treacherous, _between(start, end)
        (x, y), (to_x, to_y) = nose(start), nose(end)
        entries = []
        for enters, leaves in patches.along(x, y, to_x - x, to_y - y):
            if enters > 0:
                at, last = enters * length, min(leaves, 1) * length
                pose = self._rest(start, at, runs)[0]
                while not patches.hold(*nose(pose)) and at < last:
                    at += _GRAIN
                    pose = end if at >= length else self._rest(start, at, runs)[0]
                entries.append((at, pose))
        return entries

    def _go_to(self, pose: Pose, start: Pose, runs: list[Run]) -> bool:
        """Go to a pose, and say whether the race's last line comes first.

        Gates are judged between poses on the grain, where a model can really stand, so rounding
        never carries a nose over one uncounted.
        """
        here = self._pose
        for part in passed(self._gates, self._due, here, pose):
            at = _between(start, here) + part * _between(here, pose)
            self._pose = self._rest(start, at, runs)[0]
            self._marks.append(Mark("gate", self._pose))
            self._due += 1
            if self._due == len(self._gates):
                return True
        self._pose = pose
        return False


def shortened(body: Body, plot: Plot, legs: Sequence[Leg]) -> Iterator[Plot]:
    """Yield the plot, cut off at each place where the model may have room, the furthest first."""
    for leg in reversed(legs):
        seen = sweep.seen_from(
            body.models, *nose(leg.start), leg.start.heading, body.half + sweep.APART
        )
        stops = {first - SHORT for first, _, _ in sweep.in_lane(seen, body.half + SHORT)}
        ends = {leg.length, 0} | {stop for stop in stops if 0 < stop < leg.length}
        for length in sorted(ends, reverse=True):
            yield Plot(plot.turns[: leg.turns], brake_at=round((leg.driven + length) * INCH))


def _between(start: Pose, end: Pose) -> float:
    return hypot(end.x - start.x, end.y - start.y) / INCH
