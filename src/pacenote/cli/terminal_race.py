"""A race at the keyboard: show, ask, play, save."""

import re
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from importlib import import_module
from pathlib import Path
from typing import Any

from rich.console import Console, RenderableType

from pacenote.analysis.hints import GivenHint, Tip, exactness, followed, take_hint, tell
from pacenote.cli import real_dice
from pacenote.cli.saves import new_save, stamp_of
from pacenote.core.chance import Roll, percent
from pacenote.core.errors import IllegalMove
from pacenote.core.history import is_sealed
from pacenote.core.match import Match, Step
from pacenote.core.protocol import Decision, Outcome, Resignation
from pacenote.core.wording import sentence
from pacenote.files.records import save_record
from pacenote.kit.registry import game_of
from pacenote.kit.terminal.output import say, table
from pacenote.library.matches import person_to_move

_SHOW_EVERY_SECONDS = 0.25
_CLEAR_SCREEN_AND_SCROLLBACK = "\x1b[2J\x1b[3J\x1b[H"
_RESIGN = "resign", "give up the race"
_COMMANDS = (
    ("preview ..., ? ...", "see what moves would come to, without making them"),
    ("choices", "list every choice"),
    ("hint", "ask the co-driver, which the record notes; Enter then follows it"),
    ("board", "show the race again"),
    ("undo", "take back your last move, unless a die has been rolled since"),
    _RESIGN,
    ("quit", "stop here, to race on later"),
)


class _Quit(Exception):
    pass


class _TakenBack(Exception):
    """A move was undone while its roll was being asked for."""


def _by_identity(steps: list[Step]) -> dict[int, Step]:
    """A count would not do: sealed orders, once opened, come before hints that have been shown."""
    return {id(step): step for step in steps}


