"""A race as `pacenote play` shows it, and the reading of what a player types."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any, Generic

from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from pacenote.core.chance import Roll, percent
from pacenote.core.game import R
from pacenote.core.names import printable
from pacenote.core.protocol import Progress
from pacenote.core.schema import fold
from pacenote.kit.fields import view_fields
from pacenote.kit.rules import SimpleRules

_COLOURS = ("red", "blue", "green", "yellow", "magenta", "cyan")
_SIGNS = "!*#+%&=?"


class Screen(Generic[R]):
    """This plain one suits any game, and a subclass gives its own. It sees only a seat's view."""

    help: Sequence[tuple[str, str]] = (("a move, or its first letters", "make that move"),)
    """It lists things to type, each with what it does."""

    def __init__(self, rules: R, names: Sequence[str]) -> None:
        self.rules, self.names = rules, names

    def board(self, view: Any, width: int) -> RenderableType:
        """Return the race as the seat to move sees it, with its choices and a line of guidance."""
        guidance = "Type a move, or help."
        if progress := self.rules.progress(view):
            race = self._lanes(progress, width)
            guidance = f"{printable(progress.caption)}\n{guidance}".strip()
        else:
            race = Table.grid(padding=(0, 2))
            for label, text in view_fields(view):
                race.add_row(Text(label, "dim"), _plain(text))
        return Group(heading(""), race, Text(), self.choices(view), Text(guidance, "italic"))

    def _lanes(self, progress: Progress, width: int) -> Table:
        """A track too long for the terminal is drawn to scale."""
        length, lanes = max(progress.length, 1), Table.grid(padding=(0, 2))
        cells = min(length, max(width // 2, 10))
        track = ["·"] * cells + ["|"]
        signs = dict(zip(dict.fromkeys(progress.marks.values()), cycle(_SIGNS)))
        for space, word in progress.marks.items():
            track[min(max(space, 0) * cells // length, cells)] = signs[word]
        for seat, space in enumerate(progress.spaces):
            at, colour = min(max(space, 0) * cells // length, cells), _COLOURS[seat % len(_COLOURS)]
            lane = Text.assemble("".join(track[:at]), ("●", colour), "".join(track[at + 1 :]))
            note = ", ".join(filter(None, [f"{space} of {length}", *progress.notes[seat:][:1]]))
            lanes.add_row(Text(self.names[seat], colour), lane, _plain(note))
        for word, sign in signs.items():
            spaces = ", ".join(str(at) for at, each in progress.marks.items() if each == word)
            lanes.add_row("", _plain(f"{sign} {word} at {spaces}"), style="dim")
        return lanes

    def thrown(self, roll: Roll, faces: Sequence[str]) -> str:
        """Return a line on how dice fell. A game with its own `board` narrates them itself."""
        if type(self).board is not Screen.board:
            return ""
        fallen = (f"{die.name} shows {face}" for die, face in zip(roll.dice, faces, strict=True))
        whose = "Rolled" if roll.seat is None else f"{self.names[roll.seat]} rolls"
        return printable(f"{whose}: {', '.join(fallen)}.")

    def choices(self, view: Any) -> RenderableType:
        """Return every choice, where the board has room for only some."""
        table = Table.grid(padding=(0, 2))
        for move in self.rules.choices(view):
            table.add_row(Text(self.rules.write_move(move), "bold"), _plain(self._told(view, move)))
        return table

    def _told(self, view: Any, move: Any) -> str:
        risk = self.rules.preview(view, [move]).risk
        told = self.rules.explain(view, move).rstrip("."), f"risk {percent(risk)}" * bool(risk)
        return "; ".join(filter(None, told))

    def page(self, view: Any, words: Sequence[str], width: int) -> RenderableType | None:
        """Return what these words ask to see besides the board, or None if they ask for no page."""
        return None

    def read_plan(self, view: Any, text: str) -> list[Any]:
        """Return the one or more moves that a line names, or raise `IllegalMove`."""
        # A move that is not legal now is still recognised, so that the refusal can say so.
        every = self.rules.moves if isinstance(self.rules, SimpleRules) else ()
        begun = self._begun(text, self.rules.choices(view)) or self._begun(text, every)
        plan = [self.rules.read_move(begun[0] if len(begun) == 1 else text)]
        self.rules.preview(view, plan)
        return plan

    def _begun(self, text: str, moves: Sequence[Any]) -> list[str]:
        written = map(self.rules.write_move, moves)
        return [line for line in written if fold(line).startswith(fold(text))]

    def preview(self, view: Any, text: str) -> RenderableType:
        """Return what the moves that a line names would come to."""
        (move,) = self.read_plan(view, text)
        return f"{self.rules.write_move(move)}: {self._told(view, move) or 'allowed'}."

    def warning(self, view: Any, plan: Sequence[Any]) -> str:
        """Return why a legal plan is probably a slip, or nothing."""
        return ""

    def interruption(self, before: Any, view: Any, rest: Sequence[Any]) -> str:
        """Return why the rest of a plan should wait after what its last move led to, or nothing."""
        return ""


def heading(title: str) -> Rule:
    """Return the line that opens a board."""
    return Rule(Text(title), align="left", style="dim")


def _plain(text: str) -> Text:
    return Text(printable(text))
