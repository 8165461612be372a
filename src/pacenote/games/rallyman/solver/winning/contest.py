"""A turn of the last stage, played for the greatest chance of beating or equalling every rival."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
from msgspec.structs import replace

from pacenote.core.coaching import Winning
from pacenote.core.language import tr_later
from pacenote.games.rallyman.moves import Move
from pacenote.games.rallyman.rules.choices import legal_moves
from pacenote.games.rallyman.rules.dice import gas_dice
from pacenote.games.rallyman.rules.engine import Engine
from pacenote.games.rallyman.rules.rally import NEW_TURN
from pacenote.games.rallyman.solver import tape
from pacenote.games.rallyman.solver.evaluator import Dangers, Evaluator
from pacenote.games.rallyman.solver.tape import CONDITIONS, KITS, Floats, Ints, condition
from pacenote.games.rallyman.solver.target import questions
from pacenote.games.rallyman.solver.target.kernels import EXITS, NEVER, RETIRED
from pacenote.games.rallyman.solver.target.leg import Chances
from pacenote.games.rallyman.solver.target.tapes import Going
from pacenote.games.rallyman.solver.turn import condition_of, moment_of, recorded
from pacenote.games.rallyman.solver.winning import kernels, tables
from pacenote.games.rallyman.solver.winning.kernels import (
    AT,
    CELL,
    CHANCE,
    CHARGED,
    LOSES,
    LOW,
    MARKERS,
    NODES,
    RETIRES,
    SECONDS,
    SLOT,
)
from pacenote.games.rallyman.state import Car, State, with_car

_SHARES = (np.arange(200) + 0.5) / 200
"""A rival on the road is taken to finish in the time at each of these shares of its curve."""
_ESTIMATED_WORTH, _EXACT_WORTH = 2e4, 1e16
"""These are the seconds that a whole win is worth. An estimate's last places are not paid for."""
_ANY_TIME = NEVER // 2


class _Turn:
    """It lists the ends that can follow the driver's moves, and weighs the moves by them."""

    def __init__(self, evaluator: Evaluator, state: State, afters: Sequence[State]) -> None:
        seat, car = state.driver, state.car
        leg, moments, roots, ended = evaluator.leg(state, car), [], [], []
        under_way = [moment_of(evaluator.setup, after) for after in afters]
        for number, (after, moment) in enumerate(zip(afters, under_way, strict=True)):
            now = after.cars[seat]
            charged = now.total + now.chrono - car.total - car.chrono
            if moment is not None:
                moments.append(moment)
                roots.append((condition_of(now) % KITS + KITS * (charged > 0), now.markers))
            elif now.status == "running":
                row = leg.problem.model.row(now.space, now.gear)
                cell = EXITS + row * CONDITIONS + condition_of(now)
                ended.append((cell, charged, now.markers, number))
            else:  # Every finish is alike on the last stage, so the first stands for them all.
                ended.append((RETIRED if now.retirement else 0, charged, now.markers, number))
        self._tape, answers = tape.Tape(np.zeros((0, 4), np.int32), np.zeros(0)), list[int]()
        if moments:
            self._tape, answers = recorded(leg, evaluator.obstacles(state), tuple(moments))
        starts = np.array(roots, np.int64).reshape(-1, 2)
        starts[:, 0] += NODES * np.array(answers, np.int64)
        self._nodes = nodes = np.zeros((NODES * (len(self._tape.steps) + 1), 3), np.int32)
        order = np.empty(len(nodes), np.int32)
        reached, slots, count = kernels.reach(*self._tape, starts, nodes, order)
        self._order, self._size = order[:reached], slots + len(afters)
        self.ends = np.empty((count + len(ended), 4), np.int64)
        first, loss = condition(car.spare, car.damage, 0, 0), evaluator.setup.options.loss_seconds
        kernels.list_ends(*self._tape, nodes, self._order, first, loss, self.ends)
        self.ends[count:] = np.array(ended, np.int64).reshape(-1, 4) + np.array([0, 0, 0, slots])
        self._slots = slots + np.arange(len(afters))
        found = nodes[starts[:, 0]]
        self._slots[[each is not None for each in under_way]] = (
            found[:, SLOT] + starts[:, 1] - found[:, LOW]
        )

    def weighed(self, chances: Floats, seconds: Floats, worth: float) -> Floats:
        """Return each move's figures, from each end's chance and seconds."""
        values, slots = np.zeros((self._size, kernels.FIGURES)), self.ends[:, AT]
        values[slots, CHANCE], values[slots, SECONDS] = chances, seconds
        values[slots, RETIRES] = self.ends[:, CELL] == RETIRED
        kernels.weigh(*self._tape, self._nodes, self._order, worth, values)
        return values[self._slots]