class TerminalRace:
    def __init__(
        self, match: Match, path: Path | None, typed_dice: bool, out: Console, hints: bool
    ) -> None:
        self.hints = hints
        self.match = match
        self.path = path
        self._saved_as = path and stamp_of(path)
        self.typed_dice = typed_dice
        self.out = out
        self.screen = game_of(match).screen(match.rules, match.names)
        self._shown = _by_identity(match.open_steps())
        self._told: GivenHint | None = None
        self._at_keyboard = sys.stdin is not None and sys.stdin.isatty()
        # `input` redraws its own prompt when a line is edited, but only on standard output.
        self._edits_lines = self._at_keyboard and not out.stderr and out.is_terminal
        if self._edits_lines:
            with suppress(ImportError):
                import_module("readline")

    def run(self) -> None:
        """Race until the race is over, or the person stops."""
        with suppress(_Quit):
            with suppress(_TakenBack):
                self._run_on()
            while (seat := person_to_move(self.match)) is not None:
                self.out.print()
                self.out.print(self.screen.board(self.match.view(seat), self.out.width))
                if call := self._advised(seat):
                    self._say_tips("The co-driver calls", call)
                with suppress(_TakenBack):
                    while not self._obey(seat):
                        pass

    def _obey(self, seat: int) -> bool:
        """Ask for one line and act on it. Return whether to show the board again."""
        text = self._ask(f"{self.match.names[seat]}> ")
        view = self.match.view(seat)
        try:
            match re.sub(r"^\?", "preview ", text.casefold()).split():
                case ["help" | "preview" | "p"]:
                    resigns = self.match.rules.takes_resignations
                    rows = [*self.screen.help, *(c for c in _COMMANDS if resigns or c != _RESIGN)]
                    self.out.print(table(("Type", "To"), rows, figures=()))
                case ["preview" | "p", *words]:
                    self._print(self.screen.preview(view, " ".join(words)))
                case ["choices"]:
                    self.out.print(self.screen.choices(view))
                case ["hint"]:
                    self._hint(seat)
                case ["board"]:
                    return True
                case ["undo"]:
                    self._take_back()
                    return True
                case ["resign"]:
                    return self._resign(seat)
                case []:
                    return self._drive(seat, self._obvious(seat, view))
                case words if (page := self.screen.page(view, words, self.out.width)) is not None:
                    self._print(page)
                case _:
                    return self._drive(seat, self.screen.read_plan(view, text))
        except IllegalMove as error:
            self._refuse(error)
        return False

    def _hint(self, seat: int) -> None:
        if not self.hints:
            raise IllegalMove("this race is without hints", "Leave out --no-hints to have them")
        self._told = take_hint(self.match, seat)
        self._show()
        self._say_tips("The co-driver", self._told.tips)

    def _advised(self, seat: int) -> list[Tip]:
        """Return what the seat was told of this decision, or is owed for following a tip."""
        if self._told is None or self._told.seat != seat:
            return []
        if followed(self.match, self._told):
            self._told = tell(self.match, seat, call=True)
        return self._told.tips if self._told.state == self.match.state else []

    def _say_tips(self, heading: str, tips: Sequence[Tip]) -> None:
        coach = self.match.coach
        how = "estimated" if coach.sampling() else exactness(tips[0].estimate)
        self._say(f"{heading}, {how}:", "bold")
        for tip in tips:
            margin = f" ± {coach.worded(tip.margin)}" if tip.margin else ""
            loss = coach.worded_loss(tip.cost, tip.ground)
            if tip.risked:
                loss = f"{percent(Fraction(tip.risked))} of the win"
            cost = f"costs {loss}" if loss else "best"
            if tip.close:
                cost = "best guess" if tip is tips[0] else "too close to call"
            expected = f"expect {coach.worded(tip.expected)}{margin}"
            line = " ".join((tip.move, *tip.then))
            risk = f", risk {percent(tip.risk)}" * any(each.risk for each in tips)
            winning = f"; {tip.to_win}" if tip.to_win else ""
            self._say(f"{line}: {cost}, {expected}{risk}{winning}. {tip.reason}".rstrip())
        if tips[1:] and coach.sampling():
            self._say(coach.sampling(), "dim")
        self._say(f"Press Enter to follow {'the first' if tips[1:] else 'it'}.", "italic")

    def _obvious(self, seat: int, view: Any) -> Sequence[Any]:
        """Return what Enter plays: the co-driver's advice, or else the only choice."""
        if tips := self._advised(seat):
            return list(map(self.match.rules.read_move, (tips[0].move, *tips[0].then)))
        choices: Sequence[Any] = self.match.rules.choices(view)
        if len(choices) != 1:
            raise IllegalMove("there is more than one choice", "Type one, or help")
        return choices

    def _drive(self, seat: int, plan: Sequence[Any]) -> bool:
        view = self.match.view(seat)
        if (warning := self.screen.warning(view, plan)) and not self._confirmed(warning):
            return False
        written = tuple(map(self.match.rules.write_move, plan))
        lines = ((tip.move, *tip.then) for tip in self._advised(seat))
        following = any(written[: len(line)] == line for line in lines)
        for done, move in enumerate(plan, 1):
            if is_sealed(self.match.play(Decision(seat, move)).pending):
                self._hide_from_the_next_person()
            self._run_on()
            if done == len(plan) or person_to_move(self.match) != seat:
                break
            before, view = view, self.match.view(seat)
            call, reason = self._advised(seat), self.screen.interruption(before, view, plan[done:])
            if not reason and following and call and call[0].move != written[done]:
                reason = "The co-driver has a new call."
            if reason:
                self._say(f"{reason} Not played: {' '.join(written[done:])}.", "yellow")
                break
        return True

    def _hide_from_the_next_person(self) -> None:
        if not self._at_keyboard or sum(not seat.bot for seat in self.match.seats) < 2:
            return
        self.out.file.write(_CLEAR_SCREEN_AND_SCROLLBACK)
        if readline := sys.modules.get("readline"):
            readline.clear_history()

    def _take_back(self) -> None:
        point = self.match.take_back_point()
        if point is None:
            raise IllegalMove(
                "there is no move to take back: a move stands once a die is rolled or a hint taken"
            )
        step = self.match.steps[point]
        assert isinstance(step.given, Decision)
        move = self.match.rules.write_move(step.given.move)
        self.match.rewind(point)
        self._show()
        self._say(f"Took back: {'the last sealed orders' if is_sealed(step.pending) else move}.")

    def _resign(self, seat: int) -> bool:
        allowed = self.match.rules.takes_resignations  # If not, the rules say so at once.
        if allowed and not self._confirmed("Resigning cannot be taken back."):
            return False
        self.match.play(Resignation(seat))
        self._run_on()
        return True

    def _run_on(self) -> None:
        """Show all that has happened and all that follows, until a person must decide."""
        while True:
            # Saving each of a quick bot's steps apart would take longer than the race.
            shown = time.monotonic()
            for _ in self.match.run(self.typed_dice):
                if time.monotonic() - shown > _SHOW_EVERY_SECONDS:
                    self._show()
                    shown = time.monotonic()
            self._show()
            if not isinstance(self.match.pending, Roll):
                return
            self._real_roll(self.match.pending)

    def _real_roll(self, roll: Roll) -> Step:
        question = real_dice.question(roll, self.match.names)
        self._say(question, "bold")
        while True:
            text = self._ask("dice> ")
            try:
                match text.casefold():
                    case "roll":
                        return self.match.roll()
                    case "" | "help" | "?":
                        self._say(question)
                    case "undo":
                        self._take_back()
                        raise _TakenBack
                    case _:
                        return self.match.play(real_dice.read_faces(roll, text))
            except IllegalMove as error:
                self._refuse(error)

    def _show(self) -> None:
        """Save and then tell the new steps, so that nothing that a person has seen is lost."""
        if self.path:
            if stamp_of(self.path) not in (self._saved_as, None):
                changed, self.path = self.path, new_save()
                self._say(f"Something else has changed {changed}, so this race is now {self.path}.")
            save_record(self.match, self.path)
            self._saved_as = stamp_of(self.path)
        steps = _by_identity(self.match.open_steps())
        for identity, step in steps.items():
            if identity not in self._shown:
                for line in filter(None, (self._thrown(step), *self.match.narrate(step))):
                    self._say(line)
        self._shown = steps

    def _thrown(self, step: Step) -> str:
        if isinstance(step.pending, Roll) and isinstance(step.given, Outcome):
            return self.screen.thrown(step.pending, step.given.faces)
        return ""

    def _confirmed(self, warning: str) -> bool:
        """Lines from a pipe were written in advance, with no answer to this among them."""
        self._say(warning, "bold red")
        return not self._at_keyboard or self._ask("Go on? [y/N] ").casefold() in ("y", "yes")

    def _ask(self, prompt: str) -> str:
        if not self._edits_lines:
            self.out.print(prompt, end="")
        try:
            text = input(prompt if self._edits_lines else "").strip()
        except EOFError:
            self.out.print()
            raise _Quit from None
        if not self._at_keyboard:
            self._say(text)
        if text.casefold() in ("quit", "exit", "q"):
            raise _Quit
        return text

    def _refuse(self, error: IllegalMove) -> None:
        self._say(sentence(str(error)), "yellow")

    def _print(self, shown: RenderableType) -> None:
        if isinstance(shown, str):
            self._say(shown)
        else:
            self.out.print(shown)

    def _say(self, text: str, style: str = "") -> None:
        say(text, style, self.out, prose=True)
