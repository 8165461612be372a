"""The coach's value is a seat's `scored_seconds`, which times a crash as a penalty.

Bobs never meet, so a value looks at one seat's bobs and its own sealed orders, and nothing else.
A seat stands where its best bob does, and is worth what its most promising one is.
"""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from msgspec.structs import replace

from pacenote.core.chance import Roll
from pacenote.core.coaching import Advice, Coach, Figure, Question, Solution, Value
from pacenote.core.language import tr, tr_later
from pacenote.core.wording import sentence
from pacenote.games.bobsleigh import notation
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.odds import lines_of, run_odds
from pacenote.games.bobsleigh.orders import NUMBERS, Orders, Sheet
from pacenote.games.bobsleigh.position import LISTING, BobsleighPositions
from pacenote.games.bobsleigh.rules import competition, descent, ordering, standings
from pacenote.games.bobsleigh.rules.competition import Setup
from pacenote.games.bobsleigh.solver import practice
from pacenote.games.bobsleigh.solver.planner import COMPILED, Lessons, Planner, nearest
from pacenote.games.bobsleigh.solver.reasons import reason
from pacenote.games.bobsleigh.state import Bob, Ordering, Over, Public, Sliding, State, Team, View
from pacenote.kit.solving.cache import SOLUTIONS, Tables, key_of

_LISTED = 4
_CAUTION = 100
_ROUNDING = 1e-7
_MOST_KEPT = 50_000


def _key(setup: Setup, number: int) -> str:
    kinds, options = [corner.kind for corner in setup.track.corners], setup.options
    points = ordering.points(options, ordering.new_bob(setup.track, number))
    return key_of("bobsleigh", options.pace, options.crash, options.runs, kinds, points)


def _lessons(setup: Setup, number: int) -> Tables:
    return SOLUTIONS.get(_key(setup, number), lambda: practice.lessons(setup, number)._asdict())


@lru_cache(maxsize=16)
def _planner(setup: Setup, number: int) -> Planner:
    return Planner(setup, Lessons(**_lessons(setup, number)))


@lru_cache(maxsize=16)
def last_run_planner(setup: Setup) -> Planner:
    """A last run has nothing to learn for, so it need not wait for any practice."""
    return Planner(setup, Lessons.none(setup))


class BobsleighQuestion(Question, frozen=True):
    position: str | None = None


