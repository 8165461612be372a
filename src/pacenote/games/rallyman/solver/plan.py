"""A whole rally: each stage is solved for what its finish leaves the car to face in the next."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial

import numpy as np
from msgspec.structs import replace

from pacenote.core.errors import BadInput
from pacenote.core.language import tr, tr_later
from pacenote.games.rallyman.course import Part, Rally, Stage
from pacenote.games.rallyman.moves import TYRES, Tyres
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.road import START, Weather, roads
from pacenote.games.rallyman.rules import corners, weather
from pacenote.games.rallyman.rules.dice import HAZARD, gas_dice
from pacenote.games.rallyman.rules.outlook import MOST_DICE
from pacenote.games.rallyman.rules.setup import Setup
from pacenote.games.rallyman.solver import graph, stage
from pacenote.games.rallyman.solver.model import model
from pacenote.games.rallyman.solver.stage import DAMAGE, FLATS, SISU, SPARE, Problem
from pacenote.games.rallyman.solver.tape import CONDITIONS, DAMAGES, KITS, Floats, Table, condition
from pacenote.games.rallyman.state import Car
from pacenote.kit.solving import progress
from pacenote.kit.solving.cache import SOLUTIONS, Tables, key_of

MOST_ZONES = 3
"""In variable weather, a stage with more zones has too many skies to solve each beforehand."""
MOST_BYTES = 400 * 2**20
"""This bounds a stage's table before any lane is trimmed. Solving takes up to twice as much."""
FEWEST_LANES, MOST_LANES = 64, 256
MOST_PAID = sum(range(MOST_DICE + 1))
"""A turn pays at most this. A table that stops this far short of its lanes was never cut off."""

_SOLVING = {
    "asphalt": tr_later("Solving stage {n} on asphalt tyres"),
    "snow": tr_later("Solving stage {n} on snow tyres"),
}


@dataclass(frozen=True, eq=False)
class Leg:
    """This is one stage, on one set of tyres, under one sky."""

    key: str
    problem: Problem
    label: str

    def table(self) -> Table:
        tables, problem = SOLUTIONS.get(self.key, self._solve), self.problem
        return Table(tables["seconds"], tables["spans"], problem.finish, problem.retirement)

    @cached_property
    def capped(self) -> bool:
        """Say whether more markers than its table tells apart could be of use."""
        secures = self.problem.model.figures[graph.MAY_SECURE]
        return bool(secures and self.table().spans[:, :, 1].max() + MOST_PAID > self.problem.lanes)

    def _solve(self) -> Tables:
        compile_kernels()
        progress.report(self.label, 0)
        table = stage.solve_stage(self.problem, partial(progress.report, self.label))
        return {"seconds": table.seconds, "spans": table.spans}

    def start(self) -> Floats:
        """Return the seconds from the start line, by condition."""
        seconds, spans, _, retirement = self.table()
        return np.where(spans[START, :, 1], seconds[spans[START, :, 0]], retirement)


@cache
def compile_kernels() -> None:
    """Compile the kernels, or load them as compiled before, by solving the shortest of stages."""
    progress.report(progress.PREPARING, 0)
    (road,) = roads(Rally("", (Stage("", (Part(straight=1),)),)))
    finish = np.zeros((2, DAMAGES + 1, KITS))
    problem = Problem(model(road, Options(), None), 2, 0, 0, finish, 0, 1)
    stage.solve_stage(problem, partial(progress.report, progress.PREPARING))


