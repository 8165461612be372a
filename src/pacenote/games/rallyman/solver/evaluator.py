"""What any position of a rally is worth to a seat, and so each of its moves."""

from collections.abc import Sequence
from typing import NamedTuple

from pacenote.core.language import tr_later
from pacenote.games.rallyman.moves import TYRES, Move, Spare
from pacenote.games.rallyman.rules import corners
from pacenote.games.rallyman.rules.choices import legal_moves
from pacenote.games.rallyman.rules.dice import gas_dice
from pacenote.games.rallyman.rules.engine import Engine
from pacenote.games.rallyman.rules.outlook import outlook
from pacenote.games.rallyman.rules.standings import scored_seconds
from pacenote.games.rallyman.solver.plan import Leg, plan_for
from pacenote.games.rallyman.solver.tape import Floats
from pacenote.games.rallyman.solver.turn import (
    Obstacles,
    Search,
    condition_of,
    dirt_delays,
    moment_of,
)
from pacenote.games.rallyman.state import (
    Car,
    ChoosingTyres,
    DrawingLots,
    Driving,
    Mending,
    RollingWeather,
    State,
)


class Dangers(NamedTuple):
    """These are the chances, in the rest of a turn, of losing control, of Sisu and of retiring."""

    loses: float
    sisu: float
    retires: float


class Evaluator:
    def __init__(self, engine: Engine, start: State | None = None) -> None:
        """A car that is set up at `start` may be more worn than this rally could make it."""
        self.engine, self.setup = engine, engine.setup
        self.plan = plan_for(self.setup.rally, self.setup.options)
        if (start := start or engine.set_up_at) and not self.plan.covers(
            start.stage, start.cars[0]
        ):
            self.plan = plan_for(self.setup.rally, self.setup.options, any_wear=True)

    def leg(self, state: State, car: Car) -> Leg:
        return self.plan.leg(state.stage, car.tyres, state.weather)

    def racing(self, car: Car) -> bool:
        return not car.retirement and len(car.times) < len(self.setup.roads)

    def seconds(self, state: State, seat: int) -> float:
        """Return the expected result, with what is past."""
        car = state.cars[seat]
        if self.racing(car) and state.to_move and state.driver == seat:
            if (moment := moment_of(self.setup, state)) is not None:
                return car.total + car.clock + self.search(state, [(moment, car)]).seconds()[0]
            if self.obstacles(state) != Obstacles():
                return self.ranked(state, seat)[0][1]
        return self._between_turns(state, seat)

    def _between_turns(self, state: State, seat: int) -> float:
        car, phase, plan = state.cars[seat], state.phase, self.plan
        if not self.racing(car):
            return scored_seconds(self.setup, car)
        tyres = TYRES.index(car.tyres)
        if car.status == "finished":
            finish = self.leg(state, car).problem.finish
            return car.total + finish.item(int(car.spare), car.damage, 2 * car.flats + car.sisu)
        if isinstance(phase, DrawingLots | RollingWeather):
            return car.total + plan.prospects(state.stage).item(tyres, condition_of(car))
        if isinstance(phase, ChoosingTyres | Mending) and seat in phase.seats:
            chosen = plan.chosen(state.stage, plan.starts(state.stage, state.weather))
            return car.total + chosen.item(tyres, condition_of(car))
        leg = self.leg(state, car)
        row = leg.problem.model.row(car.space, car.gear)
        ahead = leg.table().read(row, condition_of(car), car.markers)
        return car.total + car.clock + (ahead + self.delays(state, car).item(row))

    def ranked(self, state: State, seat: int) -> list[tuple[Move, float]]:
        """Return every legal move of the seat that must decide, best first."""
        moves = legal_moves(self.setup, state)
        weighed: dict[Move, float] = {}
        searched: dict[Move, tuple[int, Car]] = {}
        for move in moves:
            after = self.engine.decided(state, move, [])
            if (moment := moment_of(self.setup, after)) is not None:
                searched[move] = moment, after.car
            elif type(move) is Spare and type(state.phase) is Driving:
                weighed[move] = self.seconds(after, seat)
            else:
                weighed[move] = self._between_turns(after, seat)
        if searched:
            total, search = state.car.total, self.search(state, list(searched.values()))
            for (move, (_, car)), ahead in zip(searched.items(), search.seconds(), strict=True):
                weighed[move] = total + car.clock + ahead
        return sorted(((move, weighed[move]) for move in moves), key=lambda each: each[1])

    def best(self, state: State, seat: int) -> Move:
        moves = legal_moves(self.setup, state)
        return moves[0] if len(moves) == 1 else self.ranked(state, seat)[0][0]

    def dangers(self, state: State, moment: int) -> Dangers:
        endings = self.search(state, [(moment, state.car)]).endings(0).items()
        return Dangers(
            sum(chance for ending, chance in endings if ending.lost_at is not None),
            sum(chance for ending, chance in endings if ending.sisu),
            sum(chance for ending, chance in endings if ending.row is None),
        )

    def search(self, state: State, moments: Sequence[tuple[int, Car]]) -> Search:
        leg, delays = self.leg(state, state.car), self.delays(state, state.car)
        return Search(leg, self.obstacles(state), delays, moments)

    def dirt(self, state: State, car: Car) -> tuple[int, ...]:
        """A car's own dirt is always behind it, so a car alone meets none."""
        if not state.dirt:
            return ()
        here = self.setup.roads[state.stage].spaces[car.space]
        entered = (here.place,) * car.dirt if corners.mid_slide(here) else ()
        return entered + tuple(place for place in state.dirt if place > here.place)

    def delays(self, state: State, car: Car) -> Floats:
        road, dirt = self.setup.roads[state.stage], self.dirt(state, car)
        return dirt_delays(road, self.plan.setup.options, dirt, gas_dice(car), car.damage)

    def obstacles(self, state: State) -> Obstacles:
        options = self.setup.options
        counted = not options.reshuffle and not options.shakedown
        return Obstacles(
            self.dirt(state, state.car),
            tuple(outlook(self.setup, state).needs.items()),
            state.deck[2] / sum(state.deck) if counted else None,
        )

    def doubts(self, state: State, seat: int) -> str:
        """Say why the seat's values are estimates, if they are."""
        car, options, plan = state.cars[seat], self.setup.options, self.plan
        if not self.racing(car):
            return ""
        deck = options.shortcut_cards
        cuts = any(plan.shortcuts[len(car.times) :])
        rivals = any(self.racing(c) for other, c in enumerate(state.cars) if other != seat)
        dirt = self.dirt(state, car) or (rivals and cuts and deck.dirt)
        known = not isinstance(state.phase, DrawingLots | RollingWeather)
        unknown = range(state.stage + known, len(self.setup.roads))
        fitted = known and not isinstance(state.phase, ChoosingTyres)
        counted = not (options.reshuffle or options.shakedown)
        capped = plan.capped_from(state.stage + fitted) or (fitted and self.leg(state, car).capped)
        reasons = {
            tr_later("traffic"): rivals and options.traffic,
            tr_later("rivals' dirt"): dirt and not (rivals and options.traffic),
            tr_later("an unshuffled deck"): cuts and deck.flat and counted,
            tr_later("future weather"): any(map(plan.guesses_weather, unknown)),
            tr_later("a cap on markers"): capped,
        }
        return ", ".join(reason for reason, holds in reasons.items() if holds)
