"""What a game's solver offers the `best` bot, hints, reviews and `solve`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Any, ClassVar, Literal

from msgspec import Struct

from pacenote.core.chance import Roll, percent
from pacenote.core.errors import BadInput, nearest
from pacenote.core.language import figure, tr, translated
from pacenote.core.names import printable
from pacenote.core.protocol import AnyRules, Outcome, Result
from pacenote.core.schema import convert

Unit = Literal["seconds", "chances"]
"""Fewer seconds are better, and greater chances, which run from 0 to 1."""


_MISTAKEN_CHANCE = 0.03
_MISTAKEN_SHARE = 0.15
"""To lose this share of the chance that was left is a mistake."""


class Value(Struct, frozen=True):
    """This is a seat's expected result over the whole race, including what is past."""

    amount: float
    estimate: str = ""
    """It says why the amount is not exact, such as `traffic`, and is empty if it is.

    It stays English, with commas between reasons that `tr_later` has marked.
    """
    margin: float = 0.0
    """It is half the width of a 95% interval, where the estimate is a sample's."""
    ground: float = 0.0
    """A `rough` coach's `rank` gives here the turns that a move gives away to the best."""


class Winning(Struct, frozen=True):
    """This is what each move does for the chance of first place, in a timed race with rivals."""

    chances: dict[Any, float]
    """The move to make comes first."""
    estimate: str
    """It says why they are not exact, and is empty if they are."""
    decides: bool = False
    """Hints and grades then follow the chances, and not the seconds."""


def why_estimated(estimate: str) -> str:
    """Translate the reasons in an `estimate`."""
    return ", ".join(map(translated, estimate.split(", ")))


def to_win(chance: float, estimate: str) -> str:
    """Word a chance of winning. An estimate is never told as certain."""
    if estimate:
        chance = min(max(chance, 1e-4), 1 - 1e-4)
    return tr("{chance} to win", chance=percent(Fraction(chance)))


def chance_gravity(lost: float, best: float, mistake: float = _MISTAKEN_CHANCE) -> float:
    """Return a lost chance in least mistakes. One who trails has little to lose, and can err."""
    return lost / min(mistake, _MISTAKEN_SHARE * best) if lost else 0.0


class Advice(Struct, frozen=True):
    """A coach suggests a move with one of these."""

    move: Any
    value: Value
    """It supposes this move and best play after it, before any dice fall."""
    risk: Fraction
    reason: str = ""
    """It is one plain sentence, translated, and drawn from the numbers."""
    then: tuple[Any, ...] = ()
    """These moves are named in one breath with it, as long as no roll changes them."""


class Figure(Struct, frozen=True):
    """This is one thing that `solve` reports."""

    key: str
    """Its name in JSON and in the library."""
    value: Any
    """It is plain data."""
    line: str = ""
    """It tells the figure in a terminal. Without it, the figure is not told there."""


class Question(Struct, frozen=True):
    """This asks `solve` for best play, by default from the start of the whole course.

    A coach that can be asked more adds a field, with a default, for each thing. Its name is a
    keyword of `pacenote.solve`.
    """


class Solution(Struct, frozen=True):
    """This answers a `Question`, and says in `estimate` why it is not exact, if it is not."""

    figures: tuple[Figure, ...]
    estimate: str = ""


