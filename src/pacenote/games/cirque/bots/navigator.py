"""One kind of conveyance on one course: its chart, its economy, and the search between them."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from math import cos, dist, exp, hypot, log, radians, sin
from typing import NamedTuple

import numpy as np

from pacenote.games.cirque.bots.charting import chart_course
from pacenote.games.cirque.bots.economy import Economy, economy_of
from pacenote.games.cirque.bots.model import FINISHED, NEVER, RAMS, RUN, Floats, Ints, Prices, Runs
from pacenote.games.cirque.bots.search import TAILING, distance_left, gather, search
from pacenote.games.cirque.bots.setbacks import ENERGY, check_odds
from pacenote.games.cirque.bots.sweeps import HEADINGS
from pacenote.games.cirque.bots.traffic import traffic_of
from pacenote.games.cirque.facts import Survey
from pacenote.games.cirque.moves import SHARPEST_TURN, Plot, Turn
from pacenote.games.cirque.pack import SIZES
from pacenote.games.cirque.pose import INCH, Pose
from pacenote.games.cirque.rules.activation import EVERY_THIRD
from pacenote.games.cirque.rules.balance import check_at, check_for
from pacenote.games.cirque.rules.flying import drift_for
from pacenote.games.cirque.rules.race import Setup
from pacenote.games.cirque.rules.sheet import sailing
from pacenote.games.cirque.state import Pilot, State
from pacenote.games.cirque.table.body import nose
from pacenote.games.cirque.table.edges import AHEAD

URGENCY = 0.45
USUAL_PACE = 12.0
MOST_RUNS = 4000
MOST_TURNS = 2
"""A third turn in one move is of too little use to search for."""
CROWDING = 6.0
A_CROWD, NEARBY = 6, 8
"""A crowd is so many rivals, whom a move of so many inches could come up behind."""
_NO_FAVOUR = np.zeros(360)


class Resolution(NamedTuple):
    """This is how finely a search looks."""

    angles: tuple[int, ...]
    spacing: int
    turns: int = MOST_TURNS


class SearchResult(NamedTuple):
    runs: Runs
    curve: Floats
    brake: float

    def prospects(self) -> Floats:
        """Return the value of each roll's best plot, which may brake."""
        short = np.minimum.accumulate(self.curve)
        short += self.brake * (short > FINISHED / 2) if short[-1] < FINISHED / 2 else self.brake
        prospects: Floats = np.minimum(self.curve, short)
        return prospects


