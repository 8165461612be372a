"""One race: its set-up, the steps so far, and the state that they lead to."""

import dataclasses
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Final, Generic, Self, TypeVar

from msgspec.structs import replace

from pacenote.core import history
from pacenote.core.bots import bot_move_lazily
from pacenote.core.chance import Roll
from pacenote.core.coaching import Coach
from pacenote.core.dice import Dice, bot_seed, throw
from pacenote.core.errors import IllegalMove
from pacenote.core.game import BaseGame, Course, R
from pacenote.core.history import Step, renaming_in
from pacenote.core.language import tr, translated
from pacenote.core.protocol import (
    Bot,
    Decide,
    Decision,
    Entry,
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
from pacenote.core.seats import Seat, checked_seats, free_name, rolled_by_hand
from pacenote.core.stand_ins import took_over
from pacenote.core.steps import read_step, write_step

__all__ = ["Dice", "Match", "Seat", "Step"]

T = TypeVar("T")


class Match(Generic[R]):
    """This is one race. Only its own methods change it, and its attributes are read-only."""

    def __init__(
        self,
        course: Course,
        options: Any,
        seats: Sequence[Seat],
        dice: Dice,
        date: str = "",
        entries_follow: bool = False,
        rules_version: int = 0,
        start: tuple[R, Any] | None = None,
    ) -> None:
        """With `entries_follow` there may be too few seats at first, or none.

        `start` gives rules and a state in place of the opening, for a match that is never recorded.
        """
        self._game = game = course.definition
        self._opening_seats = checked_seats(game, seats, entries_follow and game.takes_entries)
        self._seat(self._opening_seats)
        self.course: Final = course
        self.options: Final = options
        self.date: Final = date
        self.rules_version: Final = rules_version or game.rules_version
        self.rules: Final[R] = start[0] if start else game.rules(course.layout, options, len(seats))
        self._dice, self._rolls, self._papers = dice, 0, ""
        self._state = start[1] if start else self.rules.opening()
        self._pending: Pending = self.rules.pending(self._state)
        self._steps: list[Step] = []
        self._bots: dict[str, Bot] = {}

    # Where the race stands.

    @property
    def game(self) -> BaseGame:
        return self._game

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Return who drives each seat now, which may be a bot that it was handed to."""
        return self._seats

    @property
    def opening_seats(self) -> tuple[Seat, ...]:
        """Return the seats before the first step."""
        return self._opening_seats

    @property
    def names(self) -> tuple[str, ...]:
        return self._names

    @property
    def dice(self) -> Dice:
        return self._dice

    @property
    def rolls(self) -> int:
        return self._rolls

    @property
    def steps(self) -> Sequence[Step]:
        return self._steps

    @property
    def state(self) -> Any:
        return self._state

    @property
    def pending(self) -> Pending:
        return self._pending

    @property
    def papers(self) -> str:
        """Return what a referee keeps beside the race, as JSON. Only private records hold it."""
        return self._papers

    @property
    def finished(self) -> bool:
        return isinstance(self._pending, Result)

    @cached_property
    def coach(self) -> Coach:
        assert self.game.coach is not None
        return self.game.coach(self.rules)

    def view(self, seat: int | None) -> Any:
        return self.rules.view(self._state, seat)

    def own_seats(self) -> tuple[Seat, ...]:
        """Return the seats with their own drivers, whoever is standing in for them now."""
        bots = {number: seat.bot for number, seat in enumerate(self._opening_seats)}
        return tuple(Seat(name, bots.get(number)) for number, name in enumerate(self._names))

    def bot_to_move(self, besides: Container[int] = ()) -> int | None:
        """Return the first seat that the rules wait for and that a bot drives."""
        if type(self._pending) is Decide:
            for seat in self._pending.seats:
                if self._seats[seat].bot and seat not in besides:
                    return seat
        return None

    def people_to_move(self, besides: Container[int] = ()) -> list[int]:
        deciding = self._pending.seats if isinstance(self._pending, Decide) else ()
        return [seat for seat in deciding if not self._seats[seat].bot and seat not in besides]

    def person_rolls(self) -> bool:
        """Return whether a table with real dice waits for this roll. Bots keep the program's."""
        return isinstance(self._pending, Roll) and rolled_by_hand(self._pending, self._seats)

    def routine_due(self, typed_dice: bool = False) -> bool:
        """Return whether the next step needs nobody: the program's roll, or a measurement."""
        if type(pending := self._pending) is Roll:
            return not (typed_dice and self.person_rolls())
        return type(pending) is Measure and not pending.by_hand

    # What has happened.

    def state_at(self, step: int) -> Any:
        """Return the state after this many steps."""
        return self._steps[step].before if step < len(self._steps) else self._state

    def names_at(self, step: int) -> list[str]:
        """Return every seat's name, with the renamings after so many steps undone."""
        names = list(self.names)
        for later in reversed(self.steps[step:]):
            if renaming := renaming_in(later.given):
                names[renaming.seat] = renaming.was
        return names

    def text(self, step: Step) -> str:
        return write_step(self.rules, step.pending, step.given)

    def narrate(self, step: Step) -> list[str]:
        if isinstance(step.given, Hint):
            return [tr("{name} takes a hint.", name=self.names[step.given.seat])]
        if renaming := renaming_in(step.given):
            return [tr("{was} is now called {name}.", was=renaming.was, name=renaming.name)]
        lines = [self.game.narrate(self.rules, self.names, event) for event in step.events]
        if step.takes_over and isinstance(given := step.given, Decision) and given.stand_in:
            absence = self.game.turns.absence
            lines.insert(0, took_over(given.stand_in, self.names[given.seat], absence))
        return [line for line in lines if line]

    def hinted(self, seat: int, step: int | None = None) -> bool:
        """Return whether a seat had a hint for its decision, now or after so many steps."""
        return history.hinted(self._steps, seat, len(self._steps) if step is None else step)

    def sealed_from(self) -> int:
        """Return the number of steps before the round of sealed orders under way, if any."""
        return history.sealed_from(self._steps, self._pending)

    def open_steps(self, seat: int | None = None) -> list[Step]:
        """Return the steps that a seat may know: all but others' decisions that are still sealed.

        Show their text and events only. A step's `before` is a whole state, secrets and all.
        """
        sealed_from = self.sealed_from()
        return self._steps[:sealed_from] + [
            step
            for step in self._steps[sealed_from:]
            if not isinstance(step.given, Decision) or step.given.seat == seat
        ]

    def open_options(self) -> Any:
        """Return the options, less any secrets that the race has yet to reveal."""
        events = (event for step in self.steps for event in step.events)
        return self.game.open_options(self.options, events)

    def take_back_point(self) -> int | None:
        """Return the number of steps left if the last person's move is taken back, if it can be.

        Bots' replies go with it. Once a die has been rolled, sealed orders have been opened or a
        hint has been taken, the move stands.
        """
        return history.take_back_point(self._steps, self._seats, self.sealed_from())

    def typed_roll_point(self) -> int | None:
        """Return the number of steps left if the last step, a typed roll, is entered again."""
        last = self._steps[-1].given if self._steps and not self.finished else None
        return len(self._steps) - 1 if isinstance(last, Outcome) and last.typed else None

    # Taking steps, and taking them back.

    def play(self, given: Input | Hint) -> Step:
        """Apply one input. If it is illegal, nothing changes."""
        if isinstance(given, Hint):
            if not isinstance(self._pending, Decide) or given.seat not in self._pending.seats:
                raise IllegalMove(tr("a hint is for a seat that has a decision to make"))
            return self._note(given)
        if isinstance(given, Entry):
            return self._enter(given.name)
        if renaming := renaming_in(given):
            return self._rename(renaming.seat, renaming.name)
        takes_over = history.takes_over(self._steps, self._state, given, self._game.turns)
        return self._apply(given, takes_over)

    def play_text(self, text: str) -> Step:
        return self.play(read_step(self.rules, self._pending, text))

    def roll(self) -> Step:
        """Throw the dice that the rules wait for."""
        assert isinstance(self._pending, Roll)
        return self._apply(Outcome(throw(self._dice.key, self._rolls, self._pending)))

    def routine(self) -> Step:
        """Take the step that needs nobody."""
        if type(self._pending) is Measure:
            return self._apply(Measurement(self.rules.measure(self._state)))
        return self.roll()

    def run(self, typed_dice: bool = False) -> Iterator[Step]:
        """Roll, and let the bots drive, until a person is needed or the race is over."""
        while True:
            pending = self._pending
            if type(pending) is Decide and (seat := self.bot_to_move()) is not None:
                yield self._apply(self.bot_decision(seat))
            elif type(pending) is Roll and not typed_dice:
                yield self.roll()
            elif self.routine_due(typed_dice):
                yield self.routine()
            else:
                return

    def bot_seed(self) -> int:
        """Return the randomness of a bot that decides now, fixed by the dice and the step."""
        return bot_seed(self._dice.key, len(self._steps))

    def bot_decision(self, seat: int, bot: str = "") -> Decision:
        """Return what the seat's bot would do, or another `bot`. Nothing is played."""
        name = bot or self._seats[seat].bot or ""
        # It is taken out while it thinks, so that one that overruns is not asked again.
        driver = self._bots.pop(name, None) or self._new_bot(name)
        move = bot_move_lazily(driver, self.rules.view(self._state, seat), self.bot_seed)
        self._bots[name] = driver
        return Decision(seat, move)

    def _new_bot(self, name: str) -> Bot:
        return self._game.bots[self._game.bot_name(name)](self.rules)

    def rewind(self, steps: int) -> None:
        """Go back to the position after so many steps."""
        self._state = self.state_at(steps)
        self._pending = self.rules.pending(self._state)
        undone = [step.given for step in self._steps[steps:]]
        seated = len(self._seats) - sum(isinstance(given, Entry) for given in undone)
        named = zip(self.names_at(steps), self._seats[:seated], strict=False)
        self._seat(Seat(name, seat.bot) for name, seat in named)
        self._rolls -= sum(isinstance(given, Outcome) for given in undone)
        del self._steps[steps:]

    def _apply(self, given: Input, takes_over: bool = False) -> Step:
        state, events = self.rules.apply(self._state, given)
        # As a list, every step's events would be work for the garbage collector.
        step = Step(self._state, self._pending, given, tuple(events), takes_over)
        steps = self._steps
        if len(steps) >= history.STATES_KEPT and len(steps) % history.THEN_ONE_IN:
            step = step.compacted(self.rules, steps[-1])
        steps.append(step)
        self._rolls += type(given) is Outcome
        self._state, self._pending = state, self.rules.pending(state)
        return step

    def _note(self, given: Hint | Ruling) -> Step:
        """Take a step that the rules never hear of."""
        self._steps.append(Step(self._state, self._pending, given, ()))
        return self._steps[-1]

    def _enter(self, text: str) -> Step:
        game = self._game
        if len(self._seats) == (most := game.seats[-1]):
            raise IllegalMove(
                tr(
                    "{game} takes {most} {driver}s at most",
                    game=game.title,
                    most=most,
                    driver=translated(game.driver),
                )
            )
        name = free_name(game, text, map(str.casefold, self._names))
        step = self._apply(Entry(name))
        self._seat((*self._seats, Seat(name)))
        return step

    def _rename(self, seat: int, text: str) -> Step:
        if not 0 <= seat < len(self._seats):
            raise IllegalMove(tr("there is no seat {seat}", seat=seat + 1))
        was = self._names[seat]
        name = free_name(self._game, text, (each.casefold() for each in self._names if each != was))
        self._seat(_with(self._seats, seat, replace(self._seats[seat], name=name)))
        return self._note(Ruling(Renaming(seat, name, was)))

    def _seat(self, seats: Iterable[Seat]) -> None:
        self._seats = tuple(seats)
        self._names = tuple([seat.name for seat in self._seats])

    # Changing the drivers, the dice and the papers.

    def sit_down(self, seat: int, name: str, entropy: str) -> None:
        """Give a seat to a person from the start, and add their text to the dice."""
        seats = _with(self._opening_seats, seat, Seat(name))
        self._opening_seats = checked_seats(self._game, seats, few=True)
        self._seat(_with(self._seats, seat, self._opening_seats[seat]))
        added = _with(self._dice.entropy or ("",) * len(seats), seat, entropy)
        self._dice = dataclasses.replace(self._dice, entropy=added)

    def hand_to_bots(self, bots: Mapping[int, str]) -> None:
        """Let these bots drive these seats, and every other seat's own driver have it."""
        own = enumerate(self.own_seats())
        self._seat(Seat(seat.name, bots.get(number, seat.bot)) for number, seat in own)

    def admit_bots(self, guests: Mapping[str, Callable[[R], Bot]]) -> None:
        """Let a user's own bots take seats beside the game's, in this race alone."""
        if guests:
            self._game = dataclasses.replace(self._game, bots={**self._game.bots, **guests})

    def reseed(self, seed: int | str | None) -> None:
        """Roll on with other dice, which vouch for no earlier roll. None draws a secret seed."""
        self._dice = Dice.seeded(seed, first_roll=self._rolls)

    def keep_papers(self, papers: str) -> None:
        self._papers = papers

    # Copies.

    def snapshot(self) -> Self:
        """Return the race as it stands. What is played in either does not reach the other."""
        # The attributes of a twin that `copy` makes are slower to reach, at every step.
        twin = object.__new__(type(self))
        for name, value in vars(self).copy().items():
            setattr(twin, name, value)
        twin._steps = list(self._steps)
        return twin

    def fork(self, seed: int | str | None) -> Self:
        """Return a copy that goes its own way, with fresh dice and bots that remember nothing."""
        twin = self.snapshot()
        twin.reseed(seed)
        twin._bots = {}
        return twin

    def restarted(self, options: Any = None, person: int | None = None) -> "Match[R]":
        """Return the race before its first step, with any other `options` or `person`'s seat."""
        seats = (Seat(s.name) if n == person else s for n, s in enumerate(self._opening_seats))
        options = self.options if options is None else options
        return Match(
            self.course, options, tuple(seats), self._dice, self.date, True, self.rules_version
        )


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
