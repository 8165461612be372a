"""What in a race was skill and what was luck, from a game's coach alone."""

from collections import Counter
from collections.abc import Sequence
from math import fsum, prod
from typing import Any, Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from pacenote.core.chance import Roll
from pacenote.core.coaching import Coach, Value, Winning, chance_gravity
from pacenote.core.errors import BadInput
from pacenote.core.history import is_sealed
from pacenote.core.language import tr, tr_later, translated
from pacenote.core.match import Match, Step
from pacenote.core.protocol import Decision, Entry, Hint, Outcome, Resignation
from pacenote.core.steps import RESIGN
from pacenote.kit.registry import at_a_real_table
from pacenote.kit.solving.progress import report

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

UNSEEN = tr_later(
    "a race at a real table cannot be reviewed: nothing records where the models stood"
)

_ROUNDING = 1e-9
_GRADES: tuple[tuple[float, Grade], ...] = ((4, "blunder"), (1, "mistake"), (0.25, "inaccuracy"))
"""Each grade begins at so many times the coach's least mistake."""
_LONG_SHOT, _ESTIMATED_LONG_SHOT = 0.001, 0.05
"""With less chance of winning than this, a decision is graded by its seconds."""


class Graded(Struct, frozen=True):
    """This sets one decision against the best that there was before the dice fell."""

    step: int
    """It counts the steps before the decision."""
    move: str
    best: str
    lost: float
    grade: Grade
    hinted: bool
    """A hint was taken for it, or earlier in its turn."""
    gravity: float = 0.0
    """It is counted in the coach's least mistakes."""
    ground: float = 0.0
    """These are the turns that it gave away, where the coach counts them."""
    chance: float | None = None
    """It is the chance of winning with the best move."""
    winning: float | None = None
    """In a timed race with rivals, it is the chance of first place with the move played."""
    best_winning: float | None = None
    winning_estimate: str = ""

    @property
    def slip(self) -> bool:
        return self.grade not in ("best", "good")

    @property
    def wasted(self) -> float:
        """Return what was lost, less any seconds that were well spent on the win."""
        return 0.0 if self.grade == "best" else self.lost


class Throw(Struct, frozen=True):
    step: int
    luck: float
    margin: float = 0.0


class Account(Struct, frozen=True):
    """This sums up one seat's race.

    In seconds, `actual = expected + lost + luck + rest`. In chances, `lost` is taken away instead.
    """

    seat: int
    expected: float
    lost: float
    luck: float
    rest: float
    """This is what rivals and referees did, and what an estimate missed."""
    actual: float
    estimate: str
    """It says why the figures are not exact, and is empty if they are."""
    decisions: tuple[Graded, ...]
    throws: tuple[Throw, ...]
    """These are the rolls that made any difference."""
    values: tuple[tuple[int, float], ...]
    """These give the expected result after so many steps, wherever it changed."""
    hints: int
    stood_in: int = 0
    """It counts the moves that somebody else made for it, which are in `rest`."""
    adds_up: bool = True
    """It says whether `lost`, `luck` and `rest` can be believed of this one race."""
    margins: tuple[float, ...] = ()
    """Each of `values` has one, which is 0 unless the value is a sample's."""

    @property
    def grades(self) -> dict[Grade, int]:
        counts = Counter(each.grade for each in self.decisions)
        return {grade: counts[grade] for grade in get_args(Grade)}

    @property
    def slips(self) -> list[Graded]:
        return [each for each in self.decisions if each.slip]

    def worst(self, most: int) -> list[Graded]:
        return sorted(self.slips, key=lambda each: -each.gravity)[:most]


def _grade(gravity: float) -> Grade:
    return next((grade for least, grade in _GRADES if gravity >= least), "good")