class Navigator:
    def __init__(self, setup: Setup, pilot: Pilot, foresight: float) -> None:
        self._setup, self._foresight = setup, foresight
        self.sheet, self.build = sheet, build = setup.sheet(pilot), setup.build(pilot)
        energy = setup.pack.energy(pilot.conveyance.category, pilot.conveyance.size)
        self._most_energy = energy + 6 * sheet.energy_dice
        self.economy = self.economy_at(URGENCY)
        self._easy = self._check_price("easy")
        self._turn = self._check_price(check_for(setup, pilot, "turn"))
        fixed, an_inch = self._check_price(check_for(setup, pilot, "squeeze"))
        self._squeeze = 0.0 if sheet.flies else fixed + an_inch * USUAL_PACE / 2
        self._drift = sum(drift_for(sheet, die) for die in range(1, 7)) / 6 * sheet.flies
        self._charted_laps = min(setup.options.laps, 2)
        self._usual = usual = self._easy[0] + self._easy[1] * USUAL_PACE / 2
        self.chart = chart_course(
            setup.circuit, self._charted_laps, sheet.flies, (build.width, build.length),
            min(build.turns, MOST_TURNS), build.free_turn, setup.pack.figures.rough_cost, usual,
        )  # fmt: skip
        self._lap = len(setup.circuit.lap)
        self._angles: dict[tuple[int, ...], Ints] = {}
        self._favours: dict[int, Floats] = {}
        builds = ((size, setup.pack.build(size)) for size in SIZES)
        self._sizes = {size: (each.width, each.length) for size, each in builds}
        self.crowded = False
        self._last_crowd: tuple[object, Navigator] | None = None

    def economy_at(self, urgency: float) -> Economy:
        wear_per_point = self._setup.pack.figures.wear_per_point
        return economy_of(self.sheet, self._most_energy, wear_per_point, urgency)

    def _check_price(self, hardness: str | None) -> tuple[float, float]:
        """Return a price in inches: a sum, and so much for each inch of the move still to come."""
        if hardness is None:
            return 0.0, 0.0
        fails, pays = check_odds(hardness == "hard", self._setup.options.check_die)

        def price(turns: float) -> float:
            hope = 1 - fails - pays + fails * exp(-URGENCY * turns) + pays * exp(-URGENCY * ENERGY)
            return -log(hope) / URGENCY * USUAL_PACE

        lost = 0.9 if self.build.tips else 0.45
        return price(lost), (price(lost + 1) - price(lost)) / USUAL_PACE

    def _leg(self, gates: int) -> tuple[int, float]:
        """Return the chart's leg, and the inches of the laps that it leaves out."""
        lap, leg = divmod(gates, self._lap)
        more = self._setup.options.laps - 1 - lap
        if not more:
            return leg + self._lap * (self._charted_laps - 1), 0.0
        x, y = map(float, self._setup.circuit.lap[0].at)
        first, second = (distance_left(self.chart, n, x, y, 0, 0.0) for n in (0, self._lap))
        return leg, (more - 1) * (first - second)

    def amid(self, pilot: Pilot, others: Iterable[Pilot]) -> "Navigator":
        """Return a navigator whose chart shows the crowd near this pilot, if there is one."""
        assert pilot.pose is not None
        rivals, leg = self.traffic(pilot.pose, NEARBY, others), self._leg(pilot.gates)[0]
        if len(rivals) < A_CROWD:
            return self
        # An action and then its plot are chosen in the same crowd.
        key, last = (pilot.pose, leg, rivals.tobytes()), self._last_crowd
        if last and last[0] == key:
            return last[1]
        setup, other = self._setup, copy(self)
        cost, width = setup.pack.figures.rough_cost, self.build.width
        traffic = traffic_of(setup.circuit, self._charted_laps, width, cost, self._usual)
        other.chart = traffic.added_to(self.chart, leg, *nose(pilot.pose), rivals)
        other.crowded, other._last_crowd, self._last_crowd = True, None, (key, other)
        return other

    def left(self, pose: Pose, gates: int) -> float:
        """Return the inches that it will take to finish from here."""
        if gates == len(self._setup.lines):
            return FINISHED
        leg, laps = self._leg(gates)
        x, y = pose.x / INCH, pose.y / INCH
        return laps + distance_left(self.chart, leg, x, y, pose.heading, self._foresight)

    def stances(
        self, state: State, pilot: Pilot, shifts: Sequence[tuple[int, int]]
    ) -> Iterator[tuple[tuple[int, int], Pose]]:
        """Yield each facing after each shift (a heading and a distance), the chart's best first."""
        assert pilot.pose is not None
        chart, leg, circuit = self.chart, self._leg(pilot.gates)[0], self._setup.circuit
        places = [
            (round(pilot.pose.x + AHEAD[way][0] * far), round(pilot.pose.y + AHEAD[way][1] * far))
            for way, far in shifts
        ]
        spots = (np.array(places) / INCH).clip(0, (circuit.width, circuit.depth))
        (x, y), (across, down) = (
            np.rint(spots / by).astype(int).T for by in (chart.fine, chart.coarse)
        )
        sector = 360 // HEADINGS
        left = (
            chart.far[leg, y, x, None]
            + chart.extra[leg, down, across]
            - self.favour(state)[::sector]
        )
        for index in np.argsort(left, axis=None, kind="stable").tolist():
            shift, facing = divmod(index, HEADINGS)
            yield shifts[shift], Pose(places[shift][0], places[shift][1], facing * sector)

    def prices(self, state: State, pilot: Pilot, left: float, ram: float) -> Prices:
        """Return the prices for a move that will end about so far from the finish."""
        if state.lightning:
            brake = 0.0
        elif pilot.in_hand:
            brake = 0.3 + self.economy.energy_price(pilot, state.turn, left)
        else:
            brake = self._easy[0]
        wind = radians(state.wind)
        drift = self._drift * sin(wind), -self._drift * cos(wind)
        return Prices(
            *self._easy, *self._turn, self._squeeze, brake, ram, CROWDING, *drift, self._foresight
        )

    def risk(self, pilot: Pilot, survey: Survey) -> float:
        """Return the price of the checks on a surveyed move."""
        total = 0.0
        for mark in survey.marks:
            if (hardness := check_at(self._setup, pilot, mark)) and survey.end:
                fixed, an_inch = self._check_price(hardness)
                total += fixed + an_inch * dist(nose(mark.pose), nose(survey.end))
        return total

    def blown(self, pose: Pose, wind: int) -> Pose:
        """Return where the usual drift leaves a flyer, short of the table's edge."""
        if not self._drift:
            return pose
        circuit, edge = self._setup.circuit, self.build.length * INCH
        (dx, dy), drift = AHEAD[wind], self._drift * INCH
        x, y = pose.x + dx * drift, pose.y + dy * drift
        inside = edge < x < circuit.width * INCH - edge and edge < y < circuit.depth * INCH - edge
        return Pose(round(x), round(y), pose.heading) if inside else pose

    def favour(self, state: State) -> Floats:
        """Return each heading's worth in inches to the sails, if the wind holds next turn."""
        dice = self.sheet.wind
        if dice is None or (state.turn + 1) % EVERY_THIRD == 0 or not self._foresight:
            return _NO_FAVOUR
        if state.wind not in self._favours:
            rolled = np.array([getattr(dice, sailing(way, state.wind)) for way in range(360)])
            self._favours[state.wind] = 3.0 * (rolled - dice.across)
        return self._favours[state.wind]

    def traffic(self, pose: Pose, inches: int, others: Iterable[Pilot]) -> Floats:
        """Return those of the others that a move from here could touch."""
        near, x, y, sizes = [], pose.x, pose.y, self._sizes
        for other in () if self.sheet.flies else others:
            if (at := other.pose) and not (other.aloft or other.lifted):
                width, length = sizes[other.conveyance.size]
                if hypot(at.x - x, at.y - y) < (inches + TAILING + length) * INCH:
                    near.append((at.x / INCH, at.y / INCH, at.heading, width, length))
        return np.array(near, np.float64).reshape(-1, 5)

    def search(
        self,
        pilot: Pilot,
        inches: int,
        traffic: Floats,
        prices: Prices,
        favour: Floats,
        resolution: Resolution,
    ) -> SearchResult:
        assert pilot.pose is not None
        if (angles := self._angles.get(resolution.angles)) is None:
            tried = {*resolution.angles, self.build.free_turn, SHARPEST_TURN} - {0}
            angles = self._angles[resolution.angles] = np.array(sorted(tried), np.int64)
        (x, y), heading, (leg, laps) = nose(pilot.pose), pilot.pose.heading, self._leg(pilot.gates)
        turns = 0 if pilot.jammed else min(self.build.turns, resolution.turns)
        runs = np.empty(MOST_RUNS, RUN)
        runs[0] = (x, y, *AHEAD[heading], *[0] * 11, heading, 0, leg, *[0] * 6)
        chart = self.chart
        edges = np.empty((len(chart.walls) + 4 * len(traffic), 4))
        reach = inches + chart.length + chart.width
        edges = edges[gather(edges, chart.walls, traffic, x, y, reach) :]
        walls, curve = len(edges) - 4 * len(traffic), np.full(inches + 1, NEVER)
        spacing = max(resolution.spacing, inches * resolution.spacing // 16)
        filled = search(chart, prices, edges, walls, favour, runs, turns, angles, spacing, curve)
        runs = runs[:filled]
        if laps:
            curve += laps
            runs["value"] += laps
            runs["left"] += laps
        return SearchResult(runs, curve, prices.brake)


def unlike(runs: Runs, most: int, within: float) -> Runs:
    """Return the best few runs that end differently, and within so many inches of the best."""
    order = np.argsort(runs["value"], kind="stable")
    runs = runs[order[runs["value"][order] < runs["value"].min() + within]]
    ends = np.rint(runs["end_x"] / 2) + 1000 * np.rint(runs["end_y"] / 2)
    firsts = np.unique(ends + 1e6 * (runs["heading"] // 12), return_index=True)[1]
    return runs[np.sort(firsts)[:most]]


def plot_of(run: Runs, inches: int) -> Plot:
    stop = float(run["stop"])
    brake_at = min(round(stop * INCH), inches * INCH - 1) if stop >= 0 else None
    last = inches * INCH if brake_at is None else brake_at
    turns = tuple(
        Turn(min(round(run[at] * INCH), last), int(run[degrees]))
        for at, degrees in (("earlier_at", "earlier_degrees"), ("at", "degrees"))
        if run[degrees]
    )
    return Plot(turns, brake_at, stop == RAMS)
