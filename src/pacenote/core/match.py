"""One race: its set-up, the steps so far, and the state that they lead to."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from pacenote.core import dice
from pacenote.core.chance import Roll
from pacenote.core.coaching import Coach
from pacenote.core.errors import BadInput, IllegalMove, at, quoted
from pacenote.core.game import Course, R
from pacenote.core.names import clean_name
from pacenote.core.protocol import (
    AnyRules,
    Bot,
    Decide,
    Decision,
    Entry,
    Event,
    Hint,
    Input,
    Measure,
    Measurement,
    Outcome,
    Pending,
    Renaming,
    Result,
    Ruling,
)
from pacenote.core.schema import Name
from pacenote.core.stand_ins import took_over
from pacenote.core.steps import read_step, write_step


class Seat(Struct, frozen=True):
    """A driver: a person, or the bot named by `bot`."""

    name: Name
    bot: Name | None = None


_STATES_KEPT, _THEN_ONE_IN = 10_000, 64
"""Past so many steps most states are worked out again when wanted, as they would fill memory."""


class Step(Struct, frozen=True, gc=False):
    _before: Any
    pending: Pending
    given: Input | Hint
    events: Sequence[Event]
    takes_over: bool = False
    """Whether a stand-in begins here, which is told."""

    @property
    def before(self) -> Any:
        return _worked_out(self._before) if type(self._before) is _After else self._before


class _After(Struct, eq=False, gc=False):
    """Stands for the state that a step leads to."""

    rules: AnyRules
    step: Step


@lru_cache(maxsize=4 * _THEN_ONE_IN)
def _worked_out(after: _After) -> Any:
    before, given = after.step.before, after.step.given
    if isinstance(given, Hint) or renaming_in(given):
        return before
    return after.rules.apply(before, given)[0]


def renaming_in(given: Input | Hint) -> Renaming | None:
    ruling = given.ruling if isinstance(given, Ruling) else None
    return ruling if isinstance(ruling, Renaming) else None


@lru_cache(maxsize=2**14)
def _shared(value: Any) -> Any:
    """Return one object for all equal values, of which a long record has many."""
    return value


def same_round(before: Decide, given: Input | Hint, after: Decide) -> bool:
    """While a round of sealed orders lasts the seats waited for dwindle, unless one is let in."""
    joined = isinstance(given, Entry | Ruling)
    return joined or after == before or set(after.seats) <= set(before.seats)


def rolled_by_hand(roll: Roll, seats: Sequence[Seat]) -> bool:
    """Whether a person makes this roll where dice are real. The program makes all others."""
    rollers = seats if roll.seat is None else (seats[roll.seat],)
    return not (roll.certain or roll.shuffled) and any(seat.bot is None for seat in rollers)


@dataclass(frozen=True)
class Dice:
    commitment: str
    seed: str | None
    """None in the export of an unfinished race, which replays but cannot roll on."""
    first_roll: int = 0
    """Rolls before this one were copied from another race, and are not this seed's."""
    entropy: tuple[str, ...] = ()
    """What each seat added after the commitment, so that nobody chose the dice."""

    @classmethod
    def seeded(cls, seed: int | str | None, first_roll: int = 0) -> "Dice":
        text = dice.fresh_seed() if seed is None else str(seed)
        return cls(dice.commitment(text), text, first_roll)


