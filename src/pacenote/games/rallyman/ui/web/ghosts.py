"""The ghost of a run, which takes a turn for each of the driver's, in a time trial or a round."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product

import msgspec
from msgspec import Struct, structs

from pacenote.core.errors import BadInput
from pacenote.core.game import Course
from pacenote.core.language import tr
from pacenote.core.match import Match
from pacenote.core.protocol import Decision, Outcome
from pacenote.games.rallyman import events
from pacenote.games.rallyman.drawing import board
from pacenote.games.rallyman.playtest import time_at
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.road import START, Road, roads
from pacenote.games.rallyman.rules.rally import NEW_TURN
from pacenote.games.rallyman.state import State
from pacenote.games.rallyman.ui.web.best_times import trial_path
from pacenote.games.rallyman.ui.web.overlay import piece, route_through
from pacenote.kit import svg
from pacenote.kit.contests import Attempt, took_hint
from pacenote.kit.times import clock
from pacenote.kit.web.contests import ContestUI, Pacing
from pacenote.kit.web.table import Beat
from pacenote.kit.web.templating import render


class Turn(Struct, frozen=True):
    spaces: tuple[int, ...]
    """The first is where the turn began."""
    clock: int


class Ghost(Struct, frozen=True):
    """Databases keep this as JSON."""

    name: str
    turns: tuple[Turn, ...]


class RallyGhost(Struct, frozen=True):
    """Databases keep this as JSON too. It has the turns of each stage that was given a time."""

    stages: tuple[tuple[Turn, ...], ...]


@lru_cache(maxsize=64)
def _read_rally_ghost(stored: str) -> RallyGhost:
    return msgspec.json.decode(stored, type=RallyGhost)


def _unnamed(road: Road) -> list[object]:
    return [space.part and structs.replace(space.part, name=None) for space in road.spaces]


def _alike(road: Road, other: Road) -> bool:
    """Say whether two roads have the same parts, whatever they are called."""
    return _unnamed(road) == _unnamed(other)


def turns_of(
    match: Match[Rallyman], seat: int, stage: int, stop: int | None = None
) -> dict[int, Turn]:
    """Return a seat's turns in a stage, by the number of steps up to the end of each.

    With `stop`, only so many of the race's steps are looked at.
    """
    turns, spaces = {}, [START]
    first = bisect_left(match.steps, stage, key=lambda step: step.before.stage)
    for number, step in enumerate(match.steps[first:stop], first + 1):
        before, after = step.before, match.state_at(number)
        driving = before.stage == stage and before.to_move and before.driver == seat
        if not (driving and isinstance(step.given, Decision | Outcome)):
            continue
        moved = events.Drove | events.Spun | events.Thrown
        spaces += (event.target for event in step.events if isinstance(event, moved))
        if not after.to_move or after.phase == NEW_TURN:
            car = after.cars[seat]
            seconds = car.times[stage].seconds if car.times[stage:] else car.clock
            turns[number], spaces = Turn(tuple(spaces), seconds), spaces[-1:]
    return turns


def ghost_of(record: Match[Rallyman], road: Road) -> str:
    """Return the fastest run over this road that a record holds, as an attempt keeps it."""
    if record.game.name != "rallyman":
        raise BadInput(
            tr("that is a race of {game}", game=record.game.title), tr("Choose a Rallyman record")
        )
    runs = [
        (car.times[stage].seconds, seat, stage)
        for stage, raced in enumerate(record.rules.setup.roads)
        if _alike(raced, road)
        for seat, car in enumerate(record.state.cars)
        if car.times[stage:] and not car.times[stage].retirement
    ]
    if not runs:
        raise BadInput(
            tr("nobody in it finishes {stage}", stage=road.name),
            tr("Choose a record of this stage"),
        )
    _, seat, stage = min(runs)
    turns = tuple(turns_of(record, seat, stage).values())
    return msgspec.json.encode(Ghost(record.names[seat], turns)).decode()


def _gap(turns: Sequence[Turn], last: Turn, road: Road) -> int | None:
    """Return how far behind the ghost the driver's last turn ended, if the ghost drove so far."""
    if turns[-1].spaces[-1] != road.finish:
        turns = turns[:-1]  # It retired in that turn, whose clock has the penalty.
    trace = [(0, 0)]
    for turn in turns:
        trace.append((max(trace[-1][0], road.spaces[turn.spaces[-1]].place), turn.clock))
    place = road.spaces[last.spaces[-1]].place
    if place > trace[-1][0]:
        return None
    return round(last.clock - (time_at(trace, place) if place else 0))


