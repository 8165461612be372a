"""The coach's value is a score of chapter 8: 1, 0, or 1/2 when nobody wins."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from pacenote.core.chance import Roll
from pacenote.core.coaching import Advice, Coach, Figure, Question, Solution, Value
from pacenote.core.errors import BadInput
from pacenote.core.language import tr
from pacenote.core.protocol import Decision, Outcome
from pacenote.games.grandprix.effects import SPEEDS, Speed
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.options import Options
from pacenote.games.grandprix.rules import checks, order, winning
from pacenote.games.grandprix.rules.race import Race
from pacenote.games.grandprix.setting_up import set_up
from pacenote.games.grandprix.solver import figures, grid, rollouts, tables
from pacenote.games.grandprix.solver.points import points
from pacenote.games.grandprix.solver.reasons import reason
from pacenote.games.grandprix.state import Checking, Choosing, DiceOff, Failing, Over, State, View
from pacenote.kit.solving.cache import SOLUTIONS, Tables

Values = tuple[Value, ...]
"""Each seat has one."""

_MOST_KEPT = 20_000
_ROUNDING = 1e-12
_TELLING = 0.02
"""A speed that is better by this much is told with what it gains."""


class GrandPrixQuestion(Question, frozen=True):
    position: str | None = None
    """This asks from a code such as `space1=9,space2=11,dice=5-2`, and for both speeds there."""


class GrandPrixCoach(Coach):
    unit = "chances"
    question_type = GrandPrixQuestion
    rules: GrandPrix

    def __init__(self, rules: GrandPrix) -> None:
        super().__init__(rules)
        self._track = rules.setup.track
        self._duels = rules.seats > 1 and self._track.length <= tables.LONGEST_DUEL
        self._most_exact = 2 if self._duels else 1
        self._known: dict[State, Values] = {}

    @cached_property
    def _key(self) -> str:
        return tables.key(self._track, self._duels)

    @property
    def _tables(self) -> Tables:
        return SOLUTIONS.get(self._key, lambda: tables.solved(self._track, self._duels))

    def ready(self) -> bool:
        compiled = self.rules.seats <= self._most_exact or rollouts.COMPILED.is_set()
        return compiled and SOLUTIONS.peek(self._key) is not None

    def prepare(self) -> None:
        solved = self._tables
        if self.rules.seats > self._most_exact:
            rollouts.roll_out(solved, self._lined_up(self.rules.opening()), 1)

    def value(self, state: State, seat: int) -> Value:
        return self._values(state)[seat]

    def before_roll(self, state: State, roll: Roll, seat: int) -> float:
        """A value is that mean already. Taking it as it is, rollouts' noise cancels over a race."""
        return self.value(state, seat).amount

    def best(self, view: View) -> Speed:
        return self._best(view.race)

    def rank(self, view: View, also: Sequence[Speed] = ()) -> list[tuple[Speed, Value]]:
        if view.seat is None or not self.rules.choices(view):
            return []
        best = self._best(view.race)
        other = SPEEDS[best == SPEEDS[0]]
        first, second = (self._after(view.race, speed)[view.seat] for speed in (best, other))
        if second.amount > first.amount - _ROUNDING:
            second = replace(second, amount=first.amount)
        return [(best, first), (other, second)]

    def advise(self, view: View, most: int) -> list[Advice]:
        advice: list[Advice] = []
        ranked, race = self.rank(view), view.race
        for speed, value in ranked[:most]:
            assert view.seat is not None
            outlook = self.rules.preview(view, [speed])
            if outlook.wins < 1 or not advice:
                why = [reason(outlook, race.spaces[view.seat])]
                duel = len(race.order) == self._most_exact == 2
                if duel and outlook.wins < 1 and value.amount - ranked[1][1].amount >= _TELLING:
                    why += points(self, self.rules, race, speed)
                advice.append(Advice(speed, value, outlook.risk, " ".join(why)))
        return advice

    def solve(self, question: GrandPrixQuestion) -> Solution:
        if question.position is not None:
            rules, race = set_up(self._track, self.rules.options, question.position)
            return figures.of_position(GrandPrixCoach(rules), race)
        if self._track.length > tables.LONGEST_DUEL:
            raise BadInput(
                tr("a duel over {n:,} spaces needs too much memory to solve", n=self._track.length),
                tr(
                    "Shorten the track to {n} spaces, or use simulate with best",
                    n=tables.LONGEST_DUEL,
                ),
            )
        duel = GrandPrix(self._track, Options(grid="seats"), 2)
        score = GrandPrixCoach(duel).value(duel.opening(), 0).amount
        line = tr(
            "In a duel with best play, the car on pole scores {score:.6f} out of 1.", score=score
        )
        return Solution((Figure("pole_score", score, line),))

    def _best(self, state: State) -> Speed:
        phase = state.phase
        assert isinstance(phase, Choosing)
        usual = tables.speed(self._tables, state, phase)
        if len(state.order) <= self._most_exact:
            return usual
        speeds = usual, SPEEDS[usual == SPEEDS[0]]
        return max(speeds, key=lambda speed: self._after(state, speed)[phase.driver].amount)

    def _after(self, state: State, speed: Speed) -> Values:
        assert state.driver is not None
        return self._values(self.rules.apply(state, Decision(state.driver, speed))[0])

    def _values(self, state: State) -> Values:
        if (values := self._known.get(state)) is None:
            if len(self._known) > _MOST_KEPT:
                self._known = {}
            values = self._known[state] = self._work_out(state)
        return values

    def _work_out(self, state: State) -> Values:
        seats, phase = range(self.rules.seats), state.phase
        if isinstance(phase, Over):
            return tuple(Value(float(winning.score(phase, seat))) for seat in seats)
        if isinstance(phase, DiceOff):
            return tuple(self._before_the_grid(state, phase, seat) for seat in seats)
        if isinstance(phase, Choosing):
            return self._after(state, self._best(state))
        if len(state.order) > self._most_exact:
            many = rollouts.how_many(self._track.length, self.rules.seats)
            return rollouts.roll_out(self._tables, state, many).values
        if not isinstance(phase, Checking | Failing):
            return tuple(map(Value, tables.scores(self._tables, state, phase.driver)))
        falls = [
            (chance, self._values(self.rules.apply(state, Outcome(faces))[0]))
            for faces, chance in _falls(state, phase)
            if chance
        ]
        return tuple(_mean([(chance, then[seat]) for chance, then in falls]) for seat in seats)

    def _lined_up(self, state: State) -> State:
        race = Race(self.rules.setup, state)
        return race.frozen(order.next_turn(race))

    def _before_the_grid(self, state: State, phase: DiceOff, seat: int) -> Value:
        """The cars are alike, so any one grid shows what each place on it is worth."""
        values = self._values(self._lined_up(replace(state, order=tuple(sorted(state.order)))))
        if seat not in state.order:
            return values[seat]
        rivals = sorted(phase.totals[rival] for rival in state.order if rival != seat)
        chances = grid.places(phase.totals[seat], tuple(rivals))
        places = zip(chances, sorted(state.order), strict=True)
        return _mean([(chance, values[car]) for chance, car in places])


def _falls(state: State, phase: Checking | Failing) -> Iterator[tuple[tuple[str, ...], float]]:
    """Yield one fall of the dice for each thing that they can do."""
    if isinstance(phase, Failing):
        yield from (((face,), 1 / 6) for face in "123456")
        return
    passed = checks.chance_to_pass(state.control[phase.check.seat] + phase.check.modifier)
    double_one = checks.chance_to_pass(0)
    yield ("1", "1"), float(double_one)
    yield ("1", "2"), float(passed - double_one)
    yield ("6", "6"), float(1 - passed)


def _mean(parts: list[tuple[float, Value]]) -> Value:
    amount = sum(chance * value.amount for chance, value in parts)
    margin = sum(chance * value.margin for chance, value in parts)
    return Value(amount, max(value.estimate for _, value in parts), margin)
