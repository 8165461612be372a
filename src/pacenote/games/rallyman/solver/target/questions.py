"""What can be asked about a target: its chance from the start, each move's, and the whole curve."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pacenote.core.language import tr_later
from pacenote.games.rallyman.hand import SIZE
from pacenote.games.rallyman.moves import Attack, Move, Play, Tyres
from pacenote.games.rallyman.position import Position, state_at
from pacenote.games.rallyman.rules.choices import legal_moves
from pacenote.games.rallyman.rules.driving import securing_price
from pacenote.games.rallyman.rules.engine import Engine
from pacenote.games.rallyman.solver import graph
from pacenote.games.rallyman.solver.plan import Plan, plan_for
from pacenote.games.rallyman.solver.positions import Ranking
from pacenote.games.rallyman.solver.target.rally import Asked, TargetSolver
from pacenote.games.rallyman.solver.turn import moment_of, opening
from pacenote.games.rallyman.state import State, Turn

SAME = 1e-12
"""Chances this close differ only by rounding."""


class Point(NamedTuple):
    target: int
    chance: float
    tyres: Tyres | None
    """These are the better ones for this target, or None if that depends on the weather."""


class Curve(Struct, frozen=True):
    """It gives the greatest chance of making each time, when playing for that time."""

    points: tuple[Point, ...]
    """There is one for each second, from the first with any chance to the last that adds any."""
    estimate: str
    """It says why the chances are not exact, or is empty."""


def estimate(engine: Engine, stage: int) -> str:
    """Say why chances from this stage on, counted from 0, are not exact, if they are not."""
    options = engine.setup.options
    counted = not (options.reshuffle or options.shakedown) and options.shortcut_cards.flat
    return (
        tr_later("an unshuffled deck") if counted and any(_plan(engine).shortcuts[stage:]) else ""
    )


def _plan(engine: Engine) -> Plan:
    return plan_for(engine.setup.rally, engine.setup.options)


def _after(engine: Engine, state: State, move: Move) -> tuple[int, int]:
    """Return the moment that the first move of a turn leads to, and the markers then held."""
    car = state.car
    if not isinstance(move, Play | Attack):  # Without traffic, the only other is the spare.
        return car.space << graph.SPACE | graph.MENDING, car.markers
    rolled = replace(move, secured=False) if isinstance(move, Play) else move
    moment = moment_of(engine.setup, engine.decided(state, rolled, []))
    assert moment is not None
    if isinstance(move, Attack):
        return moment, car.markers + SIZE[move.hand]
    if move.secured:
        moment += graph.CLEAR - graph.ROLLING + (1 << graph.SECURED)
    return moment, car.markers - move.secured * securing_price(Turn())


def in_chances(
    engine: Engine, position: Position, choice: tuple[Tyres, ...], target: int
) -> Ranking:
    """Rank the moves by their chance of making the target, on the better of these tyres."""
    states = [state_at(engine.setup, position, tyres) for tyres in choice]
    solver, asked = TargetSolver(_plan(engine), states[0].stage), []
    for state in states:
        moves = legal_moves(engine.setup, state)
        moments = solver.ask(state, [_after(engine, state, move) for move in moves])
        asked.append(dict(zip(moves, moments, strict=True)))
    solver.bound()
    solver.solve(range(target, target + 1))
    rankings = []
    for tyres, each in zip(choice, asked, strict=True):
        chances = [(move, moment.chance(target)) for move, moment in each.items()]
        chances.sort(key=lambda pair: -pair[1])
        rankings.append(Ranking(tyres, chances, estimate(engine, states[0].stage)))
    most = max(ranking.best for ranking in rankings)
    return next(ranking for ranking in rankings if ranking.best >= most - SAME)


class _Outset:
    """This is a position, or else the start of the rally before its weather is known."""

    def __init__(self, plan: Plan, position: Position | None, choice: tuple[Tyres, ...]) -> None:
        states = [state_at(plan.setup, position or Position(), tyres) for tyres in choice]
        self.solver = TargetSolver(plan, states[0].stage)
        self.skies: list[tuple[float, dict[Tyres, Asked]]] = []
        for sky, odds in [(states[0].weather, 1.0)] if position else self.solver.skies(0):
            asked = {}
            for state in states:
                moment = opening(state.car), state.car.markers
                (asked[state.car.tyres],) = self.solver.ask(replace(state, weather=sky), [moment])
            self.skies.append((odds, asked))
        self.solver.bound()

    def targets(self) -> range:
        """Return the times below which there is no chance, and above which there is no more."""
        least, sure = [], []
        for _, choices in self.skies:
            each = [asked.bounds() for asked in choices.values()]
            least.append(min(low for low, _ in each))
            sure.append(min(high for _, high in each))
        return range(min(least), min(max(sure), self.solver.longest) + 1)

    def point(self, target: int) -> Point:
        chance, good = 0.0, list(self.skies[0][1])
        for odds, choices in self.skies:
            chances = {tyres: each.chance(target) for tyres, each in choices.items()}
            best = max(chances.values())
            chance += odds * best
            good = [tyres for tyres in good if chances[tyres] >= best - SAME]
        return Point(target, chance if chance < 1 - SAME else 1.0, good[0] if good else None)


def from_the_start(engine: Engine, choice: tuple[Tyres, ...], target: int) -> Point:
    """Return the chance of making the target with a fresh car, on the better of these tyres."""
    outset = _Outset(_plan(engine), None, choice)
    outset.solver.solve(range(target, target + 1))
    return outset.point(target)


def curve(
    engine: Engine, position: Position | None, choice: tuple[Tyres, ...], slowest: int | None
) -> Curve:
    """Return the chance of every target, or of those up to `slowest`."""
    points = _points(_plan(engine), position, choice, slowest)
    return Curve(points, estimate(engine, position.stage - 1 if position else 0))


@lru_cache(maxsize=64)
def _points(
    plan: Plan, position: Position | None, choice: tuple[Tyres, ...], slowest: int | None
) -> tuple[Point, ...]:
    outset = _Outset(plan, position, choice)
    targets = outset.targets()
    if slowest is not None:
        targets = range(targets.start, min(targets.stop, slowest + 1))
    outset.solver.solve(targets)
    points = [point for point in map(outset.point, targets) if point.chance]
    while points[1:] and points[-1].chance <= points[-2].chance + SAME:
        points.pop()
    return tuple(points)