class Plan:
    """Every race on a course shares one. The tables themselves stay in the cache."""

    def __init__(self, rally: Rally, options: Options, any_wear: bool = False) -> None:
        """With `any_wear`, it also serves cars more worn than this rally could make them."""
        self.setup = Setup(rally, roads(rally), options, 1)
        self._legs: dict[tuple[int, Tyres, Weather], Leg] = {}
        self._prospects: dict[int, Floats] = {}
        self._capped_from: dict[int, bool] = {}
        self.ready = False
        models = [model(road, options, None) for road in self.setup.roads]
        self.shortcuts = [any(s.kind == "shortcut" for s in r.spaces) for r in self.setup.roads]
        self._worn = [(0, 0)]
        self._wear = [stage.wear(each) for each in models]
        for (more_flats, more_damage), course in zip(self._wear, rally.stages, strict=True):
            flats, damage = self._worn[-1]
            worn = min(3, flats + more_flats[-1]), min(4, damage + more_damage[-1])
            self._worn.append((0, 0) if course.assistance else worn)
        if any_wear:
            self._worn = [(3, 4)] * len(self._worn)
        lane = 8 * 6 * CONDITIONS * max(len(each.ground) for each in models)
        secures = bool(models[0].figures[graph.MAY_SECURE])
        self.fits = not secures or lane * FEWEST_LANES <= MOST_BYTES
        self._lanes = min(MOST_LANES, MOST_BYTES // lane) if secures and self.fits else 1

    def leg(self, number: int, tyres: Tyres, sky: Weather) -> Leg:
        if (found := self._legs.get((number, tyres, sky))) is None:
            setup = self.setup
            felt = sky if tyres == "asphalt" else (False,) * len(setup.roads[number].zones)
            finish = self.finish(number, tyres)
            problem = Problem(
                model(setup.roads[number], setup.options, felt),
                gas_dice(Car(tyres=tyres)),
                *self._worn[number],
                finish,
                self._retirement(finish),
                self._lanes,
            )
            label = _SOLVING[tyres].format(n=number + 1)
            found = self._legs[number, tyres, sky] = Leg(_key(problem), problem, label)
        return found

    def covers(self, number: int, car: Car) -> bool:
        """Say whether the tables hold every turn that can follow for a car as worn as this."""
        space = self.setup.roads[number].spaces[car.space]
        # A car in mid-slide has yet to meet all the harm that its corner can do.
        place = space.place - corners.mid_slide(space)
        flats, damage = (most[place] for most in self._wear[number])
        flats, damage = flats + self._worn[number][0], damage + self._worn[number][1]
        return flats > car.flats - car.spare and damage >= car.damage

    def check_fit(self) -> None:
        """Raise `BadInput` if the tables cannot tell enough counts of markers apart."""
        if not self.fits:
            raise BadInput(
                tr("a stage this long would not fit in memory with every count of markers"),
                tr("Split it into stages, or set securing=false"),
            )

    def prepare(self) -> None:
        compile_kernels()
        for number in reversed(range(len(self.setup.roads))):
            self.prospects(number)
        self.capped_from(0)
        self.ready = True

    def capped_from(self, number: int) -> bool:
        """Say whether this stage or a later one is capped, on any tyres."""
        if number >= len(self.setup.roads):
            return False
        if number not in self._capped_from:
            legs = (self.leg(number, t, sky) for t in TYRES for sky in self._solved_skies(number))
            self._capped_from[number] = self.capped_from(number + 1) or any(x.capped for x in legs)
        return self._capped_from[number]

    def guesses_weather(self, number: int) -> bool:
        variable = self.setup.options.weather == "variable"
        return variable and len(self.setup.roads[number].zones) > MOST_ZONES

    def skies(self, number: int) -> list[tuple[Weather, float]]:
        if self.setup.options.weather != "variable":
            return [(weather.forecast(self.setup, number), 1.0)]
        falls = weather.weather_roll(self.setup, number).outcomes()
        return [(tuple(face == HAZARD for face in faces), float(p)) for faces, p in falls]

    def _solved_skies(self, number: int) -> list[Weather]:
        if not self.guesses_weather(number):
            return [sky for sky, _ in self.skies(number)]
        return [(snow,) * len(self.setup.roads[number].zones) for snow in (False, True)]

    def starts(self, number: int, sky: Weather) -> Floats:
        """Return the seconds from the start line, by tyres and condition."""
        return np.array([self.leg(number, tyres, sky).start() for tyres in TYRES])

    def chosen(self, number: int, starts: Floats) -> Floats:
        """Return `starts` with the choice before the stage still to make (8.3 and 11.2)."""
        if number == 0 or self.setup.rally.stages[number - 1].assistance:
            return np.array([starts.min(0)] * len(TYRES))
        mended = np.where(SPARE & (FLATS > 0), _MENDED, np.arange(CONDITIONS))
        return np.minimum(starts, starts[:, mended])

    def prospects(self, number: int) -> Floats:
        """Return the seconds before the weather is known, by tyres and condition."""
        if number not in self._prospects:
            falls = [chance * self.chosen(number, starts) for starts, chance in self.falls(number)]
            self._prospects[number] = np.sum(falls, 0)
        return self._prospects[number]

    def falls(self, number: int) -> list[tuple[Floats, float]]:
        """Return `starts` for each way that the weather may fall, with its chance."""
        if not self.guesses_weather(number):
            return [(self.starts(number, sky), chance) for sky, chance in self.skies(number)]
        dry, white = (self.starts(number, sky) for sky in self._solved_skies(number))
        return [(dry + share * (white - dry), chance) for share, chance in self._snowfall(number)]

    def _snowfall(self, number: int) -> Iterator[tuple[float, float]]:
        """Yield the share of the road that may be under snow, and its chance."""
        road = self.setup.roads[number]
        lengths, chances = Counter(space.zone for space in road.places[1:-1]), np.ones(1)
        for zone, die in enumerate(weather.weather_roll(self.setup, number).dice):
            snow = dict(zip(die.faces, die.weights, strict=True)).get(HAZARD, 0) / 6
            chances = np.convolve(chances, [1 - snow, *[0] * (lengths[zone] - 1), snow])
        return ((spaces / road.length, p) for spaces, p in enumerate(chances) if p)

    def finish(self, number: int, tyres: Tyres) -> Floats:
        """Return what follows a stage, by spare, damage and kit (8.4 and 10.2)."""
        after = np.zeros((2, DAMAGES + 1, KITS))
        if number + 1 < len(self.setup.roads):
            prospects = self.prospects(number + 1)[TYRES.index(tyres)]
            if self.setup.rally.stages[number].assistance:
                after[:] = prospects[condition(True, 0, 0, False) + SISU[:KITS]]
            else:
                after[:, :DAMAGES] = prospects.reshape(2, DAMAGES, KITS)
                after[:, DAMAGES] = self._retirement(after)
        return after

    def _retirement(self, finish: Floats) -> float:
        """A car that rejoins goes on like a finisher with its spare, no harm and no Sisu (14)."""
        if penalty := self.setup.options.rejoin_seconds:
            return penalty + finish.item(1, 0, 0)
        return self.setup.retirement_seconds


_MENDED = DAMAGE * KITS + 2 * (FLATS - 1) + SISU


def _key(problem: Problem) -> str:
    """The key is the content, so that options which leave a stage the same share its table."""
    digest = hashlib.sha256()
    for array in (*problem.model[1:], problem.finish):
        digest.update(array.tobytes())
    sizes = problem.gas, problem.flats, problem.damage, problem.lanes, len(problem.model.ground)
    return key_of("rallyman", digest.hexdigest(), sizes, problem.retirement)


_plan = lru_cache(maxsize=32)(Plan)


def plan_for(rally: Rally, options: Options, any_wear: bool = False) -> Plan:
    """Options that a car alone never meets make no difference."""
    alone = {"traffic": True, "overtake_gear": False, "start_order": "seats", "reshuffle": True}
    return _plan(rally, replace(options, **alone), any_wear)
