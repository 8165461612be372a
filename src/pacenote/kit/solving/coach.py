"""The coach and the bots that a game has unless it brings its own."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from pacenote.core.coaching import Advice, Coach, Figure, Question, Solution, Value
from pacenote.core.language import tr, tr_later
from pacenote.core.protocol import AnyRules, Decision
from pacenote.core.wording import sentence
from pacenote.kit.solving.lookahead import lookahead
from pacenote.kit.solving.progress import report
from pacenote.kit.solving.rollouts import estimate, roll_out

NOVICE, CLUB = 0.015, 0.1
"""These are each bot's rollouts for a move, as a share of the coach's."""
_SHORT_RACES = 50
"""The coach affords so many rollouts for a move only where races are short."""


class RolloutBot:
    """It plays on at random after each move, and takes the one that did best."""

    def __init__(self, rules: AnyRules, effort: float) -> None:
        self._rules, self._ahead = rules, lookahead(rules)
        self._races = max(round(effort * self._ahead.races), 1)

    def choose(self, view: Any, chance: Random) -> Any:
        rules = self._rules
        moves = list(rules.choices(view))
        chance.shuffle(moves)  # Ties are common in so small a sample.
        if len(moves) == 1 or self._ahead.fault:
            return moves[0]
        totals = [0.0] * len(moves)
        for _ in range(self._races):
            state, dice = rules.imagine(view, chance), chance.getrandbits(64)
            seat = self._ahead.seat_of(view, state)
            for index, move in enumerate(moves):
                after = rules.apply(state, Decision(seat, move))[0]
                totals[index] += roll_out(rules, after, Random(dice))[seat]
        return moves[totals.index(max(totals))]


class RulesCoach(Coach):
    """It is exact where the game is small and has no secrets, and otherwise samples races.

    Building one raises `BadInput` if the game's views are not enough to look ahead from.
    """

    def __init__(self, rules: AnyRules) -> None:
        super().__init__(rules)
        self._ahead = ahead = lookahead(rules)
        if ahead.fault:
            raise ahead.fault
        self.unit = "seconds" if ahead.timed else "chances"
        if ahead.timed and ahead.typical:
            self.mistake = ahead.typical / 100

    def ready(self) -> bool:
        return "solution" in vars(self._ahead)

    def prepare(self) -> None:
        _ = self._ahead.solution

    def premise(self) -> str:
        return super().premise() if self._ahead.solution[0] else tr("random play")

    def sampling(self) -> str:
        if self._ahead.solution[0]:
            return ""
        return tr(
            "This game cannot be solved exactly, so each figure comes from {races} "
            "races played on at random. A difference within the ± may be chance.",
            races=self._ahead.races,
        )

    def worded_loss(self, lost: float, ground: float, chance: float | None = None) -> str:
        words = super().worded_loss(lost, ground, chance)
        return tr("about {amount}", amount=words) if words and self.sampling() else words

    def value(self, state: Any, seat: int) -> Value:
        return self._ahead.value(state, seat)

    def before_roll(self, state: Any, roll: object, seat: int) -> float:
        """A value is that mean already."""
        return self.value(state, seat).amount

    def rank(self, view: Any, also: Sequence[Any] = ()) -> list[tuple[Any, Value]]:
        moves = self.rules.choices(view)
        if not (unlisted := [move for move in also if move not in moves]):
            return self._ahead.rank(view, moves)
        ranked = self._ahead.rank(view, [*moves, *unlisted])
        return [
            (m, replace(v, estimate=v.estimate or tr_later("unlisted moves"))) for m, v in ranked
        ]

    def advise(self, view: Any, most: int) -> list[Advice]:
        advice = []
        for move, value in self.rank(view)[:most]:
            words = sentence(self.rules.explain(view, move)).rstrip(".")
            risk = self.rules.preview(view, [move]).risk
            advice.append(Advice(move, value, risk, words and f"{words}."))
        return advice

    def solve(self, question: Question) -> Solution:
        nodes, why = self._ahead.solution
        by_bots = not nodes and self._ahead.races >= _SHORT_RACES  # Longer races would take hours.
        value = self._raced(why) if by_bots else self.value(self.rules.opening(), 0)
        amount = self.with_margin(value.amount, value.margin)
        if self._ahead.timed:
            line = tr("The expected time is {time}.", time=amount)
            figure = Figure("expected_seconds", value.amount, line)
        else:
            line = tr(
                "In a race of {n}, the first seat's chance to win is {chance}.",
                n=self._ahead.seats,
                chance=amount,
            )
            figure = Figure("winning_chance", value.amount, line)
        return Solution((figure, Figure("margin", value.margin)), value.estimate)

    def _raced(self, why: str) -> Value:
        """Random play would say little of a course, so the club bot drives these races."""
        rules, chance, sample = self.rules, Random(0), []
        bot, races = RolloutBot(rules, CLUB), self._ahead.races // 4
        for number in range(1, races + 1):
            sample.append(roll_out(rules, rules.opening(), chance, bot.choose)[0])
            report(tr_later("Racing"), number / races)
        return estimate(
            sample, self._ahead.timed, f"{why}, {tr('{n} races by the club bot', n=races)}"
        )


class SearchBot:
    """It is the default `best`: the coach's choice, where there can be a coach."""

    def __init__(self, rules: AnyRules) -> None:
        self._rules, self._ahead = rules, lookahead(rules)

    def choose(self, view: Any, chance: Random) -> Any:
        moves = self._rules.choices(view)
        if len(moves) == 1 or self._ahead.fault:
            return chance.choice(moves)
        return self._ahead.rank(view, moves)[0][0]
