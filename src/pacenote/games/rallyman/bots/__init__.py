"""Rallyman's bots, weakest first."""

from collections.abc import Callable

from pacenote.core.protocol import Bot, RandomBot
from pacenote.games.rallyman.bots.club import Club
from pacenote.games.rallyman.bots.novice import Novice
from pacenote.games.rallyman.rallyman import Rallyman

BOTS: dict[str, Callable[[Rallyman], Bot]] = {"random": RandomBot, "novice": Novice, "club": Club}