class Match(Generic[R]):
    def __init__(
        self,
        course: Course,
        options: Any,
        seats: Sequence[Seat],
        dice: Dice,
        date: str = "",
        entries_follow: bool = False,
        rules_version: int = 0,
    ) -> None:
        """With `entries_follow` there may be too few seats at first, or none."""
        self.course = course
        self.game, layout = course.definition, course.layout
        self.options = options
        self.rules_version = rules_version or self.game.rules_version
        self._seat(seats, entries_follow and self.game.takes_entries)
        self.opening_seats = self.seats
        self.dice = dice
        self.date = date
        self.rules: R = self.game.rules(layout, options, len(seats))
        self.state = self.rules.opening()
        self.pending = self.rules.pending(self.state)
        self.steps: list[Step] = []
        self.rolls = 0
        self.papers = ""
        """What a referee keeps beside the race, as JSON. Only a private record holds it."""
        self._bots: dict[str, Bot] = {}

    def _seat(self, seats: Sequence[Seat], few: bool) -> None:
        allowed = self.game.seats
        if len(seats) > allowed[-1] or (len(seats) < allowed[0] and not few):
            raise BadInput(
                f"{self.game.title} is for {allowed[0]} to {allowed[-1]} {self.game.driver}s, "
                f"not {len(seats)}",
                "Change the seats",
                "seats",
            )
        self.seats: tuple[Seat, ...] = ()
        self.names: tuple[str, ...] = ()
        self._taken: set[str] = set()
        for number, seat in enumerate(seats, 1):
            with at(f"seat {number}"):
                self._add(Seat(self._new_name(seat.name), seat.bot))

    def _new_name(self, text: str) -> str:
        name = clean_name(text)
        if name.casefold() in self._taken:
            problem = f"two {self.game.driver}s are named {quoted(name)}"
            raise IllegalMove(problem, "Rename one of them")
        return name

    def _add(self, seat: Seat) -> None:
        self.seats += (seat,)
        self.names += (seat.name,)
        self._taken.add(seat.name.casefold())

    def rename(self, names: Iterable[str]) -> None:
        seats = [Seat(name, seat.bot) for name, seat in zip(names, self.seats, strict=True)]
        self._seat(seats, few=True)

    def names_at(self, step: int) -> list[str]:
        """Return every seat's name, with the renamings after so many steps undone."""
        names = list(self.names)
        for later in reversed(self.steps[step:]):
            if renaming := renaming_in(later.given):
                names[renaming.seat] = renaming.was
        return names

    def _note_renaming(self, seat: int, name: str) -> Step:
        if not 0 <= seat < len(self.names):
            raise IllegalMove(f"there is no seat {seat + 1}")
        was, name = self.names[seat], clean_name(name)
        if name.casefold() != was.casefold():
            self._new_name(name)
        self.rename((*self.names[:seat], name, *self.names[seat + 1 :]))
        self.steps.append(Step(self.state, self.pending, Ruling(Renaming(seat, name, was)), ()))
        return self.steps[-1]

    @property
    def finished(self) -> bool:
        return isinstance(self.pending, Result)

    def state_at(self, step: int) -> Any:
        """The state after this many steps."""
        return self.steps[step].before if step < len(self.steps) else self.state

    def view(self, seat: int | None) -> Any:
        return self.rules.view(self.state, seat)

    def play(self, given: Input | Hint) -> Step:
        """Apply one input. If it is illegal, nothing changes."""
        if isinstance(given, Hint):
            return self._note_hint(given)
        if renaming := renaming_in(given):
            return self._note_renaming(renaming.seat, renaming.name)
        if isinstance(given, Entry):
            if len(self.seats) == self.game.seats[-1]:
                most = f"{len(self.seats)} {self.game.driver}s"
                raise IllegalMove(f"{self.game.title} takes {most} at most")
            given = Entry(self._new_name(given.name))
        state, events = self.rules.apply(self.state, given)
        if isinstance(given, Entry):
            self._add(Seat(given.name))
        step = self._step(given, events)
        self.steps.append(step)
        self.rolls += isinstance(given, Outcome)
        self.state, self.pending = state, self.rules.pending(state)
        return step

    def _step(self, given: Input, events: Sequence[Event]) -> Step:
        takes_over, number = self._takes_over(given), len(self.steps)
        if number < _STATES_KEPT or not number % _THEN_ONE_IN:
            return Step(self.state, self.pending, given, events, takes_over)
        parts = _shared(self.pending), _shared(given), _shared(tuple(events))
        return Step(_After(self.rules, self.steps[-1]), *parts, takes_over)

    def _takes_over(self, given: Input) -> bool:
        if not (isinstance(given, Decision) and (stand_in := given.stand_in)):
            return False
        if stand_in.why in ("slow", "failed"):
            return True
        state = self.state
        for step in reversed(self.steps):
            if stand_in.why == "deadline" and self.game.turns.begins(state):
                return True
            if isinstance(step.given, Decision) and step.given.seat == given.seat:
                return step.given.stand_in != stand_in
            state = step.before
        return True

    def _note_hint(self, hint: Hint) -> Step:
        if not isinstance(self.pending, Decide) or hint.seat not in self.pending.seats:
            raise IllegalMove("a hint is for a seat that has a decision to make")
        self.steps.append(Step(self.state, self.pending, hint, ()))
        return self.steps[-1]

    def hinted(self, seat: int, step: int | None = None) -> bool:
        """Whether a seat has had a hint for the decision before it, now or after so many steps."""
        for number in range((len(self.steps) if step is None else step) - 1, -1, -1):
            given, pending = self.steps[number].given, self.steps[number].pending
            if not isinstance(pending, Decide) or seat not in pending.seats:
                break
            if isinstance(given, Hint | Decision) and given.seat == seat:
                return isinstance(given, Hint)
        return False

    @cached_property
    def coach(self) -> Coach:
        assert self.game.coach is not None
        return self.game.coach(self.rules)

    def play_text(self, text: str) -> Step:
        return self.play(read_step(self.rules, self.pending, text))

    def text(self, step: Step) -> str:
        return write_step(self.rules, step.pending, step.given)

    def narrate(self, step: Step) -> list[str]:
        if isinstance(step.given, Hint):
            return [f"{self.names[step.given.seat]} takes a hint."]
        if renaming := renaming_in(step.given):
            return [f"{renaming.was} is now called {renaming.name}."]
        lines = [self.game.narrate(self.rules, self.names, event) for event in step.events]
        if step.takes_over and isinstance(given := step.given, Decision) and given.stand_in:
            absence = self.game.turns.absence
            lines.insert(0, took_over(given.stand_in, self.names[given.seat], absence))
        return [line for line in lines if line]

    def roll(self) -> Step:
        """Throw the dice that the rules wait for."""
        assert isinstance(self.pending, Roll)
        return self.play(Outcome(dice.throw(self._seed(), self.rolls, self.pending)))

    def routine_due(self, typed_dice: bool = False) -> bool:
        """Whether the next step needs nobody: a roll of the program's dice, or a measurement."""
        if isinstance(self.pending, Roll):
            return not (typed_dice and self.person_rolls())
        return isinstance(self.pending, Measure) and not self.pending.by_hand

    def routine(self) -> Step:
        if isinstance(self.pending, Measure):
            return self.play(Measurement(self.rules.measure(self.state)))
        return self.roll()

    def _seed(self) -> str:
        if self.dice.seed is None:
            raise BadInput("this record does not hold its dice", "Race on with fresh ones")
        return dice.mixed(self.dice.seed, self.dice.entropy)

    def bot_to_move(self, besides: Container[int] = ()) -> int | None:
        """The first seat that the rules wait for and that a bot drives."""
        if isinstance(self.pending, Decide):
            for seat in self.pending.seats:
                if self.seats[seat].bot and seat not in besides:
                    return seat
        return None

    def people_to_move(self, besides: Container[int] = ()) -> list[int]:
        deciding = self.pending.seats if isinstance(self.pending, Decide) else ()
        return [seat for seat in deciding if not self.seats[seat].bot and seat not in besides]

    def bot_thinking(self, seat: int, bot: str = "") -> Callable[[], Decision]:
        """The seat's bot's decision, or another `bot`'s, which a thread may work out later."""
        view, chance = self.view(seat), dice.bot_chance(self._seed(), len(self.steps))
        wanted = bot or self.seats[seat].bot or ""

        def think() -> Decision:
            name = self.game.bot_name(wanted)
            # It is taken out while it thinks, so that one that overruns is not asked again.
            driver = self._bots.pop(name, None) or self.game.bots[name](self.rules)
            move = driver.choose(view, chance)
            self._bots[name] = driver
            return Decision(seat, move)

        return think

    def run(self, typed_dice: bool = False) -> Iterator[Step]:
        """Roll, and let the bots drive, until a person is needed or the race is over."""
        while True:
            if self.routine_due(typed_dice):
                yield self.routine()
            elif (seat := self.bot_to_move()) is not None:
                yield self.play(self.bot_thinking(seat)())
            else:
                return

    def person_rolls(self) -> bool:
        """At a table with real dice, whether to wait for this roll. Bots keep the program's."""
        return isinstance(self.pending, Roll) and rolled_by_hand(self.pending, self.seats)

    def own_seats(self) -> tuple[Seat, ...]:
        """Return the seats with their own drivers, whoever is standing in for them now."""
        bots = {number: seat.bot for number, seat in enumerate(self.opening_seats)}
        return tuple(Seat(name, bots.get(number)) for number, name in enumerate(self.names))

    def open_options(self) -> Any:
        """Return the options, less what their rules pack holds that the race has yet to reveal."""
        if self.game.packs is None:
            return self.options
        events = (event for step in self.steps for event in step.events)
        return replace(self.options, pack=self.game.packs.keep_back(self.options.pack, events))

    def take_back_point(self) -> int | None:
        """The number of steps left if the last person's move is taken back, if it can be.

        Bots' replies go with it. Once a die has been rolled, sealed orders have been opened or a
        hint has been taken, the move stands.
        """
        sealed_from = self.sealed_from()
        for number in range(len(self.steps) - 1, -1, -1):
            given, pending = self.steps[number].given, self.steps[number].pending
            if isinstance(pending, Measure) and isinstance(given, Measurement):
                if pending.by_hand:
                    return None
                continue
            if not isinstance(given, Decision):
                return None
            if isinstance(pending, Decide) and pending.sealed and number < sealed_from:
                return None
            if self.seats[given.seat].bot is None:
                return number
        return None

    def typed_roll_point(self) -> int | None:
        """The number of steps left if the last step, a typed roll, is entered again."""
        last = self.steps[-1].given if self.steps and not self.finished else None
        return len(self.steps) - 1 if isinstance(last, Outcome) and last.typed else None

    def rewind(self, steps: int) -> None:
        self.state = self.state_at(steps)
        self.pending = self.rules.pending(self.state)
        entries = sum(isinstance(step.given, Entry) for step in self.steps[steps:])
        if (names := self.names_at(steps)[: len(self.names) - entries]) != list(self.names):
            self.seats = self.seats[: len(names)]
            self.rename(names)
        del self.steps[steps:]
        self.rolls = sum(isinstance(step.given, Outcome) for step in self.steps)

    def sealed_from(self) -> int:
        """The number of steps before the round of sealed orders that is under way, if any."""
        waiting = self.pending
        sealed_from = len(self.steps)
        while sealed_from and isinstance(waiting, Decide) and waiting.sealed:
            earlier = self.steps[sealed_from - 1].pending
            if not (isinstance(earlier, Decide) and earlier.sealed):
                break
            if not same_round(earlier, self.steps[sealed_from - 1].given, waiting):
                break
            waiting = earlier
            sealed_from -= 1
        return sealed_from

    def open_steps(self, seat: int | None = None) -> list[Step]:
        """The steps that a seat may know: all but others' decisions that are still sealed.

        Show their text and events only. A step's `before` is a whole state, secrets and all.
        """
        sealed_from = self.sealed_from()
        return self.steps[:sealed_from] + [
            step
            for step in self.steps[sealed_from:]
            if not isinstance(step.given, Decision) or step.given.seat == seat
        ]