class BobsleighCoach(Coach):
    question_type = BobsleighQuestion
    unit = "seconds"
    mistake = 0.05
    rules: Bobsleigh

    def __init__(self, rules: Bobsleigh) -> None:
        super().__init__(rules)
        self._setup = rules.setup
        self._known: dict[Bob, float] = {}
        self._to_come: dict[object, float] = {}

    def _planner(self, bob: Bob) -> Planner:
        if bob.completed == self._setup.options.runs - 1:
            return last_run_planner(self._setup)
        return _planner(self._setup, min(bob.number, 2))

    def ready(self) -> bool:
        return COMPILED.is_set() and all(SOLUTIONS.peek(_key(self._setup, n)) for n in (1, 2))

    def prepare(self) -> None:
        for number in (1, 2):
            _lessons(self._setup, number)
        self.orders(ordering.new_bob(self._setup.track, 1))

    def value(self, state: State, seat: int) -> Value:
        if seat >= len(state.teams):
            return self._value(competition.new_team(self._setup), None)
        return self._value(state.teams[seat], state.sealed[seat])

    def before_roll(self, state: State, roll: Roll, seat: int) -> float:
        assert isinstance(state.phase, Sliding)
        track, options, team = self._setup.track, self._setup.options, state.teams[seat]
        if team.resigned:
            return self._value(team, None).amount
        mean = 0.0
        for line, chance in lines_of(track.corners[state.phase.corner].kind):
            bobs = (
                descent.take_corner(track, options, bob, line) if descent.sliding(bob) else bob
                for bob in team.bobs
            )
            mean += float(chance) * self._value(replace(team, bobs=tuple(bobs)), None).amount
        return mean

    def orders(self, bob: Bob, chance: Random | None = None) -> Orders:
        """Return the best for a bob's next run. Of several that are as good, `chance` picks one."""
        return self._planner(bob).plans(bob, chance=chance)[0].orders

    def by_points(self, bob: Bob, best: Orders) -> list[dict[int, Orders]]:
        """Return the best orders for each corner, and each number of points that it can take."""
        planner = self._planner(bob)
        return [
            {
                points: planner.spending(bob, corner, points, best)
                for points in range(not fixed, len(NUMBERS) - len(fixed) + 1)
            }
            for corner, fixed in enumerate(bob.fixed)
        ]

    def rank(self, view: View, also: Sequence[Sheet] = ()) -> list[tuple[Sheet, Value]]:
        if view.seat is None or not isinstance(view.phase, Ordering) or not view.team.racing:
            return []
        team = view.team
        lead = min(team.racing, key=self._expected)
        planner = self._planner(lead)
        bias = nearest(lead, lead.descents[-1].orders) if lead.descents else None
        plans = planner.plans(lead, _LISTED, bias=bias)
        if run_odds(self._setup, lead, plans[0].orders).crash:
            plans += planner.plans(lead, caution=_CAUTION, bias=bias)
        others = {bob.number: self.orders(bob) for bob in team.racing if bob is not lead}
        sheets = [Sheet(tuple(sorted((others | {lead.number: p.orders}).items()))) for p in plans]
        merged = {sheet: competition.merged(view.posted, sheet) for sheet in (*sheets, *also)}
        values = {sheet: self._value(team, whole) for sheet, whole in merged.items()}
        least = min(values.values(), key=lambda value: value.amount).amount
        for sheet, value in values.items():
            if value.amount < least + _ROUNDING:
                values[sheet] = replace(value, amount=least)
        return sorted(values.items(), key=lambda pair: pair[1].amount)

    def advise(self, view: View, most: int) -> list[Advice]:
        """Each has another push, or less risk of a crash than those before it."""
        advice: list[Advice] = []
        pushes = set()
        for sheet, value in self.rank(view):
            racing = view.team.racing
            lead = min(racing, key=self._expected)
            orders = dict(sheet.bobs)[lead.number]
            odds = run_odds(self._setup, lead, orders)
            if orders.push not in pushes or all(odds.crash < each.risk for each in advice):
                pushes.add(orders.push)
                why = reason(self._planner(lead), lead, orders, odds)
                if len(racing) > 1:
                    why = sentence(tr("bob {n}: {words}", n=lead.number, words=why))
                advice.append(Advice(sheet, value, odds.crash, why))
        return advice[:most]

    def solve(self, question: BobsleighQuestion) -> Solution:
        if question.position is not None:
            return self._solve_at(question.position)
        setup = Setup(self._setup.track, replace(self._setup.options, runs=1))
        best = last_run_planner(setup).plans(ordering.new_bob(setup.track, 1))[0]
        seconds, orders = best.total / 100, notation.write_orders(best.orders)
        line = tr("The best single run of a first bob takes {time:.6f} s on average.", time=seconds)
        time = Figure("expected_seconds", seconds, line)
        return Solution((time, Figure("orders", orders, tr("Orders: {orders}", orders=orders))))

    def _solve_at(self, code: str) -> Solution:
        positions = BobsleighPositions()
        rules, state = positions.set_up(self._setup.track, self._setup.options, code)
        advice = BobsleighCoach(rules).advise(rules.view(state, 0), _LISTED + 1)
        best, written = advice[0].value, positions.write(rules, state, 0)
        moves, lines = [], [LISTING]
        for each in advice:
            move, seconds = rules.write_move(each.move), each.value.amount
            cost = self.behind(seconds, best.amount)
            moves.append({"move": move, "cost": cost, "expected_seconds": seconds})
            lines.append(f"{cost:10.3f} s  {move}")
        told = f"Expected time of the runs to come, with best play: {best.amount:.3f} s"
        figures = (
            Figure("position", written, f"Position: {written}"),
            Figure("expected_seconds", best.amount, told),
            Figure("orders", moves[0]["move"]),
            Figure("moves", moves, "\n".join(lines)),
            Figure("every_move", False),
        )
        return Solution(figures, best.estimate)

    def _value(self, team: Team, sheet: Sheet | None) -> Value:
        track, options = self._setup.track, self._setup.options
        if sheet is not None:
            team = competition.pushed_off(self._setup, team, sheet)
        rivals = [bob for bob in team.racing if bob.completed < options.runs]
        if not rivals:
            best = standings.placings(Public(Over(), (team,)))[0].bob
            return Value(standings.scored(track, options, best) / 100)
        lead = min(team.racing, key=self._expected)
        later = options.runs - min(bob.completed for bob in rivals) > 1
        # A bob that crashed in this run may yet be the seat's best, if the others crash too.
        several = sum(not bob.out or bob.completed >= lead.completed for bob in team.bobs) > 1
        doubts = [tr_later("later runs")] * later + [tr_later("several bobs")] * several
        return Value(self._expected(lead) / 100, ", ".join(doubts))

    def _expected(self, bob: Bob) -> float:
        """Return the total in hundredths, for a bob that is not out."""
        if bob.completed == self._setup.options.runs:
            return bob.total
        if len(self._known) > _MOST_KEPT:
            self._known, self._to_come = {}, {}
        planner = self._planner(bob)
        if bob.completed < len(bob.descents):
            if (total := self._known.get(bob)) is None:
                total = self._known[bob] = planner.sliding(bob)
            return total
        position = bob.number, bob.fixed, bob.cut, bob.completed
        if (rest := self._to_come.get(position)) is None:
            rest = self._to_come[position] = planner.plans(bob)[0].total - bob.total
        return bob.total + rest
