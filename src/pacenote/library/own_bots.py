"""A user's own bot class in a seat.

Only a class that the caller hands over gets here. No name, from a record or anywhere else, is ever
looked up as code: the command line does that for its own arguments, in `cli/own_bots.py`.
"""

import pickle
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from random import Random
from typing import Any, Protocol

from pacenote.core.errors import BadInput, IllegalMove, at, quoted
from pacenote.core.protocol import AnyRules, Decide
from pacenote.core.protocol import Bot as Driver
from pacenote.kit.game import Game
from pacenote.library.previews import Preview, preview_of


class Turn:
    """This is one decision that a bot must make."""

    def __init__(self, adapter: "_Adapter", view: Any, chance: Random) -> None:
        self._adapter, self._rules = adapter, adapter.rules
        self.view = view
        """It is what the seat may know, as the game's own value. Its fields may change."""
        self.chance = chance
        """It is the bot's own randomness. Use no other, and a seed repeats the race."""

    @cached_property
    def seat(self) -> int:
        """Return the seat's number, from 1."""
        if (seat := getattr(self.view, "seat", None)) is None:  # A view may be the state itself.
            pending = self._rules.pending(self._rules.imagine(self.view, Random(0)))
            assert isinstance(pending, Decide)
            seat = pending.seats[0]
        return int(seat) + 1

    @cached_property
    def _moves(self) -> list[Any]:
        return list(self._rules.choices(self.view))

    def choices(self) -> list[str]:
        """Return the legal moves, or where there are too many to list, a few."""
        return list(map(self._rules.write_move, self._moves))

    def preview(self, *moves: str) -> Preview:
        """Return the risk and cost of making these moves one after another."""
        return preview_of(self._rules, self.view, moves)

    def ask(self, bot: str) -> str:
        """Return the move that one of Pacenote's own bots would make."""
        return self._rules.write_move(self._adapter.adviser(bot).choose(self.view, self.chance))


class Bot(Protocol):
    """Any class with this method is a bot. Each seat of each race makes one, with no arguments."""

    def choose(self, turn: Turn, /) -> str: ...


@dataclass(frozen=True)
class OwnBot:
    """This seats a user's class, as a game's `bots` seat theirs."""

    game: Game
    kind: type[Bot]

    def __post_init__(self) -> None:
        if not callable(getattr(self.kind, "choose", None)):
            cure = "Give it a method choose(self, turn) that returns a move"
            raise BadInput(f"the class {quoted(self.kind.__name__)} is not a bot", cure)

    def __call__(self, rules: AnyRules) -> Driver:
        return _Adapter(self, rules)

    def __reduce__(self) -> tuple[Callable[[Game, bytes], "OwnBot"], tuple[Game, bytes]]:
        return _unpacked, (self.game, _packed(self.kind))


class _Adapter:
    def __init__(self, guest: OwnBot, rules: AnyRules) -> None:
        self.rules, self._kind = rules, guest.kind
        self._seated: dict[int, Bot] = {}
        game = guest.game
        self.adviser = cache(lambda bot: game.bots[game.bot_name(bot)](rules))

    def choose(self, view: Any, chance: Random) -> Any:
        turn, place = Turn(self, view, chance), f"the bot {self._kind.__name__}"
        try:
            if turn.seat not in self._seated:
                self._seated[turn.seat] = self._kind()
            text: object = self._seated[turn.seat].choose(turn)
        except Exception as error:
            raise failure(error, place) from error
        with at(place):
            if not isinstance(text, str):
                cure = f"Return one as text, such as {quoted(turn.choices()[0])}"
                raise IllegalMove(f"it returned {quoted(text)}, which is not a move", cure)
            with at(f"its move {quoted(text)}"):
                move = self.rules.read_move(text)
                if move not in turn._moves:
                    self.rules.preview(view, [move])  # Which says why not, if it is illegal.
        return move


def failure(error: BaseException, place: str) -> BadInput:
    """Report an error in a user's code, at the last line of theirs that it passed through."""
    frames = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not _is_machinery(str(frame.f_globals.get("__name__")).partition(".")[0])
    ]
    if frames:
        place += f" ({frames[-1][0]}, line {frames[-1][1]})"
    problem = f"it raised {type(error).__name__}: {error}".removesuffix(": ").rstrip(".")
    return BadInput(problem, "Mend the bot", place)


def _is_machinery(package: str) -> bool:
    return package == "pacenote" or package in sys.stdlib_module_names


def _packed(kind: type) -> bytes:
    """Pickle a class with its code if possible, since a worker may not have its file."""
    import cloudpickle

    module = sys.modules.get(kind.__module__)
    if module and module.__name__ not in cloudpickle.list_registry_pickle_by_value():
        cloudpickle.register_pickle_by_value(module)
        try:
            with suppress(Exception):
                return bytes(cloudpickle.dumps(kind))
        finally:
            cloudpickle.unregister_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(kind))
    except Exception as error:
        problem = f"the bot {kind.__name__} cannot be sent to other processes ({error})"
        raise BadInput(problem, "Open what it needs in its __init__, or use one worker") from None


def _unpacked(game: Game, packed: bytes) -> OwnBot:
    return OwnBot(game, pickle.loads(packed))
