"""Le Grand Cirque's bots, weakest first. They are imported late, since Numba is slow to import."""

from collections.abc import Callable
from importlib import import_module
from random import Random
from typing import TYPE_CHECKING

from pacenote.core.protocol import Bot
from pacenote.games.cirque.moves import Move
from pacenote.games.cirque.state import View

if TYPE_CHECKING:
    from pacenote.games.cirque.cirque import Cirque


def _late(module: str, name: str) -> Callable[["Cirque"], Bot]:
    def build(rules: "Cirque") -> Bot:
        bot: Bot = getattr(import_module(f"{__name__}.{module}"), name)(rules)
        return bot

    return build


BOTS = {
    "random": _late("random_bot", "RandomBot"),
    "novice": _late("novice", "Novice"),
    "club": _late("club", "Club"),
    "best": _late("best", "Best"),
}


def suggest(rules: "Cirque", view: View) -> Move:
    """Return what a sporting club pilot would do in the view's seat."""
    move: Move = _late("club", "Sportsman")(rules).choose(view, Random(0))
    return move