class Contest(Evaluator):
    """It serves the rest of one turn, and plays it for the win. Its seconds are still the mean's.

    Against rivals who are still on the road, it weighs each time that they may set. That is an
    estimate, as it supposes that the driver knows the time from the next turn on.
    """

    def __init__(self, engine: Engine, state: State, for_hints: bool) -> None:
        """Once the rivals' times are in, it plays the same whether or not it is `for_hints`."""
        super().__init__(engine)
        self._state, self._road = state, self.setup.roads[state.stage]
        self._rivals = [seat for seat in range(len(state.cars)) if seat != state.driver]
        self._on_the_road = [seat for seat in self._rivals if self.racing(state.cars[seat])]
        rivals = (state.cars[seat] for seat in self._rivals if seat not in self._on_the_road)
        self._time_in = min((car.total for car in rivals if not car.retirement), default=_ANY_TIME)
        self._breaks_ties = for_hints or not self._on_the_road

    @property
    def possible(self) -> bool:
        """Say whether it can be solved. If not, nothing else may be asked of it."""
        cars = (self._state.cars[seat] for seat in (self._state.driver, *self._on_the_road))
        if min(map(self._place, cars)) < tables.horizon(self._road):
            return False
        return bool(self._exact or (self._outlook(self._state.car) and self._targets))

    def _place(self, car: Car) -> int:
        return self._road.spaces[car.space].place

    def _going(self, car: Car) -> Going:
        sky = self._state.weather if car.tyres == "asphalt" else (False,) * len(self._road.zones)
        return Going(self._road, self.plan.setup.options, sky, gas_dice(Car(tyres=car.tyres)))

    def _outlook(self, car: Car) -> Chances | None:
        return tables.outlook(self._going(car), self.leg(self._state, car).key, condition_of(car))

    @cached_property
    def _exact(self) -> Chances | None:
        """No more dirt can fall ahead of the last car on the road, so that is solved with it."""
        if self._on_the_road:
            return None
        state, car = self._state, self._state.car
        going = self._going(car)._replace(dirt=self.dirt(state, car))
        ends = self._turn(state, legal_moves(self.setup, state)).ends
        return tables.for_ends(
            going, self._place(car), ends, self._time_in - car.total - car.chrono
        )

    @cached_property
    def _targets(self) -> tuple[Ints, Floats] | None:
        state = self._state
        return _targets(self.engine, with_car(replace(state, phase=NEW_TURN), state.driver, Car()))

    def targets(self) -> tuple[Ints, Floats] | None:
        """Return the times that may be the best of the rivals', each with its chance."""
        fields = [np.full(len(_SHARES), self._time_in)]
        for seat in self._on_the_road:
            if (times := self._finishes(seat)) is None:
                return None
            fields.append(times)
        targets = np.unique(np.concatenate(fields))
        later = np.prod([1 - each.searchsorted(targets) / len(_SHARES) for each in fields], 0)
        weights = later - np.append(later[1:], 0)
        return targets[weights > 0], weights[weights > 0]

    def _finishes(self, seat: int) -> Ints | None:
        """Return a rival's total at each of `_SHARES`. Wear and dirt move its whole curve."""
        car = self._state.cars[seat]
        fresh = replace(car, spare=True, damage=0, flats=0)
        if (table := self._outlook(fresh)) is None:
            return None
        leg, going = self.leg(self._state, car), self._going(car)
        row = leg.problem.model.row(car.space, car.gear)
        cell = EXITS + row * CONDITIONS + condition_of(fresh)
        if (least := table.limits.item(cell, 0)) >= NEVER:
            return np.full(len(_SHARES), _ANY_TIME)
        slacks = least + np.arange(2 * tables.window(going.options))
        ends = np.zeros((len(slacks), 4), np.int64)
        ends[:, CELL], ends[:, CHARGED], ends[:, MARKERS] = cell, car.markers - slacks, car.markers
        curve = tables.estimated(table, going, ends, np.zeros(1, np.int64), np.ones(1))
        plain = leg.table().read(row, condition_of(fresh), car.markers)
        behind = round(self.seconds(self._state, seat) - plain)
        return behind + least + np.maximum.accumulate(curve).searchsorted(_SHARES)

    def _turn(self, state: State, moves: Sequence[Move]) -> _Turn:
        return _Turn(self, state, [self.engine.decided(state, move, []) for move in moves])

    def _weighed(self, state: State, turn: _Turn) -> Floats:
        car, ends, plain = state.car, turn.ends, self.leg(state, state.car).table()
        past, on = car.total + car.chrono, ends[:, CELL] >= EXITS
        rows, states = np.divmod(ends[on, CELL] - EXITS, CONDITIONS)
        starts, lanes = plain.spans[rows, states].T
        delays = self.delays(state, car)[rows]
        seconds = (
            ends[:, CHARGED] - ends[:, MARKERS] + plain.retirement * (ends[:, CELL] == RETIRED)
        )
        seconds = seconds.astype(float)
        seconds[on] += delays + plain.seconds[starts + np.minimum(ends[on, MARKERS], lanes - 1)]
        if self._exact:
            chances = tables.exactly(self._exact, ends, self._time_in - past)
        else:
            table, field, delayed = self._outlook(self._state.car), self._targets, ends.copy()
            assert table
            assert field
            delayed[on, CHARGED] += delays.round().astype(np.int64)
            chances = tables.estimated(table, self._going(car), delayed, field[0] - past, field[1])
        return turn.weighed(chances, seconds, self._worth)

    @property
    def _worth(self) -> float:
        return _EXACT_WORTH if self._exact else _ESTIMATED_WORTH

    def _chances(self, state: State) -> dict[Move, float]:
        moves = legal_moves(self.setup, state)
        values = self._weighed(state, self._turn(state, moves))
        behind = values[:, CHANCE].max() - values[:, CHANCE]
        costs = self._worth * behind * (behind > kernels.SAME) + values[:, SECONDS]
        chances = dict(zip(moves, values[:, CHANCE].round(12).tolist(), strict=True))
        cost = dict(zip(moves, costs.round(6).tolist(), strict=True))
        if self._breaks_ties:  # Of two ways into one plan, the better for the mean comes first.
            moves = [move for move, _ in self.ranked(state, state.driver)]
        return {move: chances[move] for move in sorted(moves, key=cost.__getitem__)}

    def winning(self) -> Winning:
        """Return each move's chance, where the turn stands."""
        if self._exact:
            estimate = questions.estimate(self.engine, self._state.stage)
        elif self._on_the_road:
            estimate = tr_later("rivals on the road")
        else:
            estimate = tr_later("too much to solve exactly")
        return Winning(self._chances(self._state), estimate, decides=True)

    def best(self, state: State, seat: int) -> Move:
        moves = legal_moves(self.setup, state)
        return moves[0] if len(moves) == 1 else next(iter(self._chances(state)))

    def dangers(self, state: State, moment: int) -> Dangers:
        return Dangers(*self._weighed(state, _Turn(self, state, [state]))[0, LOSES:].tolist())


@lru_cache(maxsize=16)
def _targets(engine: Engine, state: State) -> tuple[Ints, Floats] | None:
    """The rivals stand still through a turn, so it is asked with the driver's own part left out."""
    return Contest(engine, state, False).targets()