def staked_gravity(coach: Coach, move: Any, values: dict[Any, Value], odds: Winning) -> float:
    """Return a move's loss in least mistakes, where the chances decide. `values` are `rank`'s.

    While a win is in reach, seconds alone make no more than an inaccuracy. They count for nothing
    if they buy a better chance than the quickest move has.
    """
    (best, most), chance = next(iter(odds.chances.items())), odds.chances[move]
    slower = coach.behind(values[move].amount, values[best].amount)
    wasted = slower / coach.mistake * (chance <= odds.chances[next(iter(values))])
    if most < (_ESTIMATED_LONG_SHOT if odds.estimate else _LONG_SHOT):
        return wasted
    return max(chance_gravity(max(0, most - chance), most), min(wasted, _GRADES[-1][0]))


class _AccountBuilder:
    def __init__(self, coach: Coach, state: Any, seat: int, step: int) -> None:
        self.coach, self.seat = coach, seat
        self.estimates: dict[str, None] = {}
        self.latest = coach.value(state, seat)
        self.values, self.margins = [(step, self.amount(self.latest))], [self.latest.margin]
        self.decisions: list[Graded] = []
        self.throws: list[Throw] = []
        self.hints = self.stood_in = 0
        self.hint_stands = False

    def amount(self, value: Value) -> float:
        self.estimates |= dict.fromkeys(filter(None, value.estimate.split(", ")))
        return value.amount

    def follow(self, number: int, step: Step, state: Any) -> None:
        coach, roll, before = self.coach, step.pending, self.latest
        after = self.latest = coach.value(state, self.seat)
        if self.amount(after) != before.amount:
            self.values.append((number + 1, after.amount))
            self.margins.append(after.margin)
        if step.given == Hint(self.seat):
            self.hints += 1
            self.hint_stands = True
        elif step.given == Resignation(self.seat):
            racing_on = before if coach.sampling() else Value(before.amount)
            self.grade(number, (RESIGN, Value(after.amount)), ("race on", racing_on), hinted=False)
        elif isinstance(roll, Roll) and isinstance(step.given, Outcome) and self.rides_on(roll):
            luck = after.amount - coach.before_roll(step.before, roll, self.seat)
            if abs(luck) > _ROUNDING and not coach.too_close(before, after):
                self.throws.append(Throw(number, luck, before.margin + after.margin))

    def rides_on(self, roll: Roll) -> bool:
        """Against the clock, a rival's dice are only traffic."""
        return not roll.certain and (self.coach.unit == "chances" or roll.seat in (None, self.seat))

    def judge(self, match: Match, number: int, asked: int) -> None:
        """Grade the decision of step `number`, which may replace those since step `asked`."""
        given, rules = match.steps[number].given, match.rules
        assert isinstance(given, Decision)
        if given.stand_in:
            self.stood_in += 1
            return
        view = rules.view(match.state_at(number), self.seat)
        ranked = self.coach.rank(view, [given.move])
        (best, most), value = ranked[0], dict(ranked)[given.move]
        # Once a race is won or lost beyond doubt, no move is better than another.
        decided = self.coach.unit == "chances" and all(each == most for _, each in ranked)
        if len(ranked) < 2 or decided:
            return
        asks = (match.hinted(self.seat, step) for step in range(asked, number + 1))
        played, hinted = rules.write_move(given.move), self.hint_stands or any(asks)
        rival = ranked[1][1] if given.move == best else most
        if self.coach.too_close(value, rival):
            self.decisions.append(Graded(number, played, played, 0.0, "good", hinted))
        else:
            self.grade(number, (played, value), (rules.write_move(best), most), hinted)
        if winning := self.coach.winning(view):
            self.decisions[-1] = self.staked(self.decisions[-1], given.move, dict(ranked), winning)

    def staked(self, graded: Graded, move: Any, values: dict[Any, Value], odds: Winning) -> Graded:
        """Add the chances of winning, and grade by them where they decide. `lost` is kept."""
        (best, most), chance = next(iter(odds.chances.items())), odds.chances[move]
        graded = replace(graded, winning=chance, best_winning=most, winning_estimate=odds.estimate)
        if not odds.decides:
            return graded
        if (
            max(self.coach.behind(values[move].amount, values[best].amount), most - chance)
            <= _ROUNDING
        ):
            return replace(graded, best=graded.move, grade="best", gravity=0.0)
        gravity, better = (
            staked_gravity(self.coach, move, values, odds),
            self.coach.rules.write_move(best),
        )
        return replace(graded, best=better, grade=_grade(gravity), gravity=gravity)

    def grade(
        self, number: int, played: tuple[str, Value], best: tuple[str, Value], hinted: bool
    ) -> None:
        """A loss that a sample cannot tell from none is held against nobody."""
        coach, (move, value), (better, most) = self.coach, played, best
        lost = coach.behind(self.amount(value), self.amount(most))
        lost, ground = (each if each > _ROUNDING else 0.0 for each in (lost, value.ground))
        gravity = coach.gravity(lost, ground, most.amount)
        grade = _grade(gravity)
        if not gravity:
            grade, better = "best", move
        elif not ground and lost <= max(value.margin, most.margin):
            grade = "good"
        chance = most.amount if coach.unit == "chances" else None
        self.decisions.append(
            Graded(number, move, better, lost, grade, hinted, gravity, ground, chance)
        )

    def close(self) -> Account:
        coach, expected, actual = self.coach, self.values[0][1], self.values[-1][1]
        lost = fsum(each.lost for each in self.decisions)
        if coach.rough:
            # Each decision keeps a share of what was left, so they cannot lose more than all.
            kept = prod(1 - each.lost / each.chance for each in self.decisions if each.chance)
            lost = expected * (1 - kept)
        luck = fsum(each.luck for each in self.throws)
        rest = actual - expected - luck - (lost if coach.unit == "seconds" else -lost)
        within_reason = lost <= expected and max(abs(luck), abs(rest)) <= 1
        adds_up = coach.unit == "seconds" or (within_reason and not coach.rough)
        return Account(
            seat=self.seat,
            expected=expected,
            lost=lost,
            luck=luck,
            rest=rest,
            actual=actual,
            estimate=", ".join(self.estimates),
            decisions=tuple(self.decisions),
            throws=tuple(self.throws),
            values=tuple(self.values),
            hints=self.hints,
            stood_in=self.stood_in,
            adds_up=adds_up and not coach.sampling(),
            margins=tuple(self.margins),
        )


