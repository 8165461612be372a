"""Measuring the table on screen, to answer what the rules ask of it."""

from collections.abc import Iterator
from math import degrees as in_degrees

from msgspec.structs import replace
from shapely import Polygon

from pacenote.core.protocol import nothing_to_measure
from pacenote.games.cirque import facts, phases
from pacenote.games.cirque.course import Circuit
from pacenote.games.cirque.facts import Fact
from pacenote.games.cirque.moves import SHARPEST_TURN, Manhandle, Plot, Turn
from pacenote.games.cirque.pack import Pack
from pacenote.games.cirque.pose import INCH, Pose
from pacenote.games.cirque.state import Pilot, State
from pacenote.games.cirque.table import grid, places, progress, watching
from pacenote.games.cirque.table.body import Body, footprint, nose, outline, turned
from pacenote.games.cirque.table.drive import Drive, shortened
from pacenote.games.cirque.table.edges import AHEAD, Run, Spot, near
from pacenote.games.cirque.table.gates import Gate, passed
from pacenote.games.cirque.table.ground import ground_of

_ESCAPES = sorted(range(-SHARPEST_TURN, SHARPEST_TURN + 1, 15), key=abs)
"""These are the turns that rule 7.1 tries."""
_REMEMBERED = 64


class _Cache:
    """It holds what is worked out for one field of pilots. Threads may share it, or replace it."""

    def __init__(self, pilots: tuple[Pilot, ...], models: list[Run]) -> None:
        self.pilots = pilots
        self.models = models
        self.bodies: dict[tuple[int, bool, bool], Body] = {}
        self.surveys: dict[tuple[int, int, Plot, bool, bool], facts.Survey] = {}


