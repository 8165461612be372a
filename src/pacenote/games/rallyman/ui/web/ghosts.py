"""The ghost of a run, which takes a turn for each of the driver's in a time trial."""

from dataclasses import replace
from itertools import product

import msgspec
from msgspec import Struct

from pacenote.core.errors import BadInput
from pacenote.core.game import Course
from pacenote.core.match import Match
from pacenote.core.protocol import Decision, Outcome
from pacenote.games.rallyman import events
from pacenote.games.rallyman.drawing import board
from pacenote.games.rallyman.playtest import time_at
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.road import START, Road, roads
from pacenote.games.rallyman.rules.rally import NEW_TURN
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


def _alike(road: Road, other: Road) -> bool:
    """Say whether two roads have the same parts, whatever they are called."""
    return [space.part for space in road.spaces] == [space.part for space in other.spaces]


def turns_of(match: Match[Rallyman], seat: int, stage: int) -> dict[int, Turn]:
    """Return a seat's turns in a stage, by the number of steps up to the end of each."""
    turns, spaces = {}, [START]
    for number, step in enumerate(match.steps, 1):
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
        raise BadInput(f"that is a race of {record.game.title}", "Choose a Rallyman record")
    runs = [
        (car.times[stage].seconds, seat, stage)
        for stage, raced in enumerate(record.rules.setup.roads)
        if _alike(raced, road)
        for seat, car in enumerate(record.state.cars)
        if car.times[stage:]
    ]
    if not runs:
        raise BadInput(f"nobody in it finishes {road.name}", "Choose a record of this stage")
    _, seat, stage = min(runs)
    turns = tuple(turns_of(record, seat, stage).values())
    return msgspec.json.encode(Ghost(record.names[seat], turns)).decode()


def clock_at(ghost: Ghost, road: Road, space: int) -> float:
    """Return the time at which the ghost first came so far."""
    trace = [(0, 0)]
    for turn in ghost.turns:
        trace.append((max(trace[-1][0], road.spaces[turn.spaces[-1]].place), turn.clock))
    return time_at(trace, road.spaces[space].place) if space != START else 0


class RallymanContestUI(ContestUI):
    def helps(self, advised: Course, attempted: Course) -> bool:
        pairs = product(roads(advised.layout), roads(attempted.layout))
        return any(_alike(*pair) for pair in pairs)

    def pacing(self, match: Match, attempt: Attempt, par: float | None, steps: range) -> Pacing:
        state, road = match.state_at(steps.stop), match.rules.setup.roads[0]
        drawn, car = board(road, state.weather), state.cars[0]
        mine = {end: turn for end, turn in turns_of(match, 0, 0).items() if end <= steps.stop}
        ghost = msgspec.json.decode(attempt.ghost, type=Ghost) if attempt.ghost else None
        beats, overlay, gap = [], "", None
        if ghost:
            taken = ghost.turns[: len(mine)]
            for turn in taken[sum(end <= steps.start for end in mine) :]:
                points = route_through(drawn, turn.spaces)
                beats.append(Beat("drive", piece="ghost", points=points, together=True))
                home_now = turn.spaces[-1] == road.finish
                said = "finishes in" if home_now else "ends its turn on"
                beats.append(Beat("say", f"The ghost {said} {clock(turn.clock)}."))
            spot = drawn.spots[taken[-1].spaces[-1] if taken else START]
            rival = piece(1, spot.lanes[1 % len(spot.lanes)], spot.heading)
            shape = svg.box(-23 - 14j, 46 + 28j, "none", rx=11) + svg.tag("g", rival.shape)
            overlay = replace(rival, shape=shape).still(class_="phantom", data_piece="ghost")
            if mine and not car.retirement:
                last = mine[max(mine)]
                gap = round(last.clock - clock_at(ghost, road, last.spaces[-1]))
        home = trial_path(attempt.course_id, attempt.stage)
        context = {"ghost": ghost, "gap": gap, "par": par, "car": car, "home": home}
        context |= {"over": car.status in ("finished", "retired"), "marked": took_hint(match)}
        return Pacing(
            beats,
            overlay=overlay,
            standings=render("rallyman/trial_tower.html", **context),
            verdict=render("rallyman/trial_verdict.html", **context),
        )