def review(match: Match) -> list[Account]:
    """Return each seat's account, up to any orders that are still sealed."""
    if at_a_real_table(match):
        raise BadInput(translated(UNSEEN), tr("Replay it to see what happened"))
    coach, steps, turns = match.coach, match.steps[: match.sealed_from()], match.game.turns
    coach.prepare()
    builders = [
        _AccountBuilder(coach, match.state_at(0), seat, 0)
        for seat in range(len(match.opening_seats))
    ]
    standing = _decisions_that_stood(steps)
    for number, step in enumerate(steps):
        report(tr_later("Reviewing"), number / len(steps))
        state = match.state_at(number + 1)
        if number in standing:
            assert isinstance(step.given, Decision)
            builders[step.given.seat].judge(match, number, standing[number])
        same_turn = isinstance(step.given, Decision) and turns.keeps_turn(step.given.move)
        new_turn = turns.begins(state) and not (same_turn or isinstance(step.given, Hint))
        for each in builders:
            each.hint_stands &= not new_turn
            each.follow(number, step, state)
        if isinstance(step.given, Entry):
            builders.append(_AccountBuilder(coach, state, len(builders), number + 1))
    report(tr_later("Reviewing"), 1)
    return [each.close() for each in builders]


def _decisions_that_stood(steps: Sequence[Step]) -> dict[int, int]:
    """Map the step of each decision that stood to that of the first one that it replaced."""
    standing: dict[int, int] = {}
    sealed: dict[int, int] = {}
    for number, step in enumerate(steps):
        if not is_sealed(step.pending):
            sealed.clear()
        if isinstance(step.given, Decision):
            earlier = sealed.get(step.given.seat)
            standing[number] = number if earlier is None else standing.pop(earlier)
            if is_sealed(step.pending):
                sealed[step.given.seat] = number
    return standing