class Surveyor:
    """It measures one race's table. It is cheap to build, and threads may share it."""

    def __init__(self, circuit: Circuit, pack: Pack, laps: int) -> None:
        self.circuit, self.pack = circuit, pack
        self.ground = ground_of(circuit)
        self.gates = tuple(map(Gate.of, circuit.lap)) * laps
        self._cache = _Cache((), [])

    def measure(self, state: State) -> Fact:
        try:
            return self._measure(state)
        except places.NoRoom:
            return facts.Crowded()

    def _measure(self, state: State) -> Fact:
        match phase := state.phase:
            case phases.Surveying(seat, inches, plot):
                return self.survey(state, seat, inches, plot)
            case phases.Reaching(seat):
                return self.reach(state, seat)
            case phases.LiningUp(seats):
                return self._line_up(state, seats)
            case phases.Carrying(seat, move):
                return self.carry(state, seat, move)
            case phases.Drifting(seat, inches):
                pilot = state.pilots[seat]
                pose = self.blown(pilot, _standing(pilot), state.wind, inches)
                return self.settle(state, seat, pose, lands=False)
            case phases.Settling(seat, pose, lands):
                return self.settle(state, seat, pose, lands)
            case phases.Swinging():
                return self._swing(state, phase)
            case phases.Dodging(seat, away_from):
                return self._dodge(state, seat, away_from)
            case phases.Sighting(seat):
                return self.sight(_standing(state.pilots[seat]))
            case phases.Aiming():
                targets = {seat: self.footprint(state.pilots[seat]) for seat in state.on_table()}
                within = self.pack.figures.spoiler_range
                return watching.aim(self.circuit, state, targets, within, lambda: self.order(state))
            case phases.Ranking():
                return facts.Order(self.order(state))
        raise nothing_to_measure()

    # Moves

    def survey(self, state: State, seat: int, inches: int, plot: Plot) -> facts.Survey:
        """Return where a plot leads. While Lightning plots are sealed, no model is in its way."""
        dashing = isinstance(state.phase, phases.Dashing)
        surveys = self._cache_for(state).surveys
        key = seat, inches, plot, dashing, state.rolling(seat)
        if (survey := surveys.get(key)) is None:
            if len(surveys) >= _REMEMBERED:
                surveys.clear()
            survey = surveys[key] = self._survey(state, seat, inches, plot, dashing)
        return survey

    def _survey(
        self, state: State, seat: int, inches: int, plot: Plot, dashing: bool
    ) -> facts.Survey:
        pilot = state.pilots[seat]
        flies, passes_through = self._flies(pilot), pilot.lifted or state.rolling(seat)
        body = self._body(state, seat, aloft=flies, alone=dashing or passes_through)

        def drive() -> Drive:
            cost = self.pack.figures.rough_cost
            return Drive(body, self.gates, pilot.gates, _standing(pilot), inches, cost)

        whole = drive()
        survey = whole.follow(plot)
        if plot.ram and survey.met is not None:
            escapes = (Plot((Turn(0, by),) if by else ()) for by in _ESCAPES)
            ways = (drive().follow(way) for way in escapes if not (pilot.jammed and way.turns))
            return replace(survey, forced=all(way.stop not in ("spent", "finish") for way in ways))
        if not passes_through or flies or dashing or survey.stop == "finish":
            return survey
        crowded = self._body(state, seat, aloft=False)
        if survey.end and crowded.fits(survey.end):
            return survey
        for shorter in shortened(crowded, plot, whole.legs):
            survey = drive().follow(shorter)
            if survey.end and crowded.fits(survey.end):
                return replace(survey, stop="spent")
        shift = self._shift(pilot, places.settled(crowded, _standing(pilot)))
        marks = (facts.Mark("gate", shift.pose),) * shift.gates
        finished = pilot.gates + shift.gates == len(self.gates)
        return facts.Survey("finish" if finished else "spent", shift.pose, marks)

    def carry(self, state: State, seat: int, move: Manhandle) -> facts.Shift:
        pilot = state.pilots[seat]
        start, body = _standing(pilot), self._body(state, seat, aloft=False)
        facing = start.heading if move.facing is None else move.facing
        return self._shift(pilot, places.carried(body, start, move.toward, move.distance, facing))

    def blown(self, pilot: Pilot, pose: Pose, wind: int, inches: int) -> Pose:
        """Return where a flyer aloft at `pose` drifts to."""
        body = Body(self.ground, *self._size(pilot), (), aloft=True)
        return places.blown(body, pose, wind, inches)

    def settle(self, state: State, seat: int, pose: Pose, lands: bool) -> facts.Shift:
        pilot = state.pilots[seat]
        body = self._body(state, seat, aloft=pilot.aloft and not lands)
        try:
            return self._shift(pilot, places.settled(body, turned(pose, 0)))
        except places.NoRoom:
            if not pilot.blocks:
                raise
            return facts.Shift(_standing(pilot))

    def _swing(self, state: State, phase: phases.Swinging) -> facts.Shift:
        pilot = state.pilots[phase.seat]
        start, body = _standing(pilot), self._body(state, phase.seat, aloft=pilot.aloft)
        arc = round(in_degrees(phase.inches / body.length))
        # A rear that goes left points the nose to the right.
        made = body.swung(start, arc if phase.side == "left" else -arc)
        return self._shift(pilot, turned(start, made))

    def _dodge(self, state: State, seat: int, away_from: Pose | None) -> facts.Shift:
        start = _standing(state.pilots[seat])
        dx, dy = AHEAD[start.heading]
        blow = away_from or start
        on_the_right = (blow.y - start.y) * dx - (blow.x - start.x) * dy > 0.5
        return self.settle(state, seat, turned(start, -90 if on_the_right else 90), lands=False)

    def _shift(self, pilot: Pilot, pose: Pose) -> facts.Shift:
        return facts.Shift(pose, len(passed(self.gates, pilot.gates, pilot.pose or pose, pose)))

    def _line_up(self, state: State, seats: tuple[int, ...]) -> facts.Grid:
        sizes = [self._size(state.pilots[seat]) for seat in seats]
        there = [model for model in self._cache_for(state).models if model.owner not in seats]
        poses = grid.lined_up(self.ground, sizes, there)
        return facts.Grid(tuple(grid.anywhere(self.ground, sizes, there, poses)))

    # Footprints

    def footprint(self, pilot: Pilot, pose: Pose | None = None) -> Polygon:
        """Return the footprint in inches, where the model stands or else at `pose`."""
        return footprint(pose or _standing(pilot), *self._size(pilot))

    def fits(self, state: State, seat: int, pose: Pose) -> bool:
        """Say whether the model could be there: on the ground, or in the air if it is aloft."""
        return self._body(state, seat, aloft=state.pilots[seat].aloft).fits(pose)

    def reach(self, state: State, seat: int) -> facts.Reach:
        pilot = state.pilots[seat]
        reach = self.pack.weapon(pilot.conveyance.weapon).reach
        box = self._outline(pilot, seat)[:4]
        rivals = (self._outline(state.pilots[s], s) for s in state.on_table() if s != seat)
        gaps = (
            (self.footprint(pilot).distance(self.footprint(state.pilots[run.owner])), run.owner)
            for run in near(rivals, *box, reach + 0.01)
        )
        found = sorted((round(gap * INCH), rival) for gap, rival in gaps)
        in_reach = (facts.Near(rival, gap) for gap, rival in found if gap <= reach * INCH)
        return facts.Reach(tuple(in_reach))

    def sight(self, pose: Pose) -> facts.Sight:
        """Return the referees' sight of a deed by a pilot who stands there."""
        return watching.sight(self.ground, nose(pose))

    # Progress

    def remaining(self, state: State, seat: int) -> float:
        """Return inches to the next line, by the shortest way that this model can drive."""
        pilot = state.pilots[seat]
        return self.remaining_from(pilot, _standing(pilot), pilot.gates)

    def remaining_from(self, pilot: Pilot, pose: Pose, gates: int) -> float:
        """Return the inches to the next line from `pose`, with so many lines passed."""
        if gates >= len(self.gates):
            return 0.0
        width = self._width(pilot)
        return progress.shortest(self.ground, width, self.gates[gates], nose(pose)).length

    def order(self, state: State) -> tuple[int, ...]:
        """Return the racing seats on the table, the leader first. The lower seat wins a tie."""

        def progress_of(seat: int) -> tuple[int, int]:
            return -state.pilots[seat].gates, round(self.remaining(state, seat) * INCH)

        return tuple(sorted(state.on_table(), key=progress_of))

    def route(self, state: State, seat: int) -> Iterator[Spot]:
        """Yield the places to steer for from here to the finish, each worked out when asked for."""
        pilot = state.pilots[seat]
        gates = self.gates[min(pilot.gates, len(self.gates) - 1) :]
        return progress.route(self.ground, self._width(pilot), gates, nose(_standing(pilot)))

    def waypoint(self, state: State, seat: int) -> Spot:
        return next(self.route(state, seat))

    def _flies(self, pilot: Pilot) -> bool:
        return self.pack.sheet(pilot.conveyance.category).flies

    def _width(self, pilot: Pilot) -> float | None:
        return None if self._flies(pilot) else self._size(pilot)[0]

    def _size(self, pilot: Pilot) -> grid.Size:
        build = self.pack.build(pilot.conveyance.size)
        return build.width, build.length

    def _outline(self, pilot: Pilot, seat: int) -> Run:
        return outline(pilot.pose, *self._size(pilot), seat)

    def _cache_for(self, state: State) -> _Cache:
        cache, pilots = self._cache, state.pilots
        if cache.pilots is not pilots and cache.pilots != pilots:
            models = [self._outline(p, seat) for seat, p in enumerate(pilots) if p.blocks]
            cache = self._cache = _Cache(pilots, models)
        return cache

    def _body(self, state: State, seat: int, aloft: bool, alone: bool = False) -> Body:
        cache, key = self._cache_for(state), (seat, aloft, alone)
        if (body := cache.bodies.get(key)) is None:
            models = [] if alone else [model for model in cache.models if model.owner != seat]
            body = Body(self.ground, *self._size(state.pilots[seat]), models, aloft)
            cache.bodies[key] = body
        return body


def _standing(pilot: Pilot) -> Pose:
    if pilot.pose is None:
        raise nothing_to_measure()
    return pilot.pose
