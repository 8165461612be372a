"""Pace notes: what best play makes of one stage, for a fresh car alone."""

import heapq
from collections import Counter, defaultdict
from functools import lru_cache

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from pacenote.core.language import tr_later
from pacenote.games.rallyman.course import Rally
from pacenote.games.rallyman.moves import FitTyres, Tyres
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.road import START, Weather
from pacenote.games.rallyman.rules.engine import Engine
from pacenote.games.rallyman.solver.evaluator import Evaluator
from pacenote.games.rallyman.solver.line import Call, intended
from pacenote.games.rallyman.solver.plan import Leg
from pacenote.games.rallyman.solver.stage import DAMAGE, FLATS, SISU, SPARE
from pacenote.games.rallyman.solver.turn import Obstacles, Search, condition_of, opening
from pacenote.games.rallyman.state import Car, ChoosingTyres
from pacenote.kit.solving import progress

_DRIVING = tr_later("Driving the stage")
DRIVES = 10_000
MOST_DRIVEN = 1_000_000
"""All the drives together cover this many spaces, so a very long stage has a smaller sample."""


class Danger(Struct, frozen=True):
    space: int
    chance: float
    """This is the chance of losing control there, in one drive."""


class Spread(Struct, frozen=True):
    """It comes from a sample of `drives` under best play, which is the same every time."""

    drives: int
    times: tuple[tuple[int, float], ...]
    """Each stage time comes in order, with its share of the drives. With `retired` they make 1."""
    retired: float
    dangers: tuple[Danger, ...]
    """The worst comes first. The finish is left out, as a loss there costs no time."""

    def within(self, share: float) -> int | None:
        """Return the time that so many of the drives make or beat, or None if too few finish."""
        for seconds, chance in self.times:
            if (share := share - chance) <= 1e-12:
                return seconds
        return None


class PaceNotes(Struct, frozen=True):
    tyres: Tyres
    weather: Weather
    par: float
    """This is the expected time, with a retirement at its penalty."""
    estimate: str
    """It says why par is not exact, or is empty."""
    line: tuple[Call, ...]
    """Best play drives these turns when no hazard shows."""
    spread: Spread

    @property
    def ideal(self) -> int:
        return sum(call.seconds for call in self.line)


@lru_cache(maxsize=64)
def pace_notes(rally: Rally, options: Options, tyres: Tyres | None, sky: Weather) -> PaceNotes:
    """Solve a rally of one stage. Without `tyres`, fit the better ones."""
    evaluator = Evaluator(Engine(rally, options, 1))
    state = replace(evaluator.engine.opening(), phase=ChoosingTyres((0,)), weather=sky)
    fitted = FitTyres(tyres) if tyres else evaluator.best(state, 0)
    state = evaluator.engine.decided(state, fitted, [])
    car, par, doubts, line = state.car, evaluator.seconds(state, 0), evaluator.doubts(state, 0), []
    spread = _sampled(evaluator.leg(state, car), car)
    while state.to_move:
        call, state = intended(evaluator, state, evaluator.best(state, 0))
        line.append(call)
    return PaceNotes(car.tyres, sky, par, doubts, tuple(line), spread)


def _sampled(leg: Leg, fresh: Car) -> Spread:
    """All the drives go up the road together, so that each position is searched once."""
    road, chance = leg.problem.model.road, np.random.default_rng(0)
    drives = min(DRIVES, MOST_DRIVEN // road.length)
    delays = np.zeros(6 * len(road.spaces))
    # By space, with cars that may yet fit the spare first: the markers and chronos that wait there.
    first = START, -condition_of(fresh), 0
    waiting = {first: defaultdict(list[int], {0: [0] * drives})}
    queue, times, losses = [first], Counter[int](), Counter[int]()
    while queue:
        space, state, gear = key = heapq.heappop(queue)
        progress.report(_DRIVING, space / road.finish)
        groups = waiting.pop(key)
        spare, damage, flats, sisu = (each.item(-state) for each in (SPARE, DAMAGE, FLATS, SISU))
        car = replace(
            fresh, space=space, gear=gear, spare=spare, damage=damage, flats=flats, sisu=sisu
        )
        moments = [(opening(car), replace(car, markers=markers)) for markers in groups]
        search = Search(leg, Obstacles(), delays, moments)
        for root, chronos in enumerate(groups.values()):
            endings = search.endings(root)
            chance.shuffle(chronos)
            odds = np.array(list(endings.values()))
            shares = chance.multinomial(len(chronos), odds / odds.sum()).tolist()
            for ending, share in zip(endings, shares, strict=True):
                after = [chronos.pop() + int(ending.seconds) for _ in range(share)]
                if ending.lost_at and ending.lost_at != road.finish:
                    losses[ending.lost_at] += share
                if not after or ending.row is None:
                    continue
                if ending.row // 6 == road.finish:
                    times.update(chrono - ending.markers for chrono in after)
                    continue
                if (then := (ending.row // 6, -ending.condition, ending.row % 6)) not in waiting:
                    waiting[then] = defaultdict(list)
                    heapq.heappush(queue, then)
                waiting[then][ending.markers] += after
    progress.report(_DRIVING, 1)
    return Spread(
        drives,
        tuple((seconds, times[seconds] / drives) for seconds in sorted(times)),
        1 - times.total() / drives,
        tuple(Danger(space, lost / drives) for space, lost in losses.most_common() if lost),
    )
