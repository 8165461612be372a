"""Rallyman's bots."""

from collections.abc import Callable

from pacenote.core.protocol import Bot, RandomBot
from pacenote.games.rallyman.rallyman import Rallyman

BOTS: dict[str, Callable[[Rallyman], Bot]] = {"random": RandomBot}