def _told(turn: Turn, road: Road, its_last: bool) -> str:
    if turn.spaces[-1] == road.finish:
        return tr("The ghost finishes in {time}.", time=clock(turn.clock))
    if its_last:
        return tr("The ghost retires, and is given {time}.", time=clock(turn.clock))
    return tr("The ghost ends its turn on {time}.", time=clock(turn.clock))


def _beside(
    match: Match[Rallyman], turns: Sequence[Turn], steps: range
) -> tuple[list[Beat], str, int | None]:
    """Return the beats, the overlay and the gap of a ghost that has these turns on this stage."""
    state: State = match.state_at(steps.stop)
    road, car = match.rules.setup.roads[state.stage], state.cars[0]
    drawn, mine = board(road, state.weather), turns_of(match, 0, state.stage, steps.stop)
    beats, taken = [], turns[: len(mine)]
    for turn in taken[sum(end <= steps.start for end in mine) :]:
        points = route_through(drawn, turn.spaces)
        beats.append(Beat("drive", piece="ghost", points=points, together=True))
        beats.append(Beat("say", _told(turn, road, turn is turns[-1])))
    spot = drawn.spots[taken[-1].spaces[-1] if taken else START]
    rival = piece(1, spot.lanes[1 % len(spot.lanes)], spot.heading)
    shape = svg.box(-23 - 14j, 46 + 28j, "none", rx=11) + svg.tag("g", rival.shape)
    overlay = replace(rival, shape=shape).still(class_="phantom", data_piece="ghost")
    gap = None
    if car.times[state.stage :]:
        gap = car.times[state.stage].seconds - turns[-1].clock
    elif mine and not car.retirement:
        gap = _gap(turns, mine[max(mine)], road)
    return beats, overlay, gap


class RallymanContestUI(ContestUI):
    def helps(self, advised: Course, attempted: Course) -> bool:
        pairs = product(roads(advised.layout), roads(attempted.layout))
        return any(_alike(*pair) for pair in pairs)

    def ghost(self, match: Match) -> str:
        timed = range(len(match.state.cars[0].times))
        stages = tuple(tuple(turns_of(match, 0, stage).values()) for stage in timed)
        return msgspec.json.encode(RallyGhost(stages)).decode() if stages else ""

    def with_ghost(self, match: Match, ghost: str, steps: range) -> Pacing:
        state: State = match.state_at(steps.stop)
        stages = _read_rally_ghost(ghost).stages if ghost else ()
        if state.stage >= len(stages):
            return Pacing()
        beats, overlay, gap = _beside(match, stages[state.stage], steps)
        car, overall = state.cars[0], None
        if state.stage and not car.retirement:
            before = zip(car.times, stages[: state.stage], strict=False)
            overall = sum(time.seconds - turns[-1].clock for time, turns in before) + (gap or 0)
        seconds = stages[state.stage][-1].clock
        tower = render("rallyman/leader_tower.html", seconds=seconds, gap=gap, overall=overall)
        return Pacing(beats, overlay, tower)

    def pacing(self, match: Match, attempt: Attempt, par: float | None, steps: range) -> Pacing:
        car = match.state_at(steps.stop).cars[0]
        ghost = msgspec.json.decode(attempt.ghost, type=Ghost) if attempt.ghost else None
        beats, overlay, gap = _beside(match, ghost.turns, steps) if ghost else ([], "", None)
        home = trial_path(attempt.course_id, attempt.stage)
        context = {"ghost": ghost, "gap": gap, "par": par, "car": car, "home": home}
        context |= {"over": car.status in ("finished", "retired"), "marked": took_hint(match)}
        return Pacing(
            beats,
            overlay=overlay,
            standings=render("rallyman/trial_tower.html", **context),
            verdict=render("rallyman/trial_verdict.html", **context),
        )
