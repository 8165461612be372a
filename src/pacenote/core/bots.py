"""How a bot is asked for a move."""

from collections.abc import Callable
from random import Random
from typing import Any

from pacenote.core.protocol import Bot, RandomBot


def bot_move(bot: Bot, view: Any, seed: int) -> Any:
    """Return a bot's move. `seed` is all the randomness that it has: see `Match.bot_seed`."""
    return bot_move_lazily(bot, view, lambda: seed)


def bot_move_lazily(bot: Bot, view: Any, seed: Callable[[], int]) -> Any:
    """Do as `bot_move` does, but work out the seed only if it is needed."""
    if type(bot) is RandomBot:
        # It picks as a die is thrown. Seeding a generator would take longer than the whole step.
        choices = bot.rules.choices(view)
        return choices[0] if len(choices) == 1 else choices[seed() % len(choices)]
    return bot.choose(view, Random(seed()))