class Coach(ABC):
    """A coach is built cheaply from the rules of one race, and any thread may use it.

    What it needs is solved on first use and shared between races, so any call may take long
    until `ready`. The same position always gets the same answer, whatever the machine's speed.
    """

    unit: Unit
    question_type: ClassVar[type[Question]] = Question
    mistake: float = _MISTAKEN_CHANCE
    """It is the least loss that a player would call a mistake."""
    rough: ClassVar[bool] = False
    """Its chances are read from a model of the ground to go, and are too loose to be added up."""

    def __init__(self, rules: AnyRules) -> None:
        self.rules = rules

    @abstractmethod
    def ready(self) -> bool:
        """Return, without waiting, whether every call is now quick."""

    @abstractmethod
    def prepare(self) -> None:
        """Compile and solve all that the race can need."""

    @abstractmethod
    def value(self, state: Any, seat: int) -> Value:
        """Return what a seat can expect in any position, or at the end its actual result."""

    @abstractmethod
    def rank(self, view: Any, also: Sequence[Any] = ()) -> list[tuple[Any, Value]]:
        """Return the moves of the view's seat, best first, and `also` if only some are listed.

        One move alone says that there is nothing to choose, or that the coach cannot judge.
        """

    @abstractmethod
    def advise(self, view: Any, most: int) -> list[Advice]:
        """Return the first few of `rank`, explained, less those that come to the same thing.

        Where `winning` decides, they and `best` follow its order.
        """

    @abstractmethod
    def solve(self, question: Any) -> Solution:
        """Return best play as a `question_type` asks for it, or raise `BadInput`."""

    def winning(self, view: Any) -> Winning | None:
        """Return the chances of the view's moves, if this is a coach in seconds that has them."""
        return None

    def ask(self, /, **asked: object) -> Solution:
        """Solve the question that plain values put. A value of None asks nothing."""
        given = {name: value for name, value in asked.items() if value is not None}
        known = self.question_type.__struct_fields__
        for name in given:
            if name not in known:
                cure = nearest(name, known) if known else "Leave that out"
                raise BadInput(f"this game has no {printable(name)} to choose", cure)
        return self.solve(convert(given, self.question_type))

    def judges(self, view: Any) -> bool:
        """Say whether it has any opinion of this decision. If not, `rank` gives a legal move."""
        return True

    def premise(self) -> str:
        """Return the kind of play that values suppose from then on."""
        return tr("best play")

    def sampling(self) -> str:
        """Tell a player how the values are sampled, if their margins are too wide to pass over.

        Hints and reviews then show the margins, and make nothing of a difference within them.
        """
        return ""

    def too_close(self, one: Value, other: Value) -> bool:
        """Say whether `sampling` alone may be why two values differ."""
        margin = one.margin + other.margin
        return bool(margin and self.sampling()) and abs(one.amount - other.amount) <= margin

    def with_margin(self, amount: float, margin: float, signed: bool = False) -> str:
        """Return an amount as `worded` does, with any margin that `sampling` gives it."""
        give_or_take = f" ± {self.worded(margin)}" if margin and self.sampling() else ""
        return self.worded(amount, signed) + give_or_take

    def best(self, view: Any) -> Any:
        """Return the move that `rank` puts first. A coach may have a quicker way to it."""
        return self.rank(view)[0][0]

    def behind(self, amount: float, best: float) -> float:
        """Return how much worse one amount is than another, and never less than 0."""
        return max(amount - best if self.unit == "seconds" else best - amount, 0.0)

    def gravity(self, lost: float, ground: float, best: float) -> float:
        """Return a loss in least mistakes."""
        if self.unit == "chances":
            return chance_gravity(lost, best, self.mistake)
        return lost / self.mistake

    def worded_loss(self, lost: float, ground: float, chance: float | None = None) -> str:
        """Return any loss in words. `chance` is what there was to lose."""
        if not lost:
            return ""
        amount = self.worded(lost)
        if not self.rounded(lost):
            amount = tr("under {amount}", amount=self.worded(0.1 if self.mistake >= 1 else 0.001))
        if chance and _MISTAKEN_SHARE * chance < self.mistake and lost >= chance / 100:
            return tr(
                "{amount} ({share:.0%} of the chance left)", amount=amount, share=lost / chance
            )
        return amount

    def rounded(self, amount: float) -> float:
        """Round an amount to as many places as tell a mistake from none."""
        return round(amount, 1 if self.mistake >= 1 else 3) + 0.0

    def worded(self, amount: float, signed: bool = False) -> str:
        """Return an amount as a player reads it, with its unit."""
        form = ".1%" if self.unit == "chances" else ",.1f" if self.mistake >= 1 else ",.3f"
        text = figure(self.rounded(amount), "+" * signed + form).replace("-", "−")
        return text if self.unit == "chances" else f"{text} s"

    def before_roll(self, state: Any, roll: Roll, seat: int) -> float:
        """Return the mean of `value` over the ways that a roll can fall. Luck counts from it."""
        return sum(
            float(chance) * self.value(self.rules.apply(state, Outcome(faces))[0], seat).amount
            for faces, chance in roll.outcomes()
        )


def score(result: Result, seat: int) -> float:
    """Return a seat's share of the win. One that is shared, or that nobody took, is divided.

    A game may have a rule of its own, so only a coach's `value` gives every game's result.
    """
    winners = [row.seat for row in result.standings if row.place == 1 and not row.reason]
    if not winners:
        return 1 / len(result.standings)
    return (seat in winners) / len(winners)


class BestBot:
    def __init__(self, coach: Coach) -> None:
        self._coach = coach

    def choose(self, view: Any, chance: Random) -> Any:
        return self._coach.best(view)
