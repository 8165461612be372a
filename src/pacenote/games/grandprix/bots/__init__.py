"""Rally Grand Prix's bots, weakest first."""

from collections.abc import Callable

from pacenote.core.protocol import Bot, RandomBot
from pacenote.games.grandprix.bots.club import Club
from pacenote.games.grandprix.bots.novice import Novice
from pacenote.games.grandprix.grandprix import GrandPrix

BOTS: dict[str, Callable[[GrandPrix], Bot]] = {"random": RandomBot, "novice": Novice, "club": Club}
