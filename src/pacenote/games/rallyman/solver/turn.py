"""One turn, searched from the solved table of the next, with the dirt and traffic that it meets."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from pacenote.games.rallyman.hand import DIE, GAS, gas_in, gears_in
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.road import Road
from pacenote.games.rallyman.rules import driving
from pacenote.games.rallyman.rules.dice import gas_dice, gear_dice
from pacenote.games.rallyman.rules.outlook import MOST_DICE
from pacenote.games.rallyman.rules.setup import Setup, retirement_seconds
from pacenote.games.rallyman.rules.traffic import Blocks
from pacenote.games.rallyman.solver import graph, tape
from pacenote.games.rallyman.solver.model import TROUBLE, Model, dirty_lands, model
from pacenote.games.rallyman.solver.plan import Leg
from pacenote.games.rallyman.solver.stage import Problem, solve_stage
from pacenote.games.rallyman.solver.tape import DAMAGES, KITS, Buffers, Floats, Tape, condition
from pacenote.games.rallyman.state import (
    Attacking,
    Car,
    DrawingLoss,
    DrawingShortcut,
    Driving,
    GivingUpGas,
    OfferingSisu,
    RollingAttack,
    RollingDie,
    State,
    Turn,
)

_NO_ROWS = np.zeros(0, np.int64)


def condition_of(car: Car) -> int:
    return condition(car.spare, car.damage, car.flats, car.sisu)


def _packed(kind: int, car: Car, turn: Turn, note: int = 0) -> int:
    gas = max(0, gas_dice(car) - gas_in(turn.played))
    if turn.attack:
        hand, room = turn.hand, max(0, gas - gas_in(turn.hand))
    else:
        hand, room = (~turn.played & 31) + gas * DIE[GAS], gear_dice(car) - gears_in(turn.played)
    return (
        kind
        | car.gear << graph.GEAR
        | hand << graph.HAND
        | turn.showing << graph.SHOWING
        | turn.hazards << graph.HAZARDS
        | turn.secured << graph.SECURED
        | room << graph.ROOM
        | turn.attack << graph.ATTACK
        | note << graph.NOTE
        | car.space << graph.SPACE
    )


def opening(car: Car) -> int:
    return _packed(graph.OPENING, car, Turn())


def moment_of(setup: Setup, state: State) -> int | None:
    """Return the state packed as a moment, or None unless a turn is under way."""
    phase = state.phase
    if type(phase) is RollingAttack:
        return _packed(graph.THROWING, state.car, Turn(attack=True, hand=phase.hand))
    if type(phase) is RollingDie:
        moved, turn, landing = driving.move_car(setup, state, phase.turn, phase.play)
        note = TROUBLE[landing.trouble] + graph.BY_GAS * (phase.play.die == GAS)
        return _packed(graph.ROLLING, moved.car, turn, note)
    if (type(phase) is Attacking or type(phase) is Driving) and phase.turn != Turn():
        return _packed(graph.NEXT_DIE, state.car, phase.turn)
    if type(phase) is OfferingSisu:
        return _packed(graph.OFFERING, state.car, replace(phase.turn, hazards=0, showing=0))
    if type(phase) is GivingUpGas:
        return _packed(graph.GIVING_UP, state.car, phase.turn)
    if type(phase) is DrawingShortcut:
        note = graph.THROWN if phase.turn is None else graph.LOST if phase.losing else 0
        return _packed(graph.DRAWING, state.car, Turn() if note else phase.turn or Turn(), note)
    if type(phase) is DrawingLoss:
        return _packed(graph.CARD_BACK, replace(state.car, gear=phase.gear), Turn())
    return None


class Obstacles(NamedTuple):
    """A turn meets these, which the table knows nothing of."""

    dirt: tuple[int, ...] = ()
    blocks: Blocks = ()
    flat_odds: float | None = None


class Ending(NamedTuple):
    row: int | None
    """The next turn starts here, perhaps past the finish. It is None if the car has retired."""
    condition: int
    markers: int
    seconds: float
    """This is what goes on the chrono pile."""
    lost_at: int | None
    """This is the space where control is lost."""
    sisu: bool
    """The card is played."""


class Search:
    """It values moments of one turn, for a car with this spare and damage."""

    def __init__(
        self, leg: Leg, obstacles: Obstacles, delays: Floats, moments: Sequence[tuple[int, Car]]
    ) -> None:
        self._cars = cars = [car for _, car in moments]
        self._tape, self._answers = recorded(leg, obstacles, tuple(each for each, _ in moments))
        width = min(leg.problem.lanes, max(car.markers for car in cars) + MOST_DICE + 1)
        wanted = np.array([1 << condition_of(car) for car in cars])
        first, buffers = condition(cars[0].spare, cars[0].damage, 0, 0), Buffers()
        buffers.work(self._tape, leg.table(), delays, wanted, _NO_ROWS, first, width)
        self._at = buffers.read

    def seconds(self) -> list[float]:
        """Return the seconds still to come from each moment."""
        return [
            self._at(answer, 2 * car.flats + car.sisu, car.markers)
            for answer, car in zip(self._answers, self._cars, strict=True)
        ]

    def endings(self, root: int) -> dict[Ending, float]:
        """Return each ending and its chance, taking the better side of every choice on the tape."""
        car, (steps, amounts), at = self._cars[root], self._tape, self._at
        found: dict[Ending, float] = defaultdict(float)

        def follow(
            step: int, kit: int, markers: int, seconds: float, lost: int | None, chance: float
        ) -> None:
            if not chance:
                return
            kind, a, b, n = steps[step].tolist()
            amount = amounts.item(step)
            if kind == tape.LOSS:
                follow(a, kit, markers, seconds + amount, n, chance)
            elif kind in (tape.MIX, tape.FLAT):
                follow(a, kit, markers, seconds, lost, chance * (1 - amount))
                kit += 2 * (kind == tape.FLAT)
                if kit < KITS:
                    follow(b, kit, markers, seconds, lost, chance * amount)
                else:
                    found[Ending(None, 0, markers, seconds, lost, False)] += chance * amount
            elif kind > tape.LOSS:
                other, traded = kit - (kind == tape.SISU), markers + n * (kind == tape.TRADE)
                if at(step, kit, markers) == at(a, kit, markers):
                    follow(a, kit, markers, seconds, lost, chance)
                else:
                    follow(b, other, traded, seconds, lost, chance)
            else:
                damage = car.damage + b * (kind == tape.REST)
                state = condition(car.spare, damage, 0, 0) + kit
                if kind == tape.MEND:
                    state = condition(False, damage, 0, 0) + kit - 2
                row = None if kind == tape.RETIRE or damage >= DAMAGES else n
                sisu = car.sisu and not kit & 1
                found[Ending(row, state, markers, seconds + amount, lost, sisu)] += chance

        follow(self._answers[root], 2 * car.flats + car.sisu, car.markers, 0, None, 1)
        return found


@lru_cache(maxsize=2048)
def recorded(leg: Leg, obstacles: Obstacles, moments: tuple[int, ...]) -> tuple[Tape, list[int]]:
    road, lands, ground, figures = leg.problem.model
    if obstacles.dirt:
        lands = dirty_lands(road, obstacles.dirt)
    if obstacles.blocks:
        lands = lands.copy()
        for space, gear in obstacles.blocks:
            slower = lands[:, :gear]
            slower[slower >> 2 == space] = -1
    if obstacles.flat_odds is not None:
        figures = figures.copy()
        figures[graph.FLAT_ODDS] = obstacles.flat_odds
    slots = 1 << (14 if any(m & 31 in (graph.OPENING, graph.THROWING) for m in moments) else 11)
    turn = Model(road, lands, ground, figures).record(np.array(moments), slots)
    return turn, np.flatnonzero(turn.steps[:, 0] == tape.ANSWER).tolist()


@lru_cache(maxsize=256)
def dirt_delays(
    road: Road, options: Options, dirt: tuple[int, ...], gas: int, damage: int
) -> Floats:
    """Return roughly what the dirt costs each row. Each corner's is reckoned by itself."""
    delays = np.zeros(6 * len(road.spaces))
    for place in set(dirt):
        slower = _plain(road, options, (place,) * dirt.count(place), gas)[:, damage]
        delays += np.nan_to_num(slower - _plain(road, options, (), gas)[:, damage])
    return delays


@lru_cache(maxsize=256)
def _plain(road: Road, options: Options, dirt: tuple[int, ...], gas: int) -> Floats:
    """Return seconds by row and damage, die by die with no snow or flats, which is quick."""
    deck = replace(options.shortcut_cards, clean=1, flat=0)
    simple = replace(options, time_attack=False, sisu=False, shortcut_cards=deck)
    plain = model(road, simple, (False,) * len(road.zones))
    plain = plain._replace(lands=dirty_lands(road, dirt))
    finish, retirement = np.zeros((2, DAMAGES + 1, KITS)), retirement_seconds([road], options)
    problem = Problem(plain, gas, 0, DAMAGES - 1, finish, retirement, 1)
    seconds, spans, *_ = solve_stage(problem, lambda done: None)
    spans = spans[:, condition(True, 0, 0, False) :: KITS]
    return np.where(spans[:, :, 1], seconds[spans[:, :, 0]], np.nan)
